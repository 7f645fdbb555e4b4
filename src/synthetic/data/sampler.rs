//! Draws any one filter or patch, in a basis that starts with the features and goes on with the span of the random vectors.

use rand::RngExt;
use rand_distr::ChiSquared;

use super::distribution::{Data, DataModel};
use super::setup::Setup;
use crate::common::random::{RunSeed, Stream, normal};

/// One run's vectors. Each has random streams of its own, so none needs the others to be drawn.
pub struct Sampler<'a> {
    setup: &'a Setup,
    seed: RunSeed,
    /// For each training point, whether its dominant noise carries the first feature of +1.
    leaks: Vec<bool>,
}

impl<'a> Sampler<'a> {
    /// The vectors of this run.
    pub fn new(setup: &'a Setup, seed: RunSeed) -> Self {
        let mut leaks = seed.stream(Stream::FeatureNoise, 0);
        Self { setup, seed, leaks: (0..setup.data.n).map(|_| leaks.random()).collect() }
    }

    /// The coordinates that training can reach.
    pub fn width(&self) -> usize {
        let data = &self.setup.data;
        data.named() + self.unnamed().min((self.filters() + data.n * data.noises()) as f64) as usize
    }

    /// Writes an initial filter over zeros.
    pub(crate) fn filter(&self, filter: usize, vector: &mut [f32]) {
        self.gaussian(filter, self.setup.sigma_0, 0, vector);
    }

    /// Writes a distinct patch over zeros.
    pub fn patch(&self, patch: usize, vector: &mut [f32]) {
        let data = &self.setup.data;
        match (patch.checked_sub(2 * data.kinds()), &data.model) {
            (None, DataModel::FeatureNoise { .. }) => vector[patch] = 1.0,
            (None, DataModel::SignalNoise { mu, .. }) => vector[0] = if patch == 0 { *mu } else { -mu } as f32,
            (Some(index), _) => {
                let (point, noise) = (index / data.noises(), index % data.noises());
                self.gaussian(self.filters() + index, data.strength(noise), data.noiseless(), vector);
                leak(data, noise, self.leaks[point], vector);
            }
        }
    }

    /// One noise vector of a point that is not in the training set. After the coordinates that training can reach, it
    /// has one more, for all the rest of its length.
    pub fn fresh_noise(&self, point: usize, noise: usize) -> Vec<f32> {
        let (data, width) = (&self.setup.data, self.width());
        let (mut stream, sigma) = (self.seed.stream(Stream::FreshNoise, point << 8 | noise), data.strength(noise));
        let mut vector = vec![0.0; width + 1];
        leak(data, noise, stream.random(), &mut vector);
        vector[data.noiseless()..width].fill_with(|| sigma as f32 * normal(&mut stream));
        if let Ok(squares) = ChiSquared::new(data.d - width as f64) {
            vector[width] = (sigma * f64::sqrt(stream.sample(squares))) as f32;
        }
        vector
    }

    fn filters(&self) -> usize {
        2 * self.setup.network.m
    }

    fn unnamed(&self) -> f64 {
        self.setup.data.d - self.setup.data.named() as f64
    }

    /// The random vector with this index, which is zero in its first `skipped` coordinates.
    fn gaussian(&self, index: usize, sigma: f64, skipped: usize, vector: &mut [f32]) {
        let (mut coordinates, named) = (self.seed.stream(Stream::Coordinates, index), self.setup.data.named());
        vector[skipped..named].fill_with(|| sigma as f32 * normal(&mut coordinates));
        bartlett_row(self.seed, index, self.unnamed(), sigma, &mut vector[named..]);
    }
}

/// Puts a trace of one label's first feature into dominant noise.
fn leak(data: &Data, noise: usize, is_positive: bool, vector: &mut [f32]) {
    if let (DataModel::FeatureNoise { alpha, .. }, 0) = (&data.model, noise) {
        vector[data.feature_patch(if is_positive { 1.0 } else { -1.0 }, 0)] = *alpha as f32;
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
