//! Draws a training set and initial filters at a cost that does not depend on the dimension.

use rand::RngExt;
use rand_distr::ChiSquared;

use super::distribution::DataModel;
use super::geometry::Geometry;
use super::layout::Layout;
use super::setup::Setup;
use crate::common::kernels::matrix::Matrix;
use crate::common::random::{RunSeed, Stream, normal};

/// One training set with one initialisation.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Labels and places.
    pub layout: Layout,
    /// Inner products.
    pub geometry: Geometry,
}

impl Problem {
    /// Draws the problem in a basis that starts with the features and goes on with the span of the random vectors.
    pub fn sample(setup: &Setup, seed: RunSeed) -> Self {
        let Setup { data, network, sigma_0, .. } = setup;
        let (features, filters) = (2 * data.kinds(), 2 * network.m);
        let (named, noiseless) = match data.model {
            DataModel::FeatureNoise { .. } => (features, features),
            DataModel::SignalNoise { .. } => (1, 0),
        };
        let rest = data.d - named as f64;
        let width = named + rest.min((filters + data.n * data.noises()) as f64) as usize;

        let gaussian = |index: usize, sigma: f64, skipped: usize, vector: &mut [f32]| {
            let mut coordinates = seed.stream(Stream::Coordinates, index);
            vector[skipped..named].fill_with(|| sigma as f32 * normal(&mut coordinates));
            bartlett_row(seed, index, rest, sigma, &mut vector[named..]);
        };
        let weights = Matrix::from_rows(filters, width, |filter, vector| gaussian(filter, *sigma_0, 0, vector));

        let mut leaks = seed.stream(Stream::FeatureNoise, 0);
        let patches = Matrix::from_rows(data.distinct_patches(), width, |patch, vector| {
            let noise = patch.checked_sub(features);
            if let Some(noise) = noise {
                gaussian(filters + noise, data.strength(noise % data.noises()), noiseless, vector);
            }
            match (&data.model, noise) {
                (DataModel::FeatureNoise { .. }, None) => vector[patch] = 1.0,
                (DataModel::SignalNoise { mu, .. }, None) => vector[0] = if patch == 0 { *mu } else { -mu } as f32,
                (DataModel::FeatureNoise { alpha, .. }, Some(noise)) if noise % data.noises() == 0 => {
                    vector[data.feature_patch(if leaks.random() { 1.0 } else { -1.0 }, 0)] = *alpha as f32;
                }
                _ => {}
            }
        });
        Self { layout: Layout::sample(data, seed), geometry: Geometry::owning(weights, patches, noiseless) }
    }
}

/// Bartlett's decomposition: the vector with this index from N(0, σ²I), in the basis that Gram–Schmidt
/// makes of the vectors up to it. Past the dimension there is no new direction, and so no diagonal.
fn bartlett_row(seed: RunSeed, index: usize, dimension: f64, sigma: f64, row: &mut [f32]) {
    let (below, rest) = row.split_at_mut(index.min(row.len()));
    let mut triangle = seed.stream(Stream::Triangle, index);
    below.fill_with(|| sigma as f32 * normal(&mut triangle));
    if let (Some(diagonal), Ok(squares)) = (rest.first_mut(), ChiSquared::new(dimension - index as f64)) {
        *diagonal = (sigma * f64::sqrt(seed.stream(Stream::Diagonal, index).sample(squares))) as f32;
    }
}
