//! The matrix product behind every training step, every Gram matrix and every test draw.
//!
//! Its right operand is packed once and reused thousands of times, which a general `gemm` cannot exploit.

use wide::f32x4;

use super::matrix::{Matrix, TILE, Tile, ZERO_TILE, multiply_add, total};

/// Larger matrices, one for each worker, outgrow a processor's cache. Reading them then takes longer than multiplying.
const MOST_CACHED_BYTES: usize = 4_000_000;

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

    /// `out = left · self`, for a symmetric matrix and a `left` with an even number of rows.
    pub fn multiply(&self, left: &Matrix, out: &mut Matrix) {
        match size_of_val(&*self.tiles) > MOST_CACHED_BYTES {
            true => self.multiply_by_halves(left, out),
            false => self.multiply_leading(left, |_| self.rows, out),
        }
    }

    /// `out = left · self`, for a lower-triangular `left` with an even number of rows.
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

    /// Reads only the upper half, and uses each of its tiles for its mirror image too.
    fn multiply_by_halves(&self, left: &Matrix, out: &mut Matrix) {
        let mut mirrored = vec![[f32x4::ZERO; 2]; left.rows() / 2 * self.rows];
        for (index, panel) in self.tiles.chunks_exact(self.rows).enumerate() {
            let (above, with_diagonal) = (&panel[..TILE * index], &panel[..self.rows.min(TILE * (index + 1))]);
            for (row, sums) in (0..).step_by(2).zip(mirrored.chunks_exact_mut(self.rows)) {
                [out.tiles_mut(row)[index], out.tiles_mut(row + 1)[index]] =
                    two_rows(left.row(row), left.row(row + 1), with_diagonal);
                add_inner_products([left.tiles(row)[index], left.tiles(row + 1)[index]], above, sums);
            }
        }
        for row in 0..left.rows() {
            let sums = &mirrored[row / 2 * self.rows..];
            out.row_mut(row).iter_mut().zip(sums).for_each(|(out, sums)| *out += total(sums[row % 2]));
        }
    }
}

/// Adds each tile's products with two others, lane by lane.
fn add_inner_products(factors: [Tile; 2], tiles: &[Tile], sums: &mut [[f32x4; 2]]) {
    for (sums, &[a, b, c]) in sums.iter_mut().zip(tiles) {
        *sums = [0, 1].map(|side| sums[side] + (factors[side][0] * a + factors[side][1] * b + factors[side][2] * c));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_of_a_symmetric_matrix_gives_the_whole_product() {
        for size in [1, 11, 12, 13, 50] {
            let mut right = Panels::zeros(size, size);
            (0..size * size).for_each(|at| right.set(at / size, at % size, (at / size * (at % size) % 7) as f32));
            let left = Matrix::from_rows(4, size, |row, values| {
                values.iter_mut().zip(row..).for_each(|(value, index)| *value = (index % 5) as f32 - 2.0);
            });
            let [mut whole, mut halved] = [(); 2].map(|()| Matrix::zeros(4, size));
            right.multiply(&left, &mut whole);
            right.multiply_by_halves(&left, &mut halved);
            assert_eq!(whole, halved);
        }
    }
}
