//! All that plans, workers, results and exports know of what they train.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::common::{Diverged, Metric, OptimiserSettings, RunSeed};
use crate::experiment::method::Objective;
use crate::experiment::params::Refusal;
use crate::photos::{Dataset, PhotoSetup, PhotoSnapshot};
use crate::synthetic::{DrawCache, SyntheticSnapshot};

/// A data set with a network's shape.
pub trait Trainable {
    /// Checks the rules between its own parameters. Each is monotonic in every one of them above 0, which sweeps rely on.
    fn check(&self) -> Result<(), Refusal>;
    /// What one run needs.
    fn memory(&self) -> Memory;
    /// The multiplications in one step, roughly.
    fn step_cost(&self, objective: Objective) -> usize;
    /// What [`Training::measure`] gives, in order.
    fn metrics(&self) -> Vec<Metric>;
    /// The steps at which the curves of a run this long are measured, in any order.
    fn recorded_steps(&self, last: u32) -> Vec<u32>;
    /// A network at its initial weights. It stays out of the vtable, so that the page is built without the training.
    fn start(&self, recipe: Recipe, shared: &mut Shared) -> Box<dyn Training>
    where
        Self: Sized;
}

/// One network in training. Neither a measurement nor a snapshot changes its course.
pub trait Training {
    /// Makes one update, unless the present weights have diverged.
    fn step(&mut self) -> Result<(), Diverged>;
    /// Each metric's value; NaN for one that does not apply, or that is not wanted until training `has_ended`.
    fn measure(&mut self, has_ended: bool) -> Result<Vec<f32>, Diverged>;
    /// Takes a snapshot for the figures. It must directly follow [`Self::measure`].
    fn take_snapshot(&mut self) -> Result<(), Diverged>;
    /// The snapshots taken since the last call, which can be cheaper to finish together.
    fn drain_snapshots(&mut self) -> Vec<Snapshot>;
}

/// How one network is trained.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// What it minimises.
    pub objective: Objective,
    /// Mixup's weight on the first point.
    pub blend: f64,
    /// How it moves.
    pub optimiser: OptimiserSettings,
    /// Points in each update.
    pub batch: usize,
    /// The source of its draws.
    pub seed: RunSeed,
}

/// An estimate of one run's memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory {
    /// How much.
    pub megabytes: f64,
    /// The keys that most of it grows with.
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

/// What a worker keeps from one network for the next. It never changes a result.
#[derive(Default)]
pub struct Shared {
    pub(super) synthetic: DrawCache,
    pub(super) photos: Option<((PhotoSetup, RunSeed), Rc<Dataset>)>,
}
