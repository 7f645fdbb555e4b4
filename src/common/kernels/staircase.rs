//! Products with a matrix whose rows end in zeros, such as a triangular one, at the cost of the rest alone.

use super::matrix::{Matrix, TILE, Tile, add_scaled, dot};

/// A matrix that knows where each row's trailing zeros begin.
#[derive(Clone, Debug)]
pub struct Staircase {
    matrix: Matrix,
    lengths: Vec<usize>,
}

impl Staircase {
    pub fn new(matrix: Matrix) -> Self {
        let length = |row| matrix.row(row).iter().rposition(|&value| value != 0.0).map_or(0, |last| last + 1);
        Self { lengths: (0..matrix.rows()).map(length).collect(), matrix }
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// One row, without its trailing zeros.
    pub fn row(&self, row: usize) -> &[f32] {
        &self.matrix.row(row)[..self.lengths[row]]
    }

    /// `left · self`.
    pub fn combine_rows(&self, left: &Matrix) -> Matrix {
        let mut out = Matrix::zeros(left.rows(), self.matrix.columns());
        for (index, tiles) in self.tiles().enumerate() {
            (0..left.rows()).for_each(|row| add_scaled(out.tiles_mut(row), left.row(row)[index], tiles));
        }
        out
    }

    /// `left · selfᵀ`.
    pub fn dot_rows(&self, left: &Matrix) -> Matrix {
        let mut out = Matrix::zeros(left.rows(), self.matrix.rows());
        for (index, tiles) in self.tiles().enumerate() {
            (0..left.rows()).for_each(|row| out.row_mut(row)[index] = dot(left.tiles(row), tiles));
        }
        out
    }

    fn tiles(&self) -> impl Iterator<Item = &[Tile]> {
        self.lengths.iter().enumerate().map(|(row, length)| &self.matrix.tiles(row)[..length.div_ceil(TILE)])
    }
}
