//! One cell's checked settings.

use std::ops::Range;

use crate::common::{self, RunSeed};
use crate::experiment::method::{Method, Optimiser};
use crate::experiment::models::{Memory, Model, Recipe};
use crate::experiment::params::{Key, Refusal, Values};

/// The most that one run may need, in megabytes.
const MEMORY_LIMIT: f64 = 1000.0;

/// What one cell trains, with every `/d` worked out. They come from a [`Plan`](super::Plan), so they keep every rule.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The data and the network.
    pub model: Model,
    /// Training points.
    pub points: usize,
    /// Points in each update, which are at most all of them.
    pub batch: usize,
    /// The step size.
    pub eta: f64,
    /// The share of a step that carries over.
    pub momentum: f64,
    /// The pull towards zero.
    pub decay: f64,
    /// Mixup's weight on the first point.
    pub blend: f64,
    /// Updates.
    pub steps: u32,
    /// The radius of SAM's ascent, for the methods that take one.
    pub tau: f64,
    /// The steps at which they do.
    pub sam_steps: Range<u32>,
    /// Repeats.
    pub runs: u32,
    seed: u64,
}

impl Settings {
    pub(in crate::experiment) fn new(values: &Values) -> Self {
        Self {
            model: Model::new(values),
            points: values.n as usize,
            batch: values.batch.map_or(values.n, |batch| batch.min(values.n)) as usize,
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
        match self.model.trainable().memory() {
            Memory { megabytes, keys } if megabytes > MEMORY_LIMIT => {
                Err(Refusal::TooMuchMemory { needed: megabytes, limit: MEMORY_LIMIT, keys })
            }
            _ => Ok(()),
        }
    }

    /// The seed of one of the runs.
    pub fn seed(&self, run: u32) -> RunSeed {
        RunSeed { seed: self.seed, run }
    }

    /// How one method trains in one run.
    pub fn recipe(&self, method: Method, run: u32) -> Recipe {
        let tau = match method.optimiser() {
            Optimiser::Descent => 0.0,
            Optimiser::Sam => self.tau,
        };
        let [eta, momentum, decay, tau] = [self.eta, self.momentum, self.decay, tau].map(|value| value as f32);
        let optimiser = common::OptimiserSettings { eta, momentum, decay, tau, sam_steps: self.sam_steps.clone() };
        Recipe { objective: method.objective(), blend: self.blend, optimiser, batch: self.batch, seed: self.seed(run) }
    }
}
