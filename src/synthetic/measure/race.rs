//! Measures the race among a point's patches to fit its label (Oh and Yun, Section 4.1).
//!
//! The gradient of a point's loss ℓ(y·f) is proportional to its *slope* −ℓ′(y·f), which falls from ½ towards zero as the
//! point is fitted. A patch whose output has not risen by then is hardly learned afterwards. Chen et al.'s proof needs
//! the slopes to stay balanced instead: their equation 9 bounds the ratio of any two.

use serde::{Deserialize, Serialize};

use crate::synthetic::data::distribution::{Data, DataModel};
use crate::synthetic::data::layout::PointLayout;

/// Points that run the same race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PointKind {
    /// Those that have the feature with this index, in Oh and Yun's data.
    WithFeature(usize),
    /// Those whose label is right, in Chen et al.'s.
    RightLabel,
    /// Those whose label is flipped.
    WrongLabel,
}

/// How the race stands at one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    /// For each of [`PointKind::all`].
    pub standings: Vec<Standing>,
    /// The largest slope of any point over the smallest. There is none without slopes, or if one is zero.
    pub slope_ratio: Option<f32>,
}

/// Means over the points of one kind, with z a patch's output and y its point's label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Of the slope. There is none under CutMix and Mixup, where a point has no loss of its own.
    pub slope: Option<f32>,
    /// Of y·z on the feature or the signal.
    pub feature: f32,
    /// Of y·z on the first noise vector.
    pub dominant_noise: f32,
    /// Of y·z on any other noise vectors, and zero without those.
    pub background_noise: f32,
}

impl PointKind {
    fn of(data: &Data, layout: &PointLayout, point: usize) -> Self {
        match data.model {
            DataModel::FeatureNoise { .. } => Self::WithFeature(layout.feature_index(data, point)),
            DataModel::SignalNoise { .. } if layout.is_flipped(data, point) => Self::WrongLabel,
            DataModel::SignalNoise { .. } => Self::RightLabel,
        }
    }

    /// The kinds that a training set has, in order, each with its points.
    pub fn all(data: &Data, layout: &PointLayout) -> Vec<(Self, Vec<usize>)> {
        let mut kinds: Vec<(Self, Vec<usize>)> = Vec::new();
        for point in 0..data.n {
            let kind = Self::of(data, layout, point);
            match kinds.binary_search_by_key(&kind, |&(known, _)| known) {
                Ok(index) => kinds[index].1.push(point),
                Err(index) => kinds.insert(index, (kind, vec![point])),
            }
        }
        kinds
    }
}

impl Race {
    /// From each distinct patch's output, and each point's slope if the objective gives it one.
    #[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
    pub(super) fn new(data: &Data, layout: &PointLayout, outputs: &[f32], slopes: Option<&[f32]>) -> Self {
        let mut standings = Vec::new();
        for (_, points) in PointKind::all(data, layout) {
            let weight = 1.0 / points.len() as f32;
            let slope = slopes.map(|slopes| points.iter().map(|&point| weight * slopes[point]).sum());
            let mut mean = Standing { slope, ..Standing::default() };
            for point in points {
                let signed_weight = weight * layout.labels[point];
                let noise = &outputs[data.noise_patches(point)];
                mean.feature += signed_weight * outputs[layout.feature_of(point)];
                mean.dominant_noise += signed_weight * noise[0];
                for background in &noise[1..] {
                    mean.background_noise += signed_weight * background / (noise.len() - 1) as f32;
                }
            }
            standings.push(mean);
        }

        let slopes = slopes.unwrap_or_default().iter().copied();
        let largest = slopes.clone().fold(f32::NAN, f32::max);
        let smallest = slopes.fold(f32::NAN, f32::min);
        Self { standings, slope_ratio: Some(largest / smallest).filter(|ratio| ratio.is_finite()) }
    }
}
