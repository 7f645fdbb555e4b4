//! The discrete part of a training set: labels, features and places.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::distribution::Data;
use crate::common::random::{RunSeed, Stream};

/// Which distinct patch stands in each place of each training point.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Patches in a point.
    pub places: usize,
    /// The observed labels, ±1.
    pub labels: Vec<f32>,
    /// Indices of distinct patches, point by point.
    pub slots: Vec<usize>,
}

impl Layout {
    /// Draws a training set's labels, features and places.
    pub fn sample(data: &Data, seed: RunSeed) -> Self {
        let [mut truths, mut flips, mut features, mut places] =
            [Stream::Labels, Stream::Flips, Stream::Features, Stream::Places].map(|stream| seed.stream(stream, 0));
        let mut layout = Self { places: data.patches, labels: Vec::new(), slots: Vec::new() };
        for point in 0..data.n {
            let truth = if truths.random() { 1.0 } else { -1.0 };
            layout.labels.push(if flips.random::<f64>() < data.flip() { -truth } else { truth });
            layout.slots.push(data.feature_patch(truth, quantile(data.frequencies(), features.random())));
            layout.slots.extend((0..data.patches - 1).map(|noise| data.noise_patch(point, noise % data.noises())));
            layout.slots[point * data.patches..].shuffle(&mut places);
        }
        layout
    }

    /// One point's patches, in their places.
    pub fn point(&self, point: usize) -> &[usize] {
        &self.slots[point * self.places..][..self.places]
    }

    /// The patch that is a point's feature or signal.
    pub fn feature_of(&self, point: usize) -> usize {
        self.point(point).iter().copied().min().unwrap_or_default()
    }

    /// Where that stands.
    pub fn place_of_feature(&self, point: usize) -> usize {
        self.point(point).iter().position(|&patch| patch == self.feature_of(point)).unwrap_or_default()
    }

    /// Which of its label's features a point holds.
    pub fn kind_of(&self, data: &Data, point: usize) -> usize {
        self.feature_of(point) % data.kinds()
    }

    /// Whether a point's label is not the one that its feature or signal belongs to.
    pub fn is_flipped(&self, data: &Data, point: usize) -> bool {
        (self.feature_of(point) < data.kinds()) != (self.labels[point] > 0.0)
    }

    /// The share of points labelled +1.
    pub fn positive_share(&self) -> f64 {
        self.labels.iter().filter(|&&label| label > 0.0).count() as f64 / self.labels.len() as f64
    }
}

/// Inverts the distribution function, so that a small change of frequencies changes few points.
fn quantile(frequencies: &[f64], uniform: f64) -> usize {
    let ends = frequencies.iter().scan(0.0, |sum, frequency| {
        *sum += frequency;
        Some(*sum)
    });
    let last_possible = frequencies.iter().rposition(|&frequency| frequency > 0.0).unwrap_or_default();
    ends.take_while(|&end| end <= uniform).count().min(last_possible)
}
