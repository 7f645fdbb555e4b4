//! Trains the synthetic network by gradient descent or SAM, with momentum and weight decay, in Gram space.
//!
//! The filters are W = anchor + A·X, where the rows of X are the training patches. With the pre-activations Z = W·Xᵀ,
//! the Gram matrix G = X·Xᵀ and the gradient's coefficients C(Z) = ∂L/∂Z, one update is
//!
//! ```text
//! Z′ = Z + τ · C(Z)·G / ‖∇L‖          SAM's ascent; without SAM, Z′ = Z
//! V ← momentum·V − η·C(Z′)            the update's coefficients
//! A ← A + V,    Z ← Z + V·G
//! ```
//!
//! This is ordinary training in other coordinates, and the dimension appears nowhere in it. Nearly all its cost is the
//! product with G, for which there are three strategies.

use std::rc::Rc;

use nalgebra::DMatrix;
use wide::f32x4;

use super::deferred::{DeferredProduct, MIN_PATCHES_TO_DEFER};
use super::deferred_relu::DeferredReluProduct;
use super::filters::{FilterState, STEPS_PER_ANCHOR};
use super::gradient::Gradient;
use crate::common::kernels::matrix::{Matrix, multiply_add};
use crate::common::{Batches, Diverged, OptimiserSettings};
use crate::synthetic::data::geometry::Geometry;
use crate::synthetic::data::problem::Problem;
use crate::synthetic::network::Network;
use crate::synthetic::objective::loss::SyntheticObjective;

/// One synthetic network in training.
///
/// # Example
///
/// Cutout on Oh and Yun's data, in a million dimensions:
///
/// ```
/// use std::rc::Rc;
///
/// use featurelab::common::{Batches, OptimiserSettings, RunSeed};
/// use featurelab::synthetic::{Data, DataModel, GramTrainer, Network, Problem, SyntheticObjective, SyntheticSetup};
///
/// let model = DataModel::FeatureNoise { frequencies: vec![0.8, 0.2], sigma_d: 0.003, sigma_b: 0.002, alpha: 0.005 };
/// let data = Data { model, d: 1e6, n: 40, patches: 3 };
/// let network = Network { m: 1, beta: 0.1, r: 1.0, scale: 1.0 };
/// let setup = SyntheticSetup { data, network, sigma_0: 0.01, test_points: 100 };
/// let seed = RunSeed { seed: 0, run: 0 };
/// let problem = Rc::new(Problem::sample(&setup, seed));
///
/// let optimiser = OptimiserSettings { eta: 1.0, momentum: 0.0, decay: 0.0, tau: 0.0, sam_steps: 0..0 };
/// let full_batch = Batches::new(40, 40, seed);
/// let mut trainer = GramTrainer::new(problem, network, SyntheticObjective::Cutout(1), optimiser, full_batch);
/// for _ in 0..500 {
///     trainer.step()?;
/// }
///
/// assert!(trainer.loss()? < 0.1);
/// let common_feature = setup.data.feature_patch(1.0, 0);
/// assert!(trainer.outputs()?[common_feature] > 1.0);
/// # Ok::<(), featurelab::common::Diverged>(())
/// ```
pub struct GramTrainer {
    problem: Rc<Problem>,
    objective: SyntheticObjective,
    optimiser: OptimiserSettings,
    batches: Batches,
    filters: FilterState,
    /// The objective on the present batch, for training.
    batch_gradient: Gradient,
    /// The objective on the entire training set, for measuring.
    full_gradient: Gradient,
    /// Whether the next update has an ascent, once that has been computed. A measurement and the update share it.
    has_ascent: Option<bool>,
    /// Z′, if it has one.
    ascended_pre_activations: Matrix,
    /// It is `None` without momentum.
    velocity: Option<Velocity>,
    product: ProductStrategy,
    steps_taken: u32,
}

/// The last update.
struct Velocity {
    /// V.
    coefficients: Matrix,
    /// V·G. Only the direct product keeps it, so that it can multiply the sparse C by G, and not the dense V.
    gram_product: Matrix,
}

/// How an update's product with G is found.
enum ProductStrategy {
    /// In full, on every step.
    Direct,
    /// Mostly from earlier products, for coefficients that change smoothly.
    Deferred(Box<DeferredProduct>),
    /// The same for an activation with a corner.
    DeferredRelu(Box<DeferredReluProduct>),
}

