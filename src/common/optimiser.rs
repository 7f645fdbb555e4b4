//! The hyperparameters of SGD and of sharpness-aware minimisation (SAM), which every model's trainer takes.
//!
//! With L the loss on a batch, one update of the weights w is
//!
//! ```text
//! g = ∇L(w + τ·∇L(w)/‖∇L(w)‖)      SAM's ascent; without SAM, g = ∇L(w)
//! v ← momentum·v + g + decay·w     as in PyTorch's SGD
//! w ← w − η·v
//! ```

use std::ops::Range;

/// The numbers in the update rule.
#[derive(Clone, Debug, PartialEq)]
pub struct OptimiserSettings {
    /// The learning rate η.
    pub eta: f32,
    /// The fraction of the velocity that carries over into the next step.
    pub momentum: f32,
    /// The weight decay. It has no part in SAM's ascent.
    pub decay: f32,
    /// The radius τ of SAM's ascent; 0 gives plain descent.
    pub tau: f32,
    /// The steps at which SAM applies.
    pub sam_steps: Range<u32>,
}

impl OptimiserSettings {
    /// Whether the update with this index, counted from 0, begins with SAM's ascent.
    pub(crate) fn uses_sam_at(&self, step: u32) -> bool {
        self.tau != 0.0 && self.sam_steps.contains(&step)
    }
}
