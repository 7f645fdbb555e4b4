//! The dense matrix product of the synthetic model: a few rows times a large matrix that never changes.
//!
//! The right operand, such as the Gram matrix of the training patches, is reused thousands of times. So it is stored
//! once in the order that the kernel reads it, which a general `gemm` would have to repeat on every call. That order is
//! in *panels*: strips of twelve columns, each contiguous in memory from its top row to its bottom row.
//!
//! A *tile* is twelve neighbouring numbers of a matrix's row, as three SIMD vectors.

use wide::f32x4;

use super::matrix::{Matrix, TILE, Tile, ZERO_TILE, multiply_add};
use super::simd::sum_lanes;

/// Larger matrices, one for each worker, outgrow a processor's cache, and reading them takes longer than multiplying.
/// It then pays to read only one triangle, at the price of some more arithmetic.
const MAX_CACHED_BYTES: usize = 4_000_000;

/// The right operand of many products, stored as panels of [`TILE`] columns.
#[derive(Clone, Debug, PartialEq)]
pub struct PanelMatrix {
    rows: usize,
    /// Panel after panel, one tile for each row.
    tiles: Vec<Tile>,
}

impl PanelMatrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, tiles: vec![ZERO_TILE; rows * columns.div_ceil(TILE)] }
    }

    pub fn get(&self, row: usize, column: usize) -> f32 {
        let numbers: &[f32; TILE] = bytemuck::cast_ref(self.tile(row, column / TILE));
        numbers[column % TILE]
    }

    pub fn set(&mut self, row: usize, column: usize, value: f32) {
        let panel = column / TILE;
        let numbers: &mut [f32; TILE] = bytemuck::cast_mut(&mut self.tiles[panel * self.rows + row]);
        numbers[column % TILE] = value;
    }

    /// The part of a row that lies in one panel.
    pub fn tile(&self, row: usize, panel: usize) -> &Tile {
        &self.tiles[panel * self.rows + row]
    }

    /// One panel, with a tile for each row.
    pub fn panel(&self, panel: usize) -> &[Tile] {
        &self.tiles[panel * self.rows..][..self.rows]
    }

    /// A square matrix's diagonal, as one row.
    pub fn diagonal(&self) -> Matrix {
        let mut diagonal = Matrix::zeros(1, self.rows);
        for (index, entry) in diagonal.row_mut(0).iter_mut().enumerate() {
            *entry = self.get(index, index);
        }
        diagonal
    }

    /// One panel, row by row, with zeros in place of the matrix's diagonal.
    pub fn panel_without_diagonal(&self, panel: usize) -> impl Iterator<Item = Tile> {
        self.panel(panel).iter().copied().enumerate().map(move |(row, mut tile)| {
            if row / TILE == panel {
                bytemuck::cast_mut::<Tile, [f32; TILE]>(&mut tile)[row % TILE] = 0.0;
            }
            tile
        })
    }

    /// `out = left · self`, for a symmetric `self` and a `left` with an even number of rows.
    pub fn multiply(&self, left: &Matrix, out: &mut Matrix) {
        if size_of_val(&*self.tiles) > MAX_CACHED_BYTES {
            self.multiply_from_upper_triangle(left, out);
        } else {
            self.multiply_leading_columns(left, |_| self.rows, out);
        }
    }

    /// `out = left · self`, for a lower-triangular `left` with an even number of rows.
    pub fn multiply_triangular(&self, left: &Matrix, out: &mut Matrix) {
        // Of two rows, the lower is the longer. It ends with its diagonal entry, in the column `upper_row + 1`.
        self.multiply_leading_columns(left, |upper_row| upper_row + 2, out);
    }

    /// Takes `left` two rows at a time, and reads only the first `columns(upper_row)` entries of the two.
    fn multiply_leading_columns(&self, left: &Matrix, columns: impl Fn(usize) -> usize, out: &mut Matrix) {
        for (index, panel) in self.tiles.chunks_exact(self.rows).enumerate() {
            for row in (0..left.rows()).step_by(2) {
                let [upper, lower] = two_rows_times_panel(left.row(row), left.row(row + 1), &panel[..columns(row)]);
                out.tiles_mut(row)[index] = upper;
                out.tiles_mut(row + 1)[index] = lower;
            }
        }
    }

    /// The same product with half the memory traffic: each tile above the diagonal also stands in for its mirror image.
    fn multiply_from_upper_triangle(&self, left: &Matrix, out: &mut Matrix) {
        // What the lower triangle adds to each column, for each two rows of `left`, with the lanes not yet summed.
        let mut mirrored = vec![[f32x4::ZERO; 2]; left.rows() / 2 * self.rows];
        for (index, panel) in self.tiles.chunks_exact(self.rows).enumerate() {
            let above_diagonal = &panel[..TILE * index];
            let through_diagonal = &panel[..self.rows.min(TILE * (index + 1))];
            for (row, sums) in (0..).step_by(2).zip(mirrored.chunks_exact_mut(self.rows)) {
                let [upper, lower] = two_rows_times_panel(left.row(row), left.row(row + 1), through_diagonal);
                out.tiles_mut(row)[index] = upper;
                out.tiles_mut(row + 1)[index] = lower;
                add_lanewise_products([left.tiles(row)[index], left.tiles(row + 1)[index]], above_diagonal, sums);
            }
        }
        for row in 0..left.rows() {
            let sums = &mirrored[row / 2 * self.rows..];
            for (entry, sums) in out.row_mut(row).iter_mut().zip(sums) {
                *entry += sum_lanes(sums[row % 2]);
            }
        }
    }
}

/// Adds each tile's inner products with the two `rows` to that tile's `sums`, without summing over the lanes.
fn add_lanewise_products(rows: [Tile; 2], tiles: &[Tile], sums: &mut [[f32x4; 2]]) {
    for (sums, &[a, b, c]) in sums.iter_mut().zip(tiles) {
        *sums = [0, 1].map(|row| sums[row] + (rows[row][0] * a + rows[row][1] * b + rows[row][2] * c));
    }
}

/// The kernel: two rows times one panel, over the length of the shortest of the three.
#[inline(always)]
pub fn two_rows_times_panel(upper: &[f32], lower: &[f32], panel: &[Tile]) -> [Tile; 2] {
    let mut upper_sum = ZERO_TILE;
    let mut lower_sum = ZERO_TILE;
    for ((&upper, &lower), tile) in upper.iter().zip(lower).zip(panel) {
        upper_sum = multiply_add(upper_sum, f32x4::splat(upper), tile);
        lower_sum = multiply_add(lower_sum, f32x4::splat(lower), tile);
    }
    [upper_sum, lower_sum]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The entries are small integers, so both products are exact.
    #[test]
    fn the_upper_triangle_of_a_symmetric_matrix_gives_the_full_product() {
        for size in [1, 11, 12, 13, 50] {
            let mut right = PanelMatrix::zeros(size, size);
            for row in 0..size {
                for column in 0..size {
                    right.set(row, column, (row * column % 7) as f32);
                }
            }
            let left = Matrix::from_rows(4, size, |row, values| {
                for (column, value) in values.iter_mut().enumerate() {
                    *value = ((row + column) % 5) as f32 - 2.0;
                }
            });
            let mut from_all = Matrix::zeros(4, size);
            let mut from_triangle = Matrix::zeros(4, size);
            right.multiply(&left, &mut from_all);
            right.multiply_from_upper_triangle(&left, &mut from_triangle);
            assert_eq!(from_all, from_triangle);
        }
    }
}
