//! Products with a matrix whose rows end in zeros, such as a triangular one, at the cost of the rest alone.

use wide::f32x4;

use super::matrix::{LANES, Matrix, TILE, Tile, dot};

const GROUP: usize = 6;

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
        // Several rows are summed before each store, which would otherwise be half of the work.
        for first in (0..self.matrix.rows()).step_by(GROUP) {
            let members = first..self.matrix.rows().min(first + GROUP);
            let length = self.lengths[members.clone()].iter().max().map_or(0, |length| length.div_ceil(LANES));
            let rows: [_; GROUP] =
                std::array::from_fn(|k| &self.matrix.lanes((first + k).min(members.end - 1))[..length]);
            for row in 0..left.rows() {
                let own = &left.row(row)[members.clone()];
                let factors: [_; GROUP] =
                    std::array::from_fn(|k| f32x4::splat(own.get(k).copied().unwrap_or_default()));
                for (index, sum) in out.lanes_mut(row)[..length].iter_mut().enumerate() {
                    *sum += (0..GROUP).fold(f32x4::ZERO, |sum, k| sum + factors[k] * rows[k][index]);
                }
            }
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
