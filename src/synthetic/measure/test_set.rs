//! Test error from fresh noise, drawn in the 2m dimensions in which the filters see it.

use rand::RngExt;
use wide::f32x4;

use super::cholesky::semidefinite_cholesky;
use crate::common::Diverged;
use crate::common::kernels::logistic::mistakes;
use crate::common::kernels::matrix::{Matrix, add_scaled, largest, total};
use crate::common::kernels::panels::Panels;
use crate::common::random::{RunSeed, Stream, normal};
use crate::synthetic::data::distribution::DataModel;
use crate::synthetic::data::setup::Setup;
use crate::synthetic::train::trainer::Trainer;

/// The low bits of a stream's index, which hold the filter. Links fix their draws through this, so it never changes.
const FILTER_BITS: u32 = 16;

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
                let mut generator = seed.stream(Stream::TestNoise, noise << FILTER_BITS | filter);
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
                        let response = trainer.filters().pre().row(filter)[data.feature_patch(label, 0)];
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
