//! Which model the parameters ask for.

use super::synthetic::Synthetic;
use super::trainable::{Recipe, Shared, Trainable, Training};
use crate::common::Metric;
use crate::experiment::params::{DataKind, Values};

/// A model, with the parameters that are its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    /// The papers' two-layer network, on either's data.
    Synthetic(Synthetic),
}

impl Model {
    /// The model that these values describe.
    pub(crate) fn new(values: &Values) -> Self {
        match values.data {
            DataKind::FeatureNoise => Self::Synthetic(Synthetic::feature_noise(values)),
            DataKind::SignalNoise => Self::Synthetic(Synthetic::signal_noise(values)),
        }
    }

    /// Its rules, costs and metrics.
    pub fn trainable(&self) -> &dyn Trainable {
        match self {
            Self::Synthetic(model) => model,
        }
    }

    /// A network at its initial weights.
    pub fn start(&self, recipe: Recipe, shared: &mut Shared) -> Box<dyn Training> {
        match self {
            Self::Synthetic(model) => model.start(recipe, shared),
        }
    }

    /// The metrics that links and exports name.
    pub fn public_metrics(&self) -> Vec<Metric> {
        self.trainable().metrics().into_iter().filter(|metric| !Metric::PROBES.contains(metric)).collect()
    }
}
