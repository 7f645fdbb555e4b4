//! All that plans, workers, results and exports know of what they train.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::common::{Diverged, Metric, RunSeed};
use crate::experiment::method::Objective;
use crate::experiment::params::Refusal;
use crate::synthetic::{Draws, Interior};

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
    /// A network at its initial weights. It stays out of the vtable, so that the page is built without the training.
    fn start(&self, recipe: Recipe, shared: &mut Shared) -> Box<dyn Training>
    where
        Self: Sized;
}

/// One network in training. Neither measuring it nor looking inside changes its course.
pub trait Training {
    /// Makes one update, unless the present weights have diverged.
    fn step(&mut self) -> Result<(), Diverged>;
    /// Each metric's value; NaN for one that does not apply, or that is not wanted until training `has_ended`.
    fn measure(&mut self, has_ended: bool) -> Result<Vec<f32>, Diverged>;
    /// Notes what the figures of its inside are drawn from.
    fn look_inside(&mut self) -> Result<(), Diverged>;
    /// What was noted since the last call, which can be cheaper to finish together.
    fn take_insides(&mut self) -> Vec<Inside>;
}

/// How one network is trained.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// What it minimises.
    pub objective: Objective,
    /// Mixup's weight on the first point.
    pub blend: f64,
    /// The step size.
    pub eta: f64,
    /// The share of a step that carries over.
    pub momentum: f64,
    /// The pull towards zero.
    pub decay: f64,
    /// The radius of SAM's ascent; 0 gives plain descent.
    pub tau: f64,
    /// The steps at which SAM applies.
    pub sam_steps: Range<u32>,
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

/// What is inside one network at one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Inside {
    /// The papers' network.
    Synthetic(Interior),
}

impl Inside {
    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        postcard::serialize_with_flavor(self, postcard::ser_flavors::Size::default()).unwrap_or_default()
    }
}

/// What a worker keeps from one network for the next. It never changes a result.
#[derive(Default)]
pub struct Shared {
    pub(super) synthetic: Draws,
}
