//! One cell's settings: the parameters' values in the form that training takes, and the rules that every model shares.
//!
//! A *cell* is one point of a sweep's grid of settings. A *rule* is a constraint that a parameter's own limits cannot
//! express, such as a bound on memory. Breaking one gives a [`Refusal`].

use std::ops::Range;

use crate::common::{OptimiserSettings, RunSeed};
use crate::experiment::method::{Method, Optimiser};
use crate::experiment::models::{Memory, Model, Recipe};
use crate::experiment::params::{Key, Refusal, Values};

/// The most memory that training one network may need. A browser may refuse a worker much more.
const MAX_MEGABYTES: f64 = 1000.0;

/// What one cell trains, with values such as `1/d` worked out. Those from a [`Plan`](super::Plan) keep every rule.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The data and the network.
    pub model: Model,
    /// The size n of the training set.
    pub points: usize,
    /// The batch size B, which is at most n.
    pub batch: usize,
    /// The learning rate η.
    pub eta: f64,
    /// The momentum, as in PyTorch's SGD.
    pub momentum: f64,
    /// The weight decay, likewise.
    pub decay: f64,
    /// Mixup's weight λ on the first point.
    pub blend: f64,
    /// The number T of updates.
    pub steps: u32,
    /// The radius τ of SAM's ascent, for the methods that use SAM.
    pub tau: f64,
    /// The steps at which they do. At the others they take plain descent steps.
    pub sam_steps: Range<u32>,
    /// The number of independent repeats.
    pub runs: u32,
    seed: u64,
}

impl Settings {
    /// The settings of these values, not yet checked.
    pub(in crate::experiment) fn new(values: &Values) -> Self {
        Self {
            model: Model::new(values),
            points: values.n as usize,
            batch: values.batch_size(),
            eta: values.eta.at(values.d),
            momentum: values.momentum,
            decay: values.decay,
            blend: values.blend,
            steps: values.steps,
            tau: values.tau.at(values.d),
            sam_steps: values.sam_from..values.sam_until.unwrap_or(u32::MAX),
            runs: values.runs,
            seed: values.seed,
        }
    }

    /// Checks the rules between parameters.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        self.model.trainable().check()?;
        Refusal::unless_representable(Key::Eta.id(), self.eta)?;
        let Memory { megabytes, keys } = self.model.trainable().memory();
        if megabytes > MAX_MEGABYTES {
            return Err(Refusal::TooMuchMemory { needed: megabytes, limit: MAX_MEGABYTES, keys });
        }
        Ok(())
    }

    /// The seed of one of the runs.
    pub fn seed(&self, run: u32) -> RunSeed {
        RunSeed { seed: self.seed, run }
    }

    /// How one method trains in one run.
    pub fn recipe(&self, method: Method, run: u32) -> Recipe {
        // Plain descent is SAM with a radius of 0.
        let tau = match method.optimiser() {
            Optimiser::Descent => 0.0,
            Optimiser::Sam => self.tau,
        };
        let optimiser = OptimiserSettings {
            eta: self.eta as f32,
            momentum: self.momentum as f32,
            decay: self.decay as f32,
            tau: tau as f32,
            sam_steps: self.sam_steps.clone(),
        };
        Recipe { objective: method.objective(), blend: self.blend, optimiser, batch: self.batch, seed: self.seed(run) }
    }
}
