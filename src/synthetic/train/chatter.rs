//! The deferred product for an activation with a corner.
//!
//! There, some pre-activations cross zero at every step, so successive gradients share no small span. They would if
//! the gates stood still. So the gradient under remembered gates is deferred, and the few entries that differ from it
//! are multiplied out.

use super::deferred::Deferred;
use super::gradient::Gradient;
use crate::common::kernels::matrix::{Matrix, add_scaled, add_tile};
use crate::common::kernels::sparse::SparseProduct;
use crate::synthetic::data::geometry::Geometry;
use crate::synthetic::network::Network;

/// Costs here count full products. New gates cost a few, so they are taken once the old ones have cost this many.
const GATES_COST: f32 = 8.0;
/// A step without deferring, under a ReLU: its coefficients are mostly zero.
const SPARSE_COST: f32 = 0.35;
/// A deferred step costs about this many rows of a product.
const OVERHEAD_ROWS: f32 = 28.0;
/// What an attempt at deferring may lose at first, and the most that it can save up.
const CREDITS: [f32; 2] = [4.0, 32.0];
/// Early gradients change too fast to defer. Each later pause is twice as long as the last.
const FIRST_PAUSE: u32 = 48;

pub struct Chatter {
    deferred: Deferred,
    /// The pre-activations whose gates are remembered, and what those have cost.
    gates: Matrix,
    gates_cost: f32,
    steady: Matrix,
    rest: Matrix,
    sparse: SparseProduct,
    /// What a step saves when it needs no full product, and what this attempt has saved so far.
    saving: f32,
    credit: f32,
    /// The steps until the next attempt, and the length of this pause.
    wait: u32,
    pause: u32,
}

impl Chatter {
    /// Nothing, with too few patches for it to pay.
    pub fn new(geometry: &Geometry, network: Network) -> Option<Self> {
        let direct = if network.beta == 0.0 { SPARSE_COST } else { 1.0 };
        let (saving, pre) = (direct - OVERHEAD_ROWS / geometry.patches() as f32, geometry.start().pre());
        (saving > direct / 2.0).then(|| Self {
            deferred: Deferred::new(geometry),
            gates: pre.clone(),
            gates_cost: GATES_COST,
            steady: pre.clone(),
            rest: pre.clone(),
            sparse: SparseProduct::default(),
            saving,
            credit: CREDITS[0],
            wait: FIRST_PAUSE,
            pause: FIRST_PAUSE,
        })
    }

    /// Takes the pre-activations at which the present gradient was found.
    pub fn watch(&mut self, pre: &Matrix) {
        if self.wait == 0 && self.gates_cost >= GATES_COST {
            self.gates.all_mut().copy_from_slice(pre.all());
            self.gates_cost = 0.0;
        }
    }

    /// Adds the effect of the last gradient, which was scaled by `factor`.
    pub fn apply(&mut self, geometry: &Geometry, gradient: &mut Gradient, factor: f32, pre: &mut Matrix) {
        if self.wait > 0 {
            self.wait -= 1;
            return gradient.add_effect(pre);
        }
        gradient.with_gates(&self.gates, factor, &mut self.steady);
        self.rest.all_mut().copy_from_slice(gradient.coefficients().all());
        add_scaled(self.rest.all_mut(), -1.0, self.steady.all());
        self.sparse.multiply(&self.rest, geometry.gram(), pre, add_tile);
        let cost = self.sparse.entries() as f32 / (pre.rows() * pre.columns()) as f32;
        let has_settled = self.deferred.apply(geometry, &self.steady, pre);
        self.gates_cost += cost;
        self.credit = (self.credit + self.saving - cost - f32::from(has_settled)).min(CREDITS[1]);
        // Only then is nothing owed.
        if has_settled && self.credit < 0.0 {
            self.pause = self.pause.saturating_mul(2);
            (self.wait, self.credit, self.gates_cost) = (self.pause, CREDITS[0], GATES_COST);
        }
    }

    pub fn forget_remainders(&mut self) {
        self.deferred.forget_remainders();
    }
}
