//! Estimates the test error without ever drawing a d-dimensional vector.
//!
//! Fresh noise ξ ~ N(0, σ²I) reaches the output only through its pre-activations W·ξ, which are Gaussian with
//! covariance σ²·W·Wᵀ in 2m dimensions. With L the Cholesky factor of W·Wᵀ, they can be drawn as σ·L·ε for a standard
//! normal ε. The ε do not depend on the weights, so one set of them serves all the steps, methods and heatmap cells of
//! a run.
//!
//! Only the noise is sampled. Each draw is tried with every feature of both labels, and label flips are averaged
//! exactly.

use rand::RngExt;
use wide::f32x4;

use super::cholesky::semidefinite_cholesky;
use crate::common::Diverged;
use crate::common::kernels::logistic::zero_one_loss;
use crate::common::kernels::matrix::{Matrix, add_scaled, max_abs};
use crate::common::kernels::panel_matrix::PanelMatrix;
use crate::common::kernels::simd::sum_lanes;
use crate::common::random::{RunSeed, Stream, normal};
use crate::synthetic::data::setup::SyntheticSetup;
use crate::synthetic::train::trainer::GramTrainer;

/// The low bits of a stream's index, which tell the filters apart. Released links depend on this, so it never changes.
const FILTER_INDEX_BITS: u32 = 16;

/// All that a test set's draws depend on, besides the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TestSetSize {
    noises_per_point: usize,
    filters: usize,
    points: usize,
}

impl TestSetSize {
    /// The size that a setup needs.
    pub fn of(setup: &SyntheticSetup) -> Self {
        Self {
            noises_per_point: setup.data.noises_per_point(),
            filters: 2 * setup.network.m,
            points: setup.test_points,
        }
    }

    /// The number of normal draws.
    pub(crate) fn draws(self) -> usize {
        self.noises_per_point * self.filters * self.points
    }
}

/// One run's test draws. Every matrix has a column for each test point.
pub struct TestSet {
    /// For each noise vector of a point, the standard normal ε, with a row for each filter.
    normals: Vec<PanelMatrix>,
    /// One row: 1 where the feature that leaks into the dominant noise is that of the label +1, and otherwise 0.
    leaks_positive: Matrix,
    /// The same for the label −1.
    leaks_negative: Matrix,
}

impl TestSet {
    /// Draws the test noise.
    pub fn sample(size: TestSetSize, seed: RunSeed) -> Self {
        let mut normals = Vec::new();
        for noise in 0..size.noises_per_point {
            let mut draws = PanelMatrix::zeros(size.filters, size.points);
            for filter in 0..size.filters {
                let mut generator = seed.stream(Stream::TestNoise, noise << FILTER_INDEX_BITS | filter);
                for point in 0..size.points {
                    draws.set(filter, point, normal(&mut generator));
                }
            }
            normals.push(draws);
        }

        let mut generator = seed.stream(Stream::TestFeatureNoise, 0);
        let mut leaks_positive = Matrix::zeros(1, size.points);
        let mut leaks_negative = Matrix::zeros(1, size.points);
        for point in 0..size.points {
            let leaks = if generator.random() { &mut leaks_negative } else { &mut leaks_positive };
            leaks.row_mut(0)[point] = 1.0;
        }
        Self { normals, leaks_positive, leaks_negative }
    }

    /// The test error on the points with each feature, given the trainer's present `outputs` on the distinct patches.
    #[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
    pub(super) fn errors_by_feature(
        &self,
        setup: &SyntheticSetup,
        trainer: &GramTrainer,
        outputs: &[f32],
    ) -> Result<Vec<f64>, Diverged> {
        let data = &setup.data;
        let noise_outputs = self.noise_outputs(setup, trainer);
        if max_abs(noise_outputs.simd_row(0)).is_nan() {
            return Err(Diverged);
        }

        let error_with = |label: f32, feature: usize| {
            let feature_output = f32x4::splat(outputs[data.feature_patch(label, feature)]);
            // Every test point leaks one label's feature and the padding leaks none, so this sum masks the padding.
            let leaks = self.leaks_positive.simd_row(0).iter().zip(self.leaks_negative.simd_row(0));
            let masks = leaks.map(|(&positive, &negative)| positive + negative);
            let margins = noise_outputs.simd_row(0).iter().map(|&noise_output| (noise_output + feature_output) * label);
            let mistakes: f32x4 = margins.zip(masks).map(|(margin, mask)| mask * zero_one_loss(margin)).sum();
            f64::from(sum_lanes(mistakes)) / setup.test_points as f64
        };
        let errors = (0..data.features_per_label()).map(|feature| {
            let on_true_labels = (error_with(1.0, feature) + error_with(-1.0, feature)) / 2.0;
            // A flipped label turns a right answer wrong, and a wrong one right.
            on_true_labels + data.flip() * (1.0 - 2.0 * on_true_labels)
        });
        Ok(errors.collect())
    }

    /// The total output of each test point's noise patches, as one row.
    fn noise_outputs(&self, setup: &SyntheticSetup, trainer: &GramTrainer) -> Matrix {
        let data = &setup.data;
        let cholesky = semidefinite_cholesky(trainer.filter_gram());
        let filters = cholesky.nrows();
        let mut pre_activations = Matrix::zeros(filters, setup.test_points);
        let mut patch_outputs = Matrix::zeros(1, setup.test_points);
        let mut total_outputs = Matrix::zeros(1, setup.test_points);

        for (noise, normals) in self.normals.iter().enumerate() {
            let sigma = data.noise_sd(noise);
            let scaled_cholesky = Matrix::from_rows(filters, filters, |row, entries| {
                for column in 0..=row {
                    entries[column] = (sigma * cholesky[(row, column)]) as f32;
                }
            });
            normals.multiply_triangular(&scaled_cholesky, &mut pre_activations);

            if let Some(alpha) = data.leak(noise) {
                for filter in 0..filters {
                    let on_patches = trainer.filters().pre_activations().row(filter);
                    for (label, leaks) in [(1.0, &self.leaks_positive), (-1.0, &self.leaks_negative)] {
                        let on_feature = on_patches[data.feature_patch(label, 0)];
                        add_scaled(pre_activations.tiles_mut(filter), alpha * on_feature, leaks.all_tiles());
                    }
                }
            }
            setup.network.forward(&pre_activations, patch_outputs.all_tiles_mut());
            add_scaled(total_outputs.all_tiles_mut(), data.copies_of_each_noise() as f32, patch_outputs.all_tiles());
        }
        total_outputs
    }
}