/// SAM's ascent on one batch.
pub(crate) struct Ascent<'a> {
    /// The batch's points.
    pub points: &'a [usize],
    /// The labels of all the training points.
    pub labels: &'a [f32],
    /// The pre-activations Z.
    pub before: &'a Matrix,
    /// The pre-activations Z′.
    pub after: &'a Matrix,
}

impl ProductStrategy {
    /// The fastest strategy for full-batch training.
    fn for_full_batch(geometry: &Geometry, network: Network, objective: SyntheticObjective, momentum: f32) -> Self {
        if geometry.patch_count() < MIN_PATCHES_TO_DEFER {
            return Self::Direct;
        }
        // Mixup averages φ′ over many mixed points, which smooths any corner.
        if network.is_smooth() || matches!(objective, SyntheticObjective::Mixup(_)) {
            return Self::Deferred(Box::new(DeferredProduct::new(geometry)));
        }
        // A velocity sums gradients under many different gates, so it cannot be split by one set of frozen ones.
        if momentum > 0.0 {
            return Self::Direct;
        }
        match DeferredReluProduct::new(geometry, network) {
            Some(product) => Self::DeferredRelu(Box::new(product)),
            None => Self::Direct,
        }
    }
}

impl GramTrainer {
    /// A network at the problem's initial weights.
    pub fn new(
        problem: Rc<Problem>,
        network: Network,
        objective: SyntheticObjective,
        optimiser: OptimiserSettings,
        batches: Batches,
    ) -> Self {
        let geometry = &problem.geometry;
        let mut batch_gradient = Gradient::new(problem.clone(), network, objective);
        let product = if batches.is_full_batch() {
            ProductStrategy::for_full_batch(geometry, network, objective, optimiser.momentum)
        } else {
            batch_gradient.select_batch(batches.current());
            // The gradients of different batches have little in common, so nothing can be deferred.
            ProductStrategy::Direct
        };
        let zeros = || Matrix::zeros(2 * network.m, geometry.patch_count());
        Self {
            filters: FilterState::new(geometry, &optimiser),
            batch_gradient,
            full_gradient: Gradient::new(problem.clone(), network, objective),
            has_ascent: None,
            ascended_pre_activations: zeros(),
            velocity: (optimiser.momentum > 0.0).then(|| Velocity { coefficients: zeros(), gram_product: zeros() }),
            product,
            steps_taken: 0,
            problem,
            objective,
            optimiser,
            batches,
        }
    }

    /// The updates made so far.
    pub fn steps_taken(&self) -> u32 {
        self.steps_taken
    }

    /// Makes one update.
    ///
    /// # Errors
    ///
    /// If the outputs at the present weights, or after SAM's ascent, have diverged. The weights are then unchanged.
    pub fn step(&mut self) -> Result<(), Diverged> {
        let has_ascent = self.ensure_ascent()?;
        let gradient_point = if has_ascent { &self.ascended_pre_activations } else { self.filters.pre_activations() };
        if let ProductStrategy::DeferredRelu(product) = &mut self.product {
            product.refreeze_gates_if_due(gradient_point);
        }

        let momentum = self.optimiser.momentum;
        let gradient_factor = -self.optimiser.eta;
        let mut update = self.batch_gradient.compute(gradient_point, gradient_factor)?;
        if let Some(velocity) = &mut self.velocity {
            velocity.coefficients.scale_and_add(momentum, 1.0, update);
            update = &velocity.coefficients;
        }
        let pre_activations = self.filters.apply_update(update);
        self.steps_taken += 1;
        self.has_ascent = None;

        // A new anchor recomputes Z, which makes all that is deferred obsolete.
        let is_anchor_step = self.steps_taken.is_multiple_of(STEPS_PER_ANCHOR);
        let geometry = &self.problem.geometry;
        match &mut self.product {
            ProductStrategy::Direct => match &mut self.velocity {
                Some(velocity) => {
                    velocity.gram_product.scale_and_add(momentum, 1.0, self.batch_gradient.gram_product());
                    pre_activations.add(&velocity.gram_product);
                }
                None => self.batch_gradient.add_gram_product(pre_activations),
            },
            ProductStrategy::Deferred(product) if is_anchor_step => product.forget_remainders(),
            ProductStrategy::Deferred(product) => {
                product.add_product(geometry, update, pre_activations);
            }
            ProductStrategy::DeferredRelu(product) if is_anchor_step => product.forget_remainders(),
            ProductStrategy::DeferredRelu(product) => {
                product.add_product(geometry, &mut self.batch_gradient, gradient_factor, pre_activations);
            }
        }
        if is_anchor_step {
            self.filters.reanchor(geometry);
        }

        if !self.batches.is_full_batch() {
            self.batches.advance();
            self.batch_gradient.select_batch(self.batches.current());
        }
        Ok(())
    }

