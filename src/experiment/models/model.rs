//! The choice of a model: which data and network the parameter `data` asks for, with the parameters of that model.

use super::photos::Photos;
use super::synthetic::Synthetic;
use super::trainable::{Recipe, Trainable, Training, TrainingCache};
use crate::common::Metric;
use crate::experiment::params::{DataKind, Values};

/// A model, with the parameters that are its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    /// The papers' two-layer network, on either's data.
    Synthetic(Synthetic),
    /// A small convolutional network on photographs.
    Photos(Photos),
}

impl Model {
    /// The model that these values describe.
    pub(crate) fn new(values: &Values) -> Self {
        match values.data {
            DataKind::FeatureNoise => Self::Synthetic(Synthetic::feature_noise(values)),
            DataKind::SignalNoise => Self::Synthetic(Synthetic::signal_noise(values)),
            DataKind::Photos => Self::Photos(Photos::new(values)),
        }
    }

    /// The model, if it is the synthetic one.
    pub fn synthetic(&self) -> Option<&Synthetic> {
        match self {
            Self::Synthetic(model) => Some(model),
            Self::Photos(_) => None,
        }
    }

    /// Its rules, costs and metrics.
    pub fn trainable(&self) -> &dyn Trainable {
        match self {
            Self::Synthetic(model) => model,
            Self::Photos(model) => model,
        }
    }

    /// A network at its initial weights.
    pub fn start(&self, recipe: Recipe, cache: &mut TrainingCache) -> Box<dyn Training> {
        match self {
            Self::Synthetic(model) => model.start(recipe, cache),
            Self::Photos(model) => model.start(recipe, cache),
        }
    }

    /// The metrics that links and exports name, which leaves out those that only serve the papers' claims.
    pub fn public_metrics(&self) -> Vec<Metric> {
        let mut metrics = self.trainable().metrics();
        metrics.retain(|metric| !Metric::PROBES.contains(metric));
        metrics
    }
}
