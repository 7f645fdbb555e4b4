//! The deferred product Z += C·G for an activation with a corner, such as the ReLU.
//!
//! [`DeferredProduct`] is fast when successive coefficients C stay in a small subspace. At a corner they do not: some
//! pre-activations cross zero at every step, and their *gates* φ′ jump. But they would if the gates stood still. So
//!
//! ```text
//! C = C_frozen + (C − C_frozen),
//! ```
//!
//! where C_frozen has the present loss gradients and the gates of an earlier step. It changes smoothly, and is
//! deferred. The difference is zero except where a gate has flipped since, and a sparse product adds it at once. The
//! sum is the same C, so this adds no error of its own.
//!
//! Whether it is faster depends on the run. So it keeps an account of what it saves, and falls back to the direct
//! product for a while when that is overdrawn. All costs here are in units of one dense product, and only choose the
//! strategy.

use super::deferred::DeferredProduct;
use super::gradient::Gradient;
use crate::common::kernels::matrix::{Matrix, add_scaled, add_tile};
use crate::common::kernels::sparse::SparseProduct;
use crate::synthetic::data::geometry::Geometry;
use crate::synthetic::network::Network;

/// Freezing new gates costs a few flushes, so it waits until the sparse products for the old ones have cost this much.
const REFREEZE_COST: f32 = 8.0;
/// The cost of the direct product under a ReLU without a leak, where most coefficients are zero.
const SPARSE_DIRECT_COST: f32 = 0.35;
/// A deferred step's projections cost about as much as a dense product spends on this many patches.
const OVERHEAD_IN_PATCHES: f32 = 28.0;
/// What an attempt at deferring may lose before it has saved anything.
const INITIAL_CREDIT: f32 = 4.0;
/// The most that it can save up, so that it gives up soon when training turns against it.
const MAX_CREDIT: f32 = 32.0;
/// The first gradients change too fast to defer, so training begins with this many direct steps.
const FIRST_PAUSE_STEPS: u32 = 48;

pub struct DeferredReluProduct {
    deferred: DeferredProduct,
    sparse: SparseProduct,
    /// The pre-activations whose signs are the frozen gates.
    frozen_pre_activations: Matrix,
    /// What the sparse products have cost since those were frozen.
    cost_since_freezing: f32,
    /// Working memory: C_frozen, and C − C_frozen.
    frozen_coefficients: Matrix,
    flipped_coefficients: Matrix,
    /// What a step saves on the direct product, before the cost of its sparse product and of any flush.
    saving_per_step: f32,
    /// What the present attempt has saved so far.
    credit: f32,
    /// The direct steps that are left before the next attempt.
    steps_until_attempt: u32,
    /// The length of the last pause. It doubles after each attempt that fails.
    pause_steps: u32,
}

impl DeferredReluProduct {
    /// Gives `None` if there are so few patches that deferring could not even halve the cost.
    pub fn new(geometry: &Geometry, network: Network) -> Option<Self> {
        let direct_cost = if network.beta == 0.0 { SPARSE_DIRECT_COST } else { 1.0 };
        let saving_per_step = direct_cost - OVERHEAD_IN_PATCHES / geometry.patch_count() as f32;
        if saving_per_step <= direct_cost / 2.0 {
            return None;
        }
        let zeros = Matrix::zeros(2 * network.m, geometry.patch_count());
        Some(Self {
            deferred: DeferredProduct::new(geometry),
            sparse: SparseProduct::default(),
            frozen_pre_activations: geometry.initial_filters().pre_activations().clone(),
            cost_since_freezing: REFREEZE_COST,
            frozen_coefficients: zeros.clone(),
            flipped_coefficients: zeros,
            saving_per_step,
            credit: INITIAL_CREDIT,
            steps_until_attempt: FIRST_PAUSE_STEPS,
            pause_steps: FIRST_PAUSE_STEPS,
        })
    }

    /// Call this on each step, with the pre-activations at which its gradient is taken.
    pub fn refreeze_gates_if_due(&mut self, pre_activations: &Matrix) {
        if self.steps_until_attempt == 0 && self.cost_since_freezing >= REFREEZE_COST {
            self.frozen_pre_activations.copy_from(pre_activations);
            self.cost_since_freezing = 0.0;
        }
    }

