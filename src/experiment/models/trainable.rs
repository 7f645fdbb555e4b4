//! The interface between a model and all that runs it. Plans, workers, results and exports know a model only by these.
//!
//! A [`Trainable`] is a model's settings: it checks them, estimates their cost, and starts a [`Training`], which is one
//! network that can be stepped and measured.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::common::{Diverged, Metric, OptimiserSettings, Probes, RunSeed};
use crate::experiment::method::Objective;
use crate::experiment::params::Refusal;
use crate::photos::{Dataset, PhotoSetup, PhotoSnapshot};
use crate::synthetic::{DrawCache, SyntheticSnapshot};

/// A data distribution and a network's architecture, from which any number of networks can be trained.
pub trait Trainable {
    /// Checks the rules between its own parameters.
    ///
    /// Each rule must be monotonic in every parameter above 0, because a sweep checks only the cells on its edges.
    fn check(&self) -> Result<(), Refusal>;
    /// The memory that training one network needs.
    fn memory(&self) -> Memory;
    /// The multiplications in one step, roughly.
    fn step_cost(&self, objective: Objective) -> usize;
    /// The metrics whose values [`Training::measure`] gives, in order.
    fn metrics(&self) -> Vec<Metric>;
    /// The steps at which curves are measured in a run that ends at step `last`. They may repeat, in any order.
    fn recorded_steps(&self, last: u32) -> Vec<u32>;
    /// A network at its initial weights.
    ///
    /// `Self: Sized` keeps this out of the vtable. Otherwise the page, which never trains, would link in all the training.
    fn start(&self, recipe: Recipe, cache: &mut TrainingCache) -> Box<dyn Training>
    where
        Self: Sized;
}

/// One network in training. Neither a measurement nor a snapshot changes its course.
pub trait Training {
    /// Makes one update, unless the present weights have diverged.
    fn step(&mut self) -> Result<(), Diverged>;
    /// Each metric's value; NaN for one that does not apply, or that is a probe and is not asked for.
    fn measure(&mut self, probes: Probes) -> Result<Vec<f32>, Diverged>;
    /// Takes a snapshot for the figures. It must directly follow [`Self::measure`].
    fn take_snapshot(&mut self) -> Result<(), Diverged>;
    /// The snapshots taken since the last call, which can be cheaper to finish together.
    fn drain_snapshots(&mut self) -> Vec<Snapshot>;
}

/// How one network is trained.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// The loss that it minimises.
    pub objective: Objective,
    /// Mixup's weight on the first point.
    pub blend: f64,
    /// The optimiser's settings.
    pub optimiser: OptimiserSettings,
    /// Points in each update.
    pub batch: usize,
    /// The seed of its data, initial weights and batches.
    pub seed: RunSeed,
}

/// An estimate of one run's memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory {
    /// The estimate.
    pub megabytes: f64,
    /// The parameters that most of it grows with, which a refusal tells the reader to lower.
    pub keys: &'static [&'static str],
}

/// What the figures show of one network at one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Snapshot {
    /// The papers' network.
    Synthetic(SyntheticSnapshot),
    /// The network on photographs.
    Photos(PhotoSnapshot),
}

impl Snapshot {
    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        postcard::serialize_with_flavor(self, postcard::ser_flavors::Size::default()).unwrap_or_default()
    }
}

/// The data that a worker last drew, which the next method of the same run reuses. It never changes a result.
#[derive(Default)]
pub struct TrainingCache {
    pub(super) synthetic: DrawCache,
    pub(super) photos: Option<CachedDataset>,
}

/// Photographs, with the settings and the seed that they were drawn for.
pub(super) struct CachedDataset {
    pub setup: PhotoSetup,
    pub seed: RunSeed,
    pub dataset: Rc<Dataset>,
}
