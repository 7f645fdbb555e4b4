//! Draws the initial filters and the patches, with no more coordinates than there are vectors, however large d is.
//!
//! Only inner products matter to the model, so any orthonormal basis will do. This one starts with the features, and
//! goes on with the directions that Gram–Schmidt would make of the Gaussian vectors: first the filters, then the noise.
//! By Bartlett's decomposition, the Gaussian vector with index i and variance σ² has these coordinates there:
//!
//! ```text
//! σ · ( N(0, 1), …, N(0, 1),  χ(d′ − i),  0, …, 0 )      with i normal entries,
//! ```
//!
//! where d′ is d less the features' dimensions. So the vectors form a lower triangle. From i = d′ on there is no new
//! direction, and a vector has only its d′ normal entries.

use rand::RngExt;
use rand_distr::ChiSquared;

use super::distribution::{Data, DataModel};
use super::setup::SyntheticSetup;
use crate::common::random::{Generator, RunSeed, Stream, normal};

/// The low bits of a fresh vector's stream index, which tell apart the noise vectors of a point. It never changes.
const NOISE_INDEX_BITS: u32 = 8;

/// One run's vectors. Each has random streams of its own, so any one can be drawn without the others.
pub struct Sampler<'a> {
    setup: &'a SyntheticSetup,
    seed: RunSeed,
    /// For each training point, whether the feature that leaks into its dominant noise is that of the label +1.
    leak_is_positive: Vec<bool>,
}

impl<'a> Sampler<'a> {
    /// The sampler of this run.
    pub fn new(setup: &'a SyntheticSetup, seed: RunSeed) -> Self {
        let mut generator = seed.stream(Stream::FeatureNoise, 0);
        let leak_is_positive = (0..setup.data.n).map(|_| generator.random()).collect();
        Self { setup, seed, leak_is_positive }
    }

    /// The number of coordinates in a vector. They span the features, the initial filters and the training noise, and
    /// so all that training can reach.
    pub fn width(&self) -> usize {
        let data = &self.setup.data;
        let gaussian_vectors = self.filter_count() + data.n * data.noises_per_point();
        data.feature_dimensions() + self.other_dimensions().min(gaussian_vectors as f64) as usize
    }

    /// Writes an initial filter into a vector of [`Self::width`] zeros.
    pub(crate) fn filter(&self, filter: usize, vector: &mut [f32]) {
        self.gaussian(filter, self.setup.sigma_0, 0, vector);
    }

    /// Writes a distinct patch into a vector of [`Self::width`] zeros.
    pub fn patch(&self, patch: usize, vector: &mut [f32]) {
        let data = &self.setup.data;
        let Some(noise_index) = patch.checked_sub(2 * data.features_per_label()) else {
            match data.model {
                DataModel::FeatureNoise { .. } => vector[patch] = 1.0,
                DataModel::SignalNoise { mu, .. } => vector[0] = if patch == 0 { mu as f32 } else { -mu as f32 },
            }
            return;
        };
        let point = noise_index / data.noises_per_point();
        let noise = noise_index % data.noises_per_point();
        self.gaussian(self.filter_count() + noise_index, data.noise_sd(noise), data.noiseless_dimensions(), vector);
        write_leak(data, noise, self.leak_is_positive[point], vector);
    }

    /// One noise vector of a point that is not in the training set. It has one coordinate more than [`Self::width`],
    /// which holds the norm of its part that is orthogonal to all the training vectors.
    pub fn fresh_noise(&self, point: usize, noise: usize) -> Vec<f32> {
        let data = &self.setup.data;
        let width = self.width();
        let sigma = data.noise_sd(noise);
        let mut generator = self.seed.stream(Stream::FreshNoise, point << NOISE_INDEX_BITS | noise);

        let mut vector = vec![0.0; width + 1];
        write_leak(data, noise, generator.random(), &mut vector);
        fill_with_normals(&mut vector[data.noiseless_dimensions()..width], sigma, &mut generator);
        vector[width] = gaussian_norm(data.d - width as f64, sigma, &mut generator);
        vector
    }

    fn filter_count(&self) -> usize {
        2 * self.setup.network.m
    }

    /// d′: the dimensions that are orthogonal to the features.
    fn other_dimensions(&self) -> f64 {
        self.setup.data.d - self.setup.data.feature_dimensions() as f64
    }

    /// Writes the Gaussian vector with this index, and leaves its first `skipped` coordinates at zero.
    fn gaussian(&self, index: usize, sigma: f64, skipped: usize, vector: &mut [f32]) {
        let (along_features, triangle_row) = vector.split_at_mut(self.setup.data.feature_dimensions());
        fill_with_normals(&mut along_features[skipped..], sigma, &mut self.seed.stream(Stream::Coordinates, index));

        let (below_diagonal, from_diagonal) = triangle_row.split_at_mut(index.min(triangle_row.len()));
        fill_with_normals(below_diagonal, sigma, &mut self.seed.stream(Stream::Triangle, index));
        if let Some(diagonal) = from_diagonal.first_mut() {
            let unused_dimensions = self.other_dimensions() - index as f64;
            *diagonal = gaussian_norm(unused_dimensions, sigma, &mut self.seed.stream(Stream::Diagonal, index));
        }
    }
}

/// Writes Oh and Yun's feature noise: a trace of one label's first feature in the dominant noise.
fn write_leak(data: &Data, noise: usize, is_positive: bool, vector: &mut [f32]) {
    if let Some(alpha) = data.leak(noise) {
        let label = if is_positive { 1.0 } else { -1.0 };
        vector[data.feature_patch(label, 0)] = alpha;
    }
}

fn fill_with_normals(coordinates: &mut [f32], sigma: f64, generator: &mut Generator) {
    coordinates.fill_with(|| sigma as f32 * normal(generator));
}

/// Draws the norm of a vector from N(0, σ²I) in this many dimensions, which may be none.
fn gaussian_norm(dimensions: f64, sigma: f64, generator: &mut Generator) -> f32 {
    let Ok(chi_squared) = ChiSquared::new(dimensions) else { return 0.0 };
    let squared_norm: f64 = generator.sample(chi_squared);
    (sigma * squared_norm.sqrt()) as f32
}
