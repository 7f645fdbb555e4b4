//! One run's training set and initial filters, drawn at a cost that does not grow with the dimension.

use super::geometry::Geometry;
use super::layout::PointLayout;
use super::sampler::Sampler;
use super::setup::SyntheticSetup;
use crate::common::{Matrix, RunSeed};

/// One training set with one initialisation. All the methods of a run train on the same one.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Each point's label, and which patches it holds.
    pub layout: PointLayout,
    /// The patches and the initial filters as vectors, and their inner products.
    pub geometry: Geometry,
}

impl Problem {
    /// Draws the problem. The same setup and seed always give the same one.
    pub fn sample(setup: &SyntheticSetup, seed: RunSeed) -> Self {
        let data = &setup.data;
        let sampler = Sampler::new(setup, seed);
        let filters = Matrix::from_rows(2 * setup.network.m, sampler.width(), |index, row| sampler.filter(index, row));
        let patches =
            Matrix::from_rows(data.distinct_patches(), sampler.width(), |index, row| sampler.patch(index, row));
        Self {
            layout: PointLayout::sample(data, seed),
            geometry: Geometry::new(filters, patches, data.noiseless_dimensions()),
        }
    }
}
