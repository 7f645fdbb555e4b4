//! The discrete part of a training set: each point's label, its feature, and the order of its patches.
//!
//! A point has P *places*, each of which holds a patch. A patch appears here only as its index among the training set's
//! distinct patches, in which the features of the label +1 come first, then those of −1, and then all the noise (see
//! [`Data`]). Training needs no more than that, since it works on the inner products of the distinct patches.
//!
//! What Oh and Yun call a *feature*, Chen et al. call the *signal*.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::distribution::Data;
use crate::common::random::{RunSeed, Stream};

/// Which distinct patch stands in each place of each training point.
#[derive(Clone, Debug, PartialEq)]
pub struct PointLayout {
    /// The number of places in a point, P.
    pub places: usize,
    /// The observed labels, ±1.
    pub labels: Vec<f32>,
    /// The index of the distinct patch in each place, point after point.
    pub patch_indices: Vec<usize>,
}

impl PointLayout {
    /// Draws a training set's labels, features and places.
    pub fn sample(data: &Data, seed: RunSeed) -> Self {
        // With a stream for each choice, changing one setting leaves the other draws as they were.
        let mut label_stream = seed.stream(Stream::Labels, 0);
        let mut flip_stream = seed.stream(Stream::Flips, 0);
        let mut feature_stream = seed.stream(Stream::Features, 0);
        let mut place_stream = seed.stream(Stream::Places, 0);

        let mut labels = Vec::new();
        let mut patch_indices = Vec::new();
        for point in 0..data.n {
            let true_label = if label_stream.random() { 1.0 } else { -1.0 };
            let is_flipped = flip_stream.random::<f64>() < data.flip();
            labels.push(if is_flipped { -true_label } else { true_label });

            let feature = inverse_cdf(data.frequencies(), feature_stream.random());
            patch_indices.push(data.feature_patch(true_label, feature));
            for noise_place in 0..data.patches - 1 {
                // Oh and Yun have a noise vector for each place. Chen et al. repeat one in all of them.
                let noise = noise_place % data.noises_per_point();
                patch_indices.push(data.noise_patch(point, noise));
            }
            patch_indices[point * data.patches..].shuffle(&mut place_stream);
        }
        Self { places: data.patches, labels, patch_indices }
    }

    /// One point's patches, in their places.
    pub fn point(&self, point: usize) -> &[usize] {
        &self.patch_indices[point * self.places..][..self.places]
    }

    /// The distinct patch that is a point's feature or signal. It has a lower index than any noise.
    pub fn feature_of(&self, point: usize) -> usize {
        self.point(point).iter().copied().min().unwrap_or_default()
    }

    /// The place that holds a point's feature or signal.
    pub fn place_of_feature(&self, point: usize) -> usize {
        let feature = self.feature_of(point);
        self.point(point).iter().position(|&patch| patch == feature).unwrap_or_default()
    }

    /// Which of its true label's features a point holds, from 0.
    pub fn feature_index(&self, data: &Data, point: usize) -> usize {
        self.feature_of(point) % data.features_per_label()
    }

    /// Whether a point's observed label is not the one that its feature or signal belongs to.
    pub fn is_flipped(&self, data: &Data, point: usize) -> bool {
        let is_truly_positive = self.feature_of(point) < data.features_per_label();
        is_truly_positive != (self.labels[point] > 0.0)
    }

    /// The fraction of the points that are labelled +1.
    pub fn positive_fraction(&self) -> f64 {
        let positives = self.labels.iter().filter(|&&label| label > 0.0).count();
        positives as f64 / self.labels.len() as f64
    }
}

/// The feature that a uniform draw from 0 to 1 selects. Sampled in this way, few points change their feature when the
/// frequencies change a little.
fn inverse_cdf(frequencies: &[f64], uniform: f64) -> usize {
    let mut cumulative = 0.0;
    for (feature, frequency) in frequencies.iter().enumerate() {
        cumulative += frequency;
        if uniform < cumulative {
            return feature;
        }
    }
    // Rounding has left the sum just short of 1.
    frequencies.iter().rposition(|&frequency| frequency > 0.0).unwrap_or_default()
}
