//! The matrix product behind every training step, every Gram matrix and every test draw.
//!
//! Its right operand is packed once and reused thousands of times, which a general `gemm` cannot exploit.

use wide::f32x4;

use super::matrix::{Matrix, TILE, Tile, ZERO_TILE, multiply_add};

/// A right operand, stored as contiguous panels of [`TILE`] columns.
#[derive(Clone, Debug)]
pub struct Panels {
    rows: usize,
    tiles: Vec<Tile>,
}

impl Panels {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, tiles: vec![ZERO_TILE; rows * columns.div_ceil(TILE)] }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn get(&self, row: usize, column: usize) -> f32 {
        bytemuck::cast_ref::<Tile, [f32; TILE]>(self.tile(row, column / TILE))[column % TILE]
    }

    pub fn set(&mut self, row: usize, column: usize, value: f32) {
        bytemuck::cast_mut::<Tile, [f32; TILE]>(&mut self.tiles[column / TILE * self.rows + row])[column % TILE] =
            value;
    }

    pub fn tile(&self, row: usize, panel: usize) -> &Tile {
        &self.tiles[panel * self.rows + row]
    }

    pub fn panel(&self, panel: usize) -> &[Tile] {
        &self.tiles[panel * self.rows..][..self.rows]
    }

    /// A square matrix's diagonal, as one row.
    pub fn diagonal(&self) -> Matrix {
        Matrix::from_rows(1, self.rows, |_, row| row.iter_mut().zip(0..).for_each(|(value, k)| *value = self.get(k, k)))
    }

    /// One panel, row by row, with zeros in place of the matrix's diagonal.
    pub fn off_diagonal(&self, panel: usize) -> impl Iterator<Item = Tile> {
        self.panel(panel).iter().enumerate().map(move |(row, &(mut tile))| {
            if row / TILE == panel {
                bytemuck::cast_mut::<Tile, [f32; TILE]>(&mut tile)[row % TILE] = 0.0;
            }
            tile
        })
    }

    /// `out = left · self`, for a `left` with an even number of rows.
    pub fn multiply(&self, left: &Matrix, out: &mut Matrix) {
        self.multiply_leading(left, |_| self.rows, out);
    }

    /// The same for a lower-triangular `left`.
    pub fn multiply_triangular(&self, left: &Matrix, out: &mut Matrix) {
        // The lower row of a pair ends with its diagonal, in the column `row + 1`.
        self.multiply_leading(left, |row| row + 2, out);
    }

    /// Multiplies only the first `length(row)` columns of the pair of rows that starts at `row`.
    fn multiply_leading(&self, left: &Matrix, length: impl Fn(usize) -> usize, out: &mut Matrix) {
        for (index, panel) in self.tiles.chunks_exact(self.rows).enumerate() {
            for row in (0..left.rows()).step_by(2) {
                let [first, second] = two_rows(left.row(row), left.row(row + 1), &panel[..length(row)]);
                out.tiles_mut(row)[index] = first;
                out.tiles_mut(row + 1)[index] = second;
            }
        }
    }
}

/// Two rows times one panel, as far as the shortest of them reaches.
#[inline(always)]
pub fn two_rows(upper: &[f32], lower: &[f32], panel: &[Tile]) -> [Tile; 2] {
    let mut sums = [ZERO_TILE; 2];
    for ((&upper, &lower), tile) in upper.iter().zip(lower).zip(panel) {
        sums = [multiply_add(sums[0], f32x4::splat(upper), tile), multiply_add(sums[1], f32x4::splat(lower), tile)];
    }
    sums
}
