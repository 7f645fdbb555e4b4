//! Draws a training set and initial filters at a cost that does not depend on the dimension.

use super::geometry::Geometry;
use super::layout::Layout;
use super::sampler::Sampler;
use super::setup::Setup;
use crate::common::{Matrix, RunSeed};

/// One training set with one initialisation.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Labels and places.
    pub layout: Layout,
    /// Inner products.
    pub geometry: Geometry,
}

impl Problem {
    /// Draws the problem.
    pub fn sample(setup: &Setup, seed: RunSeed) -> Self {
        let (data, sampler) = (&setup.data, Sampler::new(setup, seed));
        let weights =
            Matrix::from_rows(2 * setup.network.m, sampler.width(), |filter, vector| sampler.filter(filter, vector));
        let patches =
            Matrix::from_rows(data.distinct_patches(), sampler.width(), |patch, vector| sampler.patch(patch, vector));
        Self { layout: Layout::sample(data, seed), geometry: Geometry::owning(weights, patches, data.noiseless()) }
    }
}