    /// Computes the next update's ascent unless that is done already, and tells whether it has one.
    fn ensure_ascent(&mut self) -> Result<bool, Diverged> {
        if let Some(has_ascent) = self.has_ascent {
            return Ok(has_ascent);
        }
        let has_ascent = self.optimiser.uses_sam_at(self.steps_taken) && self.ascend()?;
        self.has_ascent = Some(has_ascent);
        Ok(has_ascent)
    }

    /// Writes Z′. Tells whether it could, which it cannot if the gradient is zero.
    fn ascend(&mut self) -> Result<bool, Diverged> {
        let pre_activations = self.filters.pre_activations();
        let Some(direction) = self.batch_gradient.compute_direction(pre_activations)? else { return Ok(false) };
        let factor = f32x4::splat(self.optimiser.tau / direction.norm);
        let tiles = self.ascended_pre_activations.all_tiles_mut().iter_mut().zip(pre_activations.all_tiles());
        for ((ascended, &present), change) in tiles.zip(direction.gram_product.all_tiles()) {
            *ascended = multiply_add(present, factor, change);
        }
        Ok(true)
    }

    /// Each distinct patch's output z. A point's output is the sum of its patches'.
    pub fn outputs(&mut self) -> Result<&[f32], Diverged> {
        self.full_gradient.forward(self.filters.pre_activations())
    }

    /// The objective on the entire training set.
    pub fn loss(&mut self) -> Result<f64, Diverged> {
        self.full_gradient.loss(self.filters.pre_activations())
    }

    /// W·Wᵀ over the coordinates in which there is noise. It is the covariance of the pre-activations on unit noise.
    pub fn filter_gram(&self) -> DMatrix<f64> {
        self.filters.gram(&self.problem.geometry)
    }

    /// W, with a row for each filter, in the basis of [`Geometry::coordinates`].
    pub fn weights(&self) -> DMatrix<f64> {
        self.filters.weights(&self.problem.geometry)
    }

    /// The fraction of the training points that are misclassified, over every way to cut this many patches out.
    pub(crate) fn training_error(&mut self, cut: usize) -> Result<f64, Diverged> {
        self.full_gradient.error(self.filters.pre_activations(), cut)
    }

    /// The slope −ℓ′ of each training point's own loss. Under CutMix and Mixup a point has no loss of its own.
    pub(crate) fn slopes(&mut self) -> Result<Option<Vec<f32>>, Diverged> {
        let cut = match self.objective {
            SyntheticObjective::Erm => 0,
            SyntheticObjective::Cutout(cut) => cut,
            SyntheticObjective::CutMix | SyntheticObjective::Mixup(_) => return Ok(None),
        };
        self.full_gradient.slopes(self.filters.pre_activations(), cut).map(Some)
    }

    /// The norm of the gradient on the entire training set.
    pub(crate) fn gradient_norm(&mut self) -> Result<f32, Diverged> {
        self.full_gradient.compute(self.filters.pre_activations(), 1.0)?;
        Ok(self.full_gradient.norm())
    }

    /// The ascent that the next update will take, if any.
    pub(crate) fn next_ascent(&mut self) -> Result<Option<Ascent<'_>>, Diverged> {
        if !self.ensure_ascent()? {
            return Ok(None);
        }
        Ok(Some(Ascent {
            points: self.batches.current(),
            labels: &self.problem.layout.labels,
            before: self.filters.pre_activations(),
            after: &self.ascended_pre_activations,
        }))
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(crate) fn network(&self) -> Network {
        self.batch_gradient.network()
    }

    pub(crate) fn objective(&self) -> SyntheticObjective {
        self.objective
    }

    pub(crate) fn filters(&self) -> &FilterState {
        &self.filters
    }
}
