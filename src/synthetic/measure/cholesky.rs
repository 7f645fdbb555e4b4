//! The square root of a covariance that may be singular.

use nalgebra::DMatrix;

/// A pivot below this share of its variance is within the rounding of the `f32` training state, and so zero.
const LEAST_PIVOT: f64 = 1e-6;

/// A lower-triangular L with L·Lᵀ = `matrix`, in the lower triangle of the result.
///
/// nalgebra's own refuses singular matrices, which a small d or zero initial weights produce.
pub fn semidefinite_cholesky(mut matrix: DMatrix<f64>) -> DMatrix<f64> {
    let size = matrix.nrows();
    let variances = matrix.diagonal();
    for k in 0..size {
        let (done, rest) = matrix.as_mut_slice().split_at_mut((k + 1) * size);
        let column = &mut done[k * size..];
        let pivot = if column[k] > LEAST_PIVOT * variances[k].abs() { column[k].sqrt() } else { 0.0 };
        column[k] = pivot;
        for (row, later) in (k + 1..).zip(rest.chunks_exact(size)) {
            let unexplained = later[row].max(0.0).sqrt();
            column[row] = if pivot > 0.0 { (column[row] / pivot).min(unexplained).max(-unexplained) } else { 0.0 };
        }
        for (row, later) in (k + 1..).zip(rest.chunks_exact_mut(size)) {
            later[row..].iter_mut().zip(&column[row..]).for_each(|(entry, below)| *entry -= column[row] * below);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::random::{RunSeed, Stream, normal};

    #[test]
    fn cholesky_factors_matrices_of_every_rank() {
        let mut generator = RunSeed { seed: 3, run: 0 }.stream(Stream::TestNoise, 0);
        for rank in 0..12 {
            let vectors = DMatrix::from_fn(10, rank, |_, _| f64::from(normal(&mut generator)));
            let covariance = (&vectors * vectors.transpose()).map(|exact| f64::from(exact as f32));
            let factor = semidefinite_cholesky(covariance.clone()).lower_triangle();
            assert!((&factor * factor.transpose() - &covariance).amax() <= 1e-3 * covariance.amax(), "rank {rank}");
        }
    }
}
