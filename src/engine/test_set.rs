//! Test error from fresh noise, drawn in the 2m dimensions in which the filters see it.

use nalgebra::DMatrix;
use rand::RngExt;
use wide::f32x4;

use super::data::DataModel;
use super::logistic::mistakes;
use super::matrix::{Matrix, add_scaled, largest, total};
use super::problem::Setup;
use super::product::Panels;
use super::random::{RunSeed, Stream, normal};
use super::trainer::{Diverged, Trainer};

/// One run's standard normal test draws, which every step, method and heatmap cell can share.
pub struct TestSet {
    /// For each noise vector of a point, a row of draws for each filter.
    noises: Vec<Panels>,
    /// For each label, 1 where the dominant noise carries that label's first feature.
    leaks: Matrix,
}

impl TestSet {
    /// All that the draws depend on, besides the seed: noise vectors in a point, filters, and points.
    pub fn shape(setup: &Setup) -> [usize; 3] {
        [setup.data.noises(), 2 * setup.network.m, setup.test_points]
    }

    /// Draws the test noise.
    pub fn sample([noises, filters, points]: [usize; 3], seed: RunSeed) -> Self {
        let noises = (0..noises).map(|noise| {
            let mut draws = Panels::zeros(filters, points);
            for filter in 0..filters {
                let mut generator = seed.stream(Stream::TestNoise, noise << 16 | filter);
                (0..points).for_each(|point| draws.set(filter, point, normal(&mut generator)));
            }
            draws
        });
        let mut generator = seed.stream(Stream::TestFeatureNoise, 0);
        let mut leaks = Matrix::zeros(2, points);
        (0..points).for_each(|point| leaks.row_mut(generator.random::<bool>().into())[point] = 1.0);
        Self { noises: noises.collect(), leaks }
    }

    /// The error on each feature's points. Each draw is tried with both labels, and flips are averaged exactly.
    pub(super) fn errors(&self, setup: &Setup, trainer: &Trainer, outputs: &[f32]) -> Result<Vec<f64>, Diverged> {
        let Setup { data, network, test_points, .. } = setup;
        let factor = semidefinite_cholesky(trainer.filter_gram());
        let mut pre = Matrix::zeros(factor.nrows(), *test_points);
        let [mut patch, mut sum] = [(); 2].map(|()| Matrix::zeros(1, *test_points));
        for (noise, draws) in self.noises.iter().enumerate() {
            let scaled = Matrix::from_rows(factor.nrows(), factor.nrows(), |filter, row| {
                (0..=filter).for_each(|k| row[k] = (data.strength(noise) * factor[(filter, k)]) as f32);
            });
            draws.multiply_triangular(&scaled, &mut pre);
            if let (DataModel::FeatureNoise { alpha, .. }, 0) = (&data.model, noise) {
                for filter in 0..pre.rows() {
                    for (row, label) in [1.0, -1.0].into_iter().enumerate() {
                        let response = trainer.filters.pre().row(filter)[data.feature_patch(label, 0)];
                        add_scaled(pre.tiles_mut(filter), *alpha as f32 * response, self.leaks.tiles(row));
                    }
                }
            }
            network.outputs(&pre, patch.all_mut());
            add_scaled(sum.all_mut(), ((data.patches - 1) / data.noises()) as f32, patch.all());
        }
        if largest(sum.lanes(0)).is_nan() {
            return Err(Diverged);
        }
        let error = |label: f32, kind: usize| {
            let feature = f32x4::splat(outputs[data.feature_patch(label, kind)]);
            // Every real point leaks one label's feature, and the padding none.
            let real = self.leaks.lanes(0).iter().zip(self.leaks.lanes(1)).map(|(&first, &second)| first + second);
            let wrong = sum.lanes(0).iter().zip(real).map(|(&noise, real)| real * mistakes((noise + feature) * label));
            f64::from(total(wrong.sum())) / *test_points as f64
        };
        let clean = (0..data.kinds()).map(|kind| (error(1.0, kind) + error(-1.0, kind)) / 2.0);
        Ok(clean.map(|clean| clean + data.flip() * (1.0 - 2.0 * clean)).collect())
    }
}

/// A lower-triangular L with L·Lᵀ = `matrix`, in the lower triangle of the result.
///
/// nalgebra's own refuses singular matrices, which a small d or zero initial weights produce.
fn semidefinite_cholesky(mut matrix: DMatrix<f64>) -> DMatrix<f64> {
    let size = matrix.nrows();
    let variances = matrix.diagonal();
    for k in 0..size {
        let (done, rest) = matrix.as_mut_slice().split_at_mut((k + 1) * size);
        let column = &mut done[k * size..];
        // A pivot within the rounding of the `f32` training state is zero.
        let pivot = if column[k] > 1e-6 * variances[k].abs() { column[k].sqrt() } else { 0.0 };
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
