//! The training points that are shown one by one.

use crate::synthetic::data::distribution::{Data, DataModel};
use crate::synthetic::data::layout::Layout;

/// The most points that a reader can step through.
pub const MOST_EXHIBITS: usize = 10;

/// The points that a feature alone is least likely to fit: those with a wrong label, or with the
/// second most frequent of the features that the training set has. Without any, all the points.
pub fn hard_points(data: &Data, layout: &Layout) -> Vec<usize> {
    let all = 0..data.n;
    let hard = match &data.model {
        DataModel::SignalNoise { .. } => Vec::from_iter(all.clone().filter(|&point| layout.is_flipped(data, point))),
        DataModel::FeatureNoise { frequencies, .. } => {
            let (kind_of, most) =
                (|point| layout.kind_of(data, point), frequencies.iter().copied().fold(0.0, f64::max));
            let rarer = all.clone().map(kind_of).filter(|&kind| frequencies[kind] < most);
            let chosen = rarer.reduce(|best, kind| if frequencies[kind] > frequencies[best] { kind } else { best });
            Vec::from_iter(all.clone().filter(|&point| Some(kind_of(point)) == chosen))
        }
    };
    if hard.is_empty() { all.collect() } else { hard }
}

/// The first few of [`hard_points`] in the order drawn, those labelled +1 before the others. Training has no say in it.
pub fn exhibits(data: &Data, layout: &Layout) -> Vec<usize> {
    let (positive, negative): (Vec<_>, Vec<_>) =
        hard_points(data, layout).into_iter().partition(|&point| layout.labels[point] > 0.0);
    positive.into_iter().chain(negative).take(MOST_EXHIBITS).collect()
}
