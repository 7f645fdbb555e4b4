//! The matrix product behind every training step, every Gram matrix and every test draw.
//!
//! Its right operand is packed once and reused thousands of times, which a general `gemm` cannot exploit.

use wide::f32x4;

use super::matrix::{Matrix, TILE, Tile, ZERO_TILE};

/// The columns of the left operand that can be non-zero.
#[derive(Clone, Copy)]
pub enum Support<'a> {
    All,
    Columns(&'a [usize]),
    LowerTriangle,
}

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

    /// `out = left · self`, for a `left` with an even number of rows.
    pub fn multiply(&self, left: &Matrix, support: Support, out: &mut Matrix) {
        for (index, panel) in self.tiles.chunks_exact(self.rows).enumerate() {
            for row in (0..left.rows()).step_by(2) {
                let (upper, lower) = (left.row(row), left.row(row + 1));
                let [first, second] = match support {
                    Support::All => two_rows(upper, lower, panel),
                    Support::LowerTriangle => two_rows(upper, lower, &panel[..row + 2]),
                    Support::Columns(columns) => accumulate(columns.iter().map(|&k| (&upper[k], &lower[k], &panel[k]))),
                };
                out.tiles_mut(row)[index] = first;
                out.tiles_mut(row + 1)[index] = second;
            }
        }
    }
}

/// Two rows times one panel, as far as the shortest of them reaches.
#[inline(always)]
pub fn two_rows(upper: &[f32], lower: &[f32], panel: &[Tile]) -> [Tile; 2] {
    accumulate(upper.iter().zip(lower).zip(panel).map(|((upper, lower), tile)| (upper, lower, tile)))
}

#[inline(always)]
fn accumulate<'a>(terms: impl Iterator<Item = (&'a f32, &'a f32, &'a Tile)>) -> [Tile; 2] {
    let mut sums = [ZERO_TILE; 2];
    for (&upper, &lower, tile) in terms {
        let (upper, lower) = (f32x4::splat(upper), f32x4::splat(lower));
        for lane in 0..tile.len() {
            sums[0][lane] += upper * tile[lane];
            sums[1][lane] += lower * tile[lane];
        }
    }
    sums
}
