//! The optimiser's settings.

use std::ops::Range;

/// How the weights move.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimiser {
    /// The step size.
    pub eta: f32,
    /// The share of a step that carries over into the next, as in PyTorch's SGD.
    pub momentum: f32,
    /// This times the weights is added to the gradient, but not to SAM's ascent.
    pub decay: f32,
    /// The radius of SAM's ascent; 0 gives plain descent.
    pub tau: f32,
    /// The steps at which SAM applies.
    pub sam_steps: Range<u32>,
}

impl Optimiser {
    /// Whether the update after this many steps begins with SAM's ascent.
    pub(crate) fn ascends_at(&self, step: u32) -> bool {
        self.tau != 0.0 && self.sam_steps.contains(&step)
    }
}
