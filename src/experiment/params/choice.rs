//! The parameters that choose among a few names.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

/// What is trained on.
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

/// The synthetic network's second layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum OutputScale {
    /// 1.
    Sum,
    /// 1/P.
    PatchMean,
    /// 1/m.
    FilterMean,
}
