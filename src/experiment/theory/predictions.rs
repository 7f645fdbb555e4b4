//! The classes of feature in Oh and Yun, "Provable Benefit of Cutout and CutMix for Feature Learning" (2024), which of
//! them each method learns, and the test error that follows.
//!
//! By its Theorems 3.1 to 3.3, a network is right on the features that it has learned, and at chance on the others. So
//! its test error is ½·Σ ρ_k, over the features k that it has not learned, where ρ_k is the feature's frequency.

use crate::experiment::method::Method;
use crate::synthetic::{Data, DataModel};

/// The papers leave their constants open. This project reads "far less" as less by this factor, and "about" as
/// within it.
pub const FAR: f64 = 2.0;

/// Oh and Yun's three classes of feature. They go by frequency, and have nothing to do with the labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    /// The most frequent.
    Common,
    /// Neither common nor extremely rare.
    Rare,
    /// The least frequent, where some feature lies between it and the most frequent.
    ExtremelyRare,
}

impl Rarity {
    /// The class of the feature with this index. The paper defines the classes by their speeds against the noise. Here
    /// they go by rank, so that a feature keeps its name at settings that break those assumptions.
    pub fn of(frequencies: &[f64], feature: usize) -> Self {
        let own = frequencies[feature];
        let greatest = frequencies.iter().copied().fold(0.0, f64::max);
        if own == greatest {
            return Self::Common;
        }
        let is_least = frequencies.iter().all(|&other| own <= other);
        let has_one_between = frequencies.iter().any(|&other| own < other && other < greatest);
        if is_least && has_one_between { Self::ExtremelyRare } else { Self::Rare }
    }

    /// The feature among `others` that has the same class as this one, and the same place within that class. The
    /// extremely rare feature 0 of `[0.05, 0.15, 0.8]` has the counterpart 2 in `[0.8, 0.15, 0.05]`.
    pub fn counterpart(frequencies: &[f64], feature: usize, others: &[f64]) -> Option<usize> {
        let class = Self::of(frequencies, feature);
        let place = (0..feature).filter(|&earlier| Self::of(frequencies, earlier) == class).count();
        (0..others.len()).filter(|&other| Self::of(others, other) == class).nth(place)
    }

    /// The name of one feature, numbered if another shares its class.
    pub fn name(frequencies: &[f64], feature: usize) -> String {
        let class = Self::of(frequencies, feature);
        let name = match class {
            Self::Common => "Common",
            Self::Rare => "Rare",
            Self::ExtremelyRare => "Extremely rare",
        };
        let alike = (0..frequencies.len()).filter(|&other| Self::of(frequencies, other) == class).count();
        if alike > 1 { format!("{name} #{}", feature + 1) } else { name.into() }
    }
}

/// Whether Theorems 3.1 to 3.3 predict that a method learns a feature, or `None` if they do not cover that method.
pub(super) fn is_learned(frequencies: &[f64], feature: usize, method: Method) -> Option<bool> {
    let rarest_learned = match method {
        Method::Erm => Rarity::Common,
        Method::Cutout => Rarity::Rare,
        Method::CutMix => Rarity::ExtremelyRare,
        _ => return None,
    };
    Some(Rarity::of(frequencies, feature) <= rarest_learned)
}

/// The test error that Theorems 3.1 to 3.3 predict: half the total frequency of the features that are not learned. It
/// is `None` for other data or methods than theirs.
pub fn predicted_error(data: &Data, method: Method) -> Option<f64> {
    let DataModel::FeatureNoise { frequencies, .. } = &data.model else { return None };
    let mut error = 0.0;
    for (feature, frequency) in frequencies.iter().enumerate() {
        if !is_learned(frequencies, feature, method)? {
            error += frequency / 2.0;
        }
    }
    Some(error)
}

/// The learning speed of a feature of unit length: the number of the `n` training points that are expected to have
/// it. Each label has its own features, and half of the points.
pub(super) fn feature_speed(n: f64, frequency: f64) -> f64 {
    n * frequency / 2.0
}
