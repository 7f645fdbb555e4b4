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

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use nalgebra::DMatrix;

    use super::*;
    use crate::common::RunSeed;
    use crate::synthetic::{Data, DataModel, Objective, Problem, Setup};

    /// Against the same gradients summed in `f64`, through pauses, attempts and new gates.
    #[test]
    fn no_part_of_any_gradient_is_lost() {
        const STEPS: usize = 1200;
        let model = DataModel::FeatureNoise { frequencies: vec![0.8, 0.2], sigma_d: 0.2, sigma_b: 0.1, alpha: 0.01 };
        let data = Data { model, d: 1500.0, n: 120, patches: 3 };
        let mut deferred_steps = Vec::new();
        for (beta, eta, objective) in
            [(0.0, 0.3, Objective::Erm), (0.2, 0.3, Objective::Cutout(1)), (0.2, 30.0, Objective::CutMix)]
        {
            let network = Network { m: 2, beta, r: 0.0, scale: 1.0 };
            let setup = Setup { data: data.clone(), network, sigma_0: 0.01, test_points: 1 };
            let problem = Rc::new(Problem::sample(&setup, RunSeed { seed: 2, run: 0 }));
            let (geometry, mut gradient) = (&problem.geometry, Gradient::new(problem.clone(), network, objective));
            let (mut chatter, mut pre) = (Chatter::new(geometry, network).unwrap(), geometry.start().pre().clone());
            let [mut learned, mut exact, mut got] = [(); 3].map(|()| DMatrix::zeros(pre.rows(), pre.columns()));
            pre.add_to(&mut exact);
            let steps = (0..STEPS).filter(|_| {
                gradient.scaled(&pre, -eta).unwrap().add_to(&mut learned);
                chatter.watch(&pre);
                chatter.apply(geometry, &mut gradient, -eta, &mut pre);
                chatter.wait == 0
            });
            deferred_steps.push(steps.count());
            exact += learned * DMatrix::from_fn(pre.columns(), pre.columns(), |i, j| f64::from(geometry.product(i, j)));
            pre.add_to(&mut got);
            let error = (got - &exact).amax() / exact.amax() / f64::from(f32::EPSILON);
            assert!(error < 128.0, "{error:.0} ε for {objective:?}");
        }
        // The last run's steps are far too large to defer.
        assert_eq!(Vec::from_iter(deferred_steps.iter().map(|&steps| 2 * steps > STEPS)), [true, true, false]);
    }
}
