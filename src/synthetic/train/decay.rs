//! Weight decay, which moves the filters outside the span of the patches too.
//!
//! With momentum μ it subtracts η·decay·H, where H ← μ·H + W. So H is kept as W is, and each of the two is a weighted
//! sum of both their anchors, plus patches.

use crate::common::kernels::matrix::Matrix;
use crate::synthetic::data::anchor::Anchor;
use crate::synthetic::data::geometry::Geometry;

const UNMIXED: [[f64; 2]; 2] = [[1.0, 0.0], [0.0, 1.0]];

pub struct Decay {
    /// η·decay.
    rate: f32,
    momentum: f32,
    /// H's anchor, its coefficients since then, and H·Xᵀ.
    anchor: Anchor,
    recent: Matrix,
    pre: Matrix,
    /// For W and then for H, the shares of W's anchor and of H's.
    shares: [[f64; 2]; 2],
}

impl Decay {
    pub fn new(rate: f32, momentum: f32, start: &Anchor) -> Self {
        let anchor = Anchor::mixed([start; 2], [0.0; 2]);
        Self { rate, momentum, recent: anchor.pre().clone(), pre: anchor.pre().clone(), anchor, shares: UNMIXED }
    }

    /// Takes one step's decay off W's coefficients and pre-activations.
    pub fn apply(&mut self, recent: &mut Matrix, pre: &mut Matrix) {
        for (own, history) in [(recent, &mut self.recent), (pre, &mut self.pre)] {
            history.blend(self.momentum, 1.0, own);
            own.blend(1.0, -self.rate, history);
        }
        let [own, history] = &mut self.shares;
        for (own, history) in own.iter_mut().zip(history) {
            *history = f64::from(self.momentum) * *history + *own;
            *own -= f64::from(self.rate) * *history;
        }
    }

    /// What is left of W's anchor.
    pub fn remainder(&self, anchor: &Anchor) -> Anchor {
        Anchor::mixed([anchor, &self.anchor], self.shares[0])
    }

    /// Makes the present H its anchor, and gives what is left of W's.
    pub fn reanchor(&mut self, anchor: &Anchor, geometry: &Geometry) -> Anchor {
        let remainder = self.remainder(anchor);
        self.anchor = Anchor::mixed([anchor, &self.anchor], self.shares[1]);
        self.anchor.advance(&self.recent, geometry.vectors());
        self.pre.clone_from(self.anchor.pre());
        self.recent.clear();
        self.shares = UNMIXED;
        remainder
    }
}
