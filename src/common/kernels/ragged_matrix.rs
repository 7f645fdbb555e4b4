//! Products with a matrix whose rows end in zeros, which they skip.
//!
//! The synthetic model's patches are drawn as the rows of a lower-triangular matrix, so this halves the work on them.
//!
//! A *tile* is twelve neighbouring numbers of a matrix's row, as three SIMD vectors.

use std::array::from_fn;

use wide::f32x4;

use super::matrix::{LANES, Matrix, TILE, dot};

/// How many rows are summed in registers before each store. With one, the stores would be half of the work.
const ROWS_PER_PASS: usize = 6;

/// A matrix that knows where each row's trailing zeros begin.
#[derive(Clone, Debug)]
pub struct RaggedMatrix {
    matrix: Matrix,
    /// Each row's length without its trailing zeros.
    lengths: Vec<usize>,
}

impl RaggedMatrix {
    pub fn new(matrix: Matrix) -> Self {
        let length_of = |row| matrix.row(row).iter().rposition(|&value| value != 0.0).map_or(0, |last| last + 1);
        let lengths = (0..matrix.rows()).map(length_of).collect();
        Self { matrix, lengths }
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// One row, without its trailing zeros.
    pub fn row(&self, row: usize) -> &[f32] {
        &self.matrix.row(row)[..self.lengths[row]]
    }

    /// Multiplies one row by a factor.
    pub fn scale_row(&mut self, row: usize, factor: f32) {
        for value in &mut self.matrix.row_mut(row)[..self.lengths[row]] {
            *value *= factor;
        }
    }

    /// `coefficients · self`: a linear combination of the rows for each row of coefficients.
    pub fn combine_rows(&self, coefficients: &Matrix) -> Matrix {
        let mut out = Matrix::zeros(coefficients.rows(), self.matrix.columns());
        for start in (0..self.matrix.rows()).step_by(ROWS_PER_PASS) {
            let end = self.matrix.rows().min(start + ROWS_PER_PASS);
            let simd_length = self.lengths[start..end].iter().max().map_or(0, |length| length.div_ceil(LANES));
            // A short last pass repeats its last row, with a factor of zero.
            let rows: [_; ROWS_PER_PASS] = from_fn(|k| &self.matrix.simd_row((start + k).min(end - 1))[..simd_length]);
            for out_row in 0..coefficients.rows() {
                let factors = &coefficients.row(out_row)[start..end];
                let factors: [_; ROWS_PER_PASS] =
                    from_fn(|k| f32x4::splat(factors.get(k).copied().unwrap_or_default()));
                for (index, sum) in out.simd_row_mut(out_row)[..simd_length].iter_mut().enumerate() {
                    *sum += (0..ROWS_PER_PASS).fold(f32x4::ZERO, |sum, k| sum + factors[k] * rows[k][index]);
                }
            }
        }
        out
    }

    /// `vectors · selfᵀ`: the inner product of each of the vectors with each row.
    pub fn dot_rows(&self, vectors: &Matrix) -> Matrix {
        let mut out = Matrix::zeros(vectors.rows(), self.matrix.rows());
        for (row, length) in self.lengths.iter().enumerate() {
            let tiles = &self.matrix.tiles(row)[..length.div_ceil(TILE)];
            for vector in 0..vectors.rows() {
                out.row_mut(vector)[row] = dot(vectors.tiles(vector), tiles);
            }
        }
        out
    }
}