    /// `pre_activations += C·G`, for the coefficients C that `gradient` last computed with this `factor`.
    pub fn add_product(
        &mut self,
        geometry: &Geometry,
        gradient: &mut Gradient,
        factor: f32,
        pre_activations: &mut Matrix,
    ) {
        if self.steps_until_attempt > 0 {
            self.steps_until_attempt -= 1;
            gradient.add_gram_product(pre_activations);
            return;
        }

        gradient.coefficients_with_gates_of(&self.frozen_pre_activations, factor, &mut self.frozen_coefficients);
        self.flipped_coefficients.copy_from(gradient.coefficients());
        add_scaled(self.flipped_coefficients.all_tiles_mut(), -1.0, self.frozen_coefficients.all_tiles());
        self.sparse.multiply(&self.flipped_coefficients, geometry.gram(), pre_activations, add_tile);
        let has_flushed = self.deferred.add_product(geometry, &self.frozen_coefficients, pre_activations);

        let entries = pre_activations.rows() * pre_activations.columns();
        let sparse_cost = self.sparse.nonzero_count() as f32 / entries as f32;
        let flush_cost = f32::from(has_flushed);
        self.cost_since_freezing += sparse_cost;
        self.credit = (self.credit + self.saving_per_step - sparse_cost - flush_cost).min(MAX_CREDIT);
        // A pause can begin only just after a flush. At any other time, it would leave remainders unapplied.
        if has_flushed && self.credit < 0.0 {
            self.pause();
        }
    }

    /// Drops what is deferred. Call it when the pre-activations have been computed afresh.
    pub fn forget_remainders(&mut self) {
        self.deferred.forget_remainders();
    }

    /// Gives up this attempt. The next one starts with new gates and fresh credit.
    fn pause(&mut self) {
        self.pause_steps = self.pause_steps.saturating_mul(2);
        self.steps_until_attempt = self.pause_steps;
        self.credit = INITIAL_CREDIT;
        self.cost_since_freezing = REFREEZE_COST;
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use nalgebra::DMatrix;

    use super::*;
    use crate::common::RunSeed;
    use crate::synthetic::{Data, DataModel, Problem, SyntheticObjective, SyntheticSetup};

    const STEPS: usize = 1200;

    /// Compares the result with the same gradients summed in `f64`, and gives the number of steps that were deferred.
    fn assert_no_gradient_is_lost(beta: f32, eta: f32, objective: SyntheticObjective) -> usize {
        let model = DataModel::FeatureNoise { frequencies: vec![0.8, 0.2], sigma_d: 0.2, sigma_b: 0.1, alpha: 0.01 };
        let data = Data { model, d: 1500.0, n: 120, patches: 3 };
        let network = Network { m: 2, beta, r: 0.0, scale: 1.0 };
        let setup = SyntheticSetup { data, network, sigma_0: 0.01, test_points: 1 };
        let problem = Rc::new(Problem::sample(&setup, RunSeed { seed: 2, run: 0 }));
        let geometry = &problem.geometry;
        let patches = geometry.patch_count();
        let mut gradient = Gradient::new(problem.clone(), network, objective);
        let mut product = DeferredReluProduct::new(geometry, network).unwrap();

        let initial = geometry.initial_filters().pre_activations();
        let mut pre_activations = initial.clone();
        let mut total_coefficients = DMatrix::zeros(initial.rows(), patches);
        let mut deferred_steps = 0;
        for _ in 0..STEPS {
            gradient.compute(&pre_activations, -eta).unwrap().add_to(&mut total_coefficients);
            product.refreeze_gates_if_due(&pre_activations);
            product.add_product(geometry, &mut gradient, -eta, &mut pre_activations);
            deferred_steps += usize::from(product.steps_until_attempt == 0);
        }

        let gram = DMatrix::from_fn(patches, patches, |i, j| f64::from(geometry.inner_product(i, j)));
        let mut exact = total_coefficients * gram;
        initial.add_to(&mut exact);
        let mut got = DMatrix::zeros(initial.rows(), patches);
        pre_activations.add_to(&mut got);
        let error = (got - &exact).amax() / exact.amax() / f64::from(f32::EPSILON);
        assert!(error < 128.0, "{error:.0} ε for {objective:?}");
        deferred_steps
    }

    #[test]
    fn no_part_of_any_gradient_is_lost_through_pauses_and_new_gates() {
        assert!(assert_no_gradient_is_lost(0.0, 0.3, SyntheticObjective::Erm) > STEPS / 2);
        assert!(assert_no_gradient_is_lost(0.2, 0.3, SyntheticObjective::Cutout(1)) > STEPS / 2);
        // These steps are far too large to defer.
        assert!(assert_no_gradient_is_lost(0.2, 30.0, SyntheticObjective::CutMix) <= STEPS / 2);
    }
}
