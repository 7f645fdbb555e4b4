//! The types of the parameters that choose among a few names. URLs write a name in kebab case, as `feature-noise`.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::text::named;

/// The data model: the dataset to train on. Each has a file in `experiment/params/data_models/`, and one in
/// `content/data_models/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum DataKind {
    /// Oh and Yun's features of unequal frequency.
    FeatureNoise,
    /// Chen et al.'s single signal.
    SignalNoise,
    /// Fashion-MNIST.
    Photos,
}

impl DataKind {
    /// The data model that a typed text names, whatever its case and punctuation.
    pub fn named(text: &str) -> Option<Self> {
        named(Self::VARIANTS, |name| name, text)?.parse().ok()
    }
}

/// The fixed weight c of the synthetic network's second layer, which multiplies the sum of all activations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum OutputScale {
    /// c = 1.
    Sum,
    /// c = 1/P, for P patches.
    PatchMean,
    /// c = 1/m, for m filters of each label.
    FilterMean,
}
