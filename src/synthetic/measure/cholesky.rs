//! The Cholesky factor of a covariance matrix that may be singular, for drawing Gaussian vectors with that covariance.
//!
//! The filters, which are the rows of W, see test noise ξ ~ N(0, I) only through W·ξ ~ N(0, W·Wᵀ). With L·Lᵀ = W·Wᵀ,
//! that can be drawn as L·ε for a short standard normal ε. nalgebra's own factorisation refuses singular matrices, and
//! W·Wᵀ is singular when there are more filters than dimensions, or the weights are zero.

use nalgebra::DMatrix;

/// A pivot below this fraction of its variance is within the rounding of the `f32` training state, and counts as zero.
const MIN_RELATIVE_PIVOT: f64 = 1e-6;

/// A lower-triangular L with L·Lᵀ = A, the `matrix`. The entries above the result's diagonal mean nothing.
///
/// This is the outer-product algorithm, in place. A zero pivot Lₖₖ gives a zero column. For each column k of A,
///
/// ```text
/// Lₖₖ = √Aₖₖ,    Lᵢₖ = Aᵢₖ / Lₖₖ,    Aᵢⱼ ← Aᵢⱼ − Lᵢₖ·Lⱼₖ    for i ≥ j > k.
/// ```
#[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
pub fn semidefinite_cholesky(mut matrix: DMatrix<f64>) -> DMatrix<f64> {
    let size = matrix.nrows();
    let variances = matrix.diagonal();
    for k in 0..size {
        // nalgebra stores a matrix column by column.
        let (columns_through_k, later_columns) = matrix.as_mut_slice().split_at_mut((k + 1) * size);
        let column = &mut columns_through_k[k * size..];
        let is_significant = column[k] > MIN_RELATIVE_PIVOT * variances[k].abs();
        let pivot = if is_significant { column[k].sqrt() } else { 0.0 };
        column[k] = pivot;

        for (row, later_column) in (k + 1..).zip(later_columns.chunks_exact(size)) {
            // No entry can explain more variance than its row has left, but after rounding a small pivot could make it.
            let variance_left = later_column[row].max(0.0);
            let limit = variance_left.sqrt();
            column[row] = if pivot > 0.0 { (column[row] / pivot).min(limit).max(-limit) } else { 0.0 };
        }
        // The later columns lose this column's outer product with itself.
        for (row, later_column) in (k + 1..).zip(later_columns.chunks_exact_mut(size)) {
            for (entry, below) in later_column[row..].iter_mut().zip(&column[row..]) {
                *entry -= column[row] * below;
            }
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
            let error = (&factor * factor.transpose() - &covariance).amax();
            assert!(error <= 1e-3 * covariance.amax(), "rank {rank}");
        }
    }
}
