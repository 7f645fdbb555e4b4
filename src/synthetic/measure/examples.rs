//! Chooses the training points of the synthetic data that the figures show one by one.
//!
//! The examples are points on which the network is likely to memorise noise. The choice depends only on the data, never
//! on how training went, so that the examples are not cherry-picked and are the same for every method.

use crate::synthetic::data::distribution::{Data, DataModel};
use crate::synthetic::data::layout::PointLayout;

/// The most examples that a reader can step through.
pub const MAX_EXAMPLES: usize = 10;

/// The points that a feature alone is least likely to fit: those with a flipped label in Chen et al.'s data, or those
/// with the most frequent of the rare features in Oh and Yun's. Falls back to all the points if the training set has no
/// such point.
///
/// The rarest feature would show less: it has the fewest points, and in theory Cutout fails on it just as ERM does,
/// whereas Cutout learns a moderately rare one.
fn hard_points(data: &Data, layout: &PointLayout) -> Vec<usize> {
    let hard: Vec<usize> = match data.model {
        DataModel::SignalNoise { .. } => (0..data.n).filter(|&point| layout.is_flipped(data, point)).collect(),
        DataModel::FeatureNoise { .. } => {
            let feature = most_frequent_rare_feature(data, layout);
            (0..data.n).filter(|&point| Some(layout.feature_index(data, point)) == feature).collect()
        }
    };
    if hard.is_empty() { (0..data.n).collect() } else { hard }
}

/// The index of the most frequent rare feature that occurs in the training set, if any does. A feature is *rare* if its
/// probability is below the highest. A tie goes to the feature that occurs first.
fn most_frequent_rare_feature(data: &Data, layout: &PointLayout) -> Option<usize> {
    let frequencies = data.frequencies();
    let highest = frequencies.iter().copied().fold(0.0, f64::max);
    (0..data.n)
        .map(|point| layout.feature_index(data, point))
        .filter(|&feature| frequencies[feature] < highest)
        .reduce(|best, feature| if frequencies[feature] > frequencies[best] { feature } else { best })
}

/// Sorts the `hard_points` by label, +1 first and otherwise in sampling order, and then takes the first `MAX_EXAMPLES`.
/// So points labelled −1 appear only if too few are labelled +1.
pub fn example_points(data: &Data, layout: &PointLayout) -> Vec<usize> {
    let (positive, negative): (Vec<_>, Vec<_>) =
        hard_points(data, layout).into_iter().partition(|&point| layout.labels[point] > 0.0);
    positive.into_iter().chain(negative).take(MAX_EXAMPLES).collect()
}
