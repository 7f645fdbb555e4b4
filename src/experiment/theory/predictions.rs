//! The closed-form quantities in the theorems and their assumptions.

use crate::experiment::method::Method;
use crate::synthetic::{Data, DataModel};

/// The papers leave their constants open. This project reads "far less" as less by this factor, and "about" as
/// within it.
pub const FAR: f64 = 2.0;

/// Oh and Yun's three classes of feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    /// The most frequent.
    Common,
    /// Neither of the others.
    Rare,
    /// The least frequent, where some feature lies between it and the most frequent.
    ExtremelyRare,
}

impl Rarity {
    /// The class of one of these frequencies. It goes by rank, so that other settings can break the assumptions.
    pub fn of(frequencies: &[f64], kind: usize) -> Self {
        let (own, most) = (frequencies[kind], frequencies.iter().copied().fold(0.0, f64::max));
        if own == most {
            Self::Common
        } else if frequencies.iter().all(|&other| own <= other)
            && frequencies.iter().any(|&other| own < other && other < most)
        {
            Self::ExtremelyRare
        } else {
            Self::Rare
        }
    }

    /// The feature among `others` that has this one's class, and its place within that class.
    pub fn counterpart(frequencies: &[f64], kind: usize, others: &[f64]) -> Option<usize> {
        let class = Self::of(frequencies, kind);
        let place = (0..kind).filter(|&earlier| Self::of(frequencies, earlier) == class).count();
        (0..others.len()).filter(|&other| Self::of(others, other) == class).nth(place)
    }

    /// The name of one feature, numbered if another shares its class.
    pub fn name(frequencies: &[f64], kind: usize) -> String {
        let class = Self::of(frequencies, kind);
        let name = match class {
            Self::Common => "Common",
            Self::Rare => "Rare",
            Self::ExtremelyRare => "Extremely rare",
        };
        let alike = (0..frequencies.len()).filter(|&other| Self::of(frequencies, other) == class).count();
        if alike > 1 { format!("{name} #{}", kind + 1) } else { name.into() }
    }
}

/// Whether Oh and Yun's Theorems 3.1 to 3.3 have a method learn a feature, if they are about that method.
pub(super) fn is_learned(frequencies: &[f64], feature: usize, method: Method) -> Option<bool> {
    let rarest_learned = match method {
        Method::Erm => Rarity::Common,
        Method::Cutout => Rarity::Rare,
        Method::CutMix => Rarity::ExtremelyRare,
        _ => return None,
    };
    Some(Rarity::of(frequencies, feature) <= rarest_learned)
}

/// The test error of those theorems: half the frequency of the features that are not learned.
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
