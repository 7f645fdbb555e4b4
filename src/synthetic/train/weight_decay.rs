//! Weight decay in Gram space.
//!
//! A gradient only adds patches to the filters, which is why they can be kept as W = anchor + A·X. Decay shrinks the
//! anchor too. Under PyTorch's SGD with momentum μ, its part of the update is
//!
//! ```text
//! H ← μ·H + W,      W ← W − η·decay·H,
//! ```
//!
//! where H is a *history* of the weights. So H is kept in the same form as W, with an anchor and coefficients of its
//! own. The update mixes W and H linearly, so each of them is always
//!
//! ```text
//! (a number) · W's anchor + (a number) · H's anchor + (coefficients) · X.
//! ```
//!
//! A step updates those four numbers and the coefficients, and never touches the anchors' long vectors.
//!
//! The *anchor* is the filters as they were last written out in full, and the rows of X are the training patches.

use crate::common::kernels::matrix::Matrix;
use crate::synthetic::data::anchor::Anchor;
use crate::synthetic::data::geometry::Geometry;

pub struct WeightDecay {
    /// η·decay.
    rate: f32,
    momentum: f32,
    history_anchor: Anchor,
    /// H's coefficients since that anchor.
    history_coefficients: Matrix,
    /// H·Xᵀ.
    history_pre_activations: Matrix,
    /// How much of each anchor is in W.
    in_weights: AnchorFactors,
    /// How much of each anchor is in H.
    in_history: AnchorFactors,
}

#[derive(Clone, Copy)]
struct AnchorFactors {
    weights_anchor: f64,
    history_anchor: f64,
}

impl AnchorFactors {
    const ONLY_WEIGHTS: Self = Self { weights_anchor: 1.0, history_anchor: 0.0 };
    const ONLY_HISTORY: Self = Self { weights_anchor: 0.0, history_anchor: 1.0 };

    /// `factor · self + other`.
    fn scale_and_add(self, factor: f64, other: Self) -> Self {
        Self {
            weights_anchor: factor * self.weights_anchor + other.weights_anchor,
            history_anchor: factor * self.history_anchor + other.history_anchor,
        }
    }
}

impl WeightDecay {
    /// Starts with H = 0, in the shape of the `initial` filters.
    pub fn new(rate: f32, momentum: f32, initial: &Anchor) -> Self {
        let zero_anchor = initial.linear_combination(0.0, 0.0, initial);
        Self {
            rate,
            momentum,
            history_coefficients: zero_anchor.pre_activations().clone(),
            history_pre_activations: zero_anchor.pre_activations().clone(),
            history_anchor: zero_anchor,
            in_weights: AnchorFactors::ONLY_WEIGHTS,
            in_history: AnchorFactors::ONLY_HISTORY,
        }
    }

    /// Applies one step's decay to W's coefficients and pre-activations, and to its factors of the anchors.
    pub fn apply(&mut self, coefficients: &mut Matrix, pre_activations: &mut Matrix) {
        self.history_coefficients.scale_and_add(self.momentum, 1.0, coefficients);
        coefficients.scale_and_add(1.0, -self.rate, &self.history_coefficients);

        self.history_pre_activations.scale_and_add(self.momentum, 1.0, pre_activations);
        pre_activations.scale_and_add(1.0, -self.rate, &self.history_pre_activations);

        self.in_history = self.in_history.scale_and_add(f64::from(self.momentum), self.in_weights);
        self.in_weights = self.in_history.scale_and_add(-f64::from(self.rate), self.in_weights);
    }

    /// The part of the present W that comes from the two anchors.
    pub fn decayed_anchor(&self, weights_anchor: &Anchor) -> Anchor {
        self.combine_anchors(self.in_weights, weights_anchor)
    }

    /// Writes the present H out as its new anchor. Gives the [`Self::decayed_anchor`], which must replace W's.
    pub fn reanchor(&mut self, weights_anchor: &Anchor, geometry: &Geometry) -> Anchor {
        let decayed_anchor = self.decayed_anchor(weights_anchor);
        self.history_anchor = self.combine_anchors(self.in_history, weights_anchor);
        self.history_anchor.advance(&self.history_coefficients, geometry.patches());
        self.history_pre_activations.copy_from(self.history_anchor.pre_activations());
        self.history_coefficients.clear();
        self.in_weights = AnchorFactors::ONLY_WEIGHTS;
        self.in_history = AnchorFactors::ONLY_HISTORY;
        decayed_anchor
    }

    fn combine_anchors(&self, factors: AnchorFactors, weights_anchor: &Anchor) -> Anchor {
        weights_anchor.linear_combination(factors.weights_anchor, factors.history_anchor, &self.history_anchor)
    }
}
