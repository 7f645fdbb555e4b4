//! Gradient descent and SAM on the pre-activations Z = W·Xᵀ and the coefficients A in W = anchor + A·X.

use std::rc::Rc;

use nalgebra::DMatrix;
use wide::f32x4;

use super::chatter::Chatter;
use super::deferred::{Deferred, WORTHWHILE_PATCHES};
use super::filters::{ANCHOR_STEPS, Filters};
use super::gradient::Gradient;
use crate::common::Batches;
use crate::common::Diverged;
use crate::common::Optimiser;
use crate::common::kernels::matrix::{Matrix, multiply_add};
use crate::synthetic::data::problem::Problem;
use crate::synthetic::network::Network;
use crate::synthetic::objective::loss::Objective;

/// One network in training.
pub struct Trainer {
    problem: Rc<Problem>,
    filters: Filters,
    objective: Objective,
    gradient: Gradient,
    /// The objective on the whole training set, whatever the batch.
    whole: Gradient,
    /// Z after SAM's ascent.
    ascended: Matrix,
    /// Whether the next update has an ascent, once that is known. Measuring it then costs the update nothing.
    ascends: Option<bool>,
    /// With momentum, the last update's coefficients and, unless products are deferred, their effect.
    velocity: Option<[Matrix; 2]>,
    batches: Batches,
    optimiser: Optimiser,
    product: Product,
    step: u32,
}

/// How a step's C·G is found.
enum Product {
    Direct,
    Deferred(Box<Deferred>),
    Chattering(Box<Chatter>),
}

/// SAM's ascent on one batch.
pub(crate) struct Ascent<'a> {
    pub points: &'a [usize],
    pub labels: &'a [f32],
    /// Z before and after.
    pub pre: [&'a Matrix; 2],
}

impl Trainer {
    /// A network at its initial weights.
    pub fn new(
        problem: Rc<Problem>,
        network: Network,
        objective: Objective,
        optimiser: Optimiser,
        batches: Batches,
    ) -> Self {
        let geometry = &problem.geometry;
        let [mut gradient, whole] = [(); 2].map(|()| Gradient::new(problem.clone(), network, objective));
        if !batches.is_full() {
            gradient.select(batches.current());
        }
        // Mixup averages its gates over many blends, so that no corner shows.
        let product = match network.is_smooth() || matches!(objective, Objective::Mixup(_)) {
            _ if !batches.is_full() || geometry.patches() < WORTHWHILE_PATCHES => Product::Direct,
            true => Product::Deferred(Box::new(Deferred::new(geometry))),
            false if optimiser.momentum > 0.0 => Product::Direct,
            false => Chatter::new(geometry, network).map(Box::new).map_or(Product::Direct, Product::Chattering),
        };
        let filters = Filters::initial(geometry, &optimiser);
        let zeros = |_| Matrix::zeros(filters.pre().rows(), geometry.patches());
        Self {
            ascended: filters.pre().clone(),
            ascends: None,
            velocity: (optimiser.momentum > 0.0).then(|| std::array::from_fn(zeros)),
            filters,
            objective,
            gradient,
            whole,
            batches,
            optimiser,
            product,
            step: 0,
            problem,
        }
    }

    /// The updates made so far.
    pub fn steps_taken(&self) -> u32 {
        self.step
    }

    /// Makes one update, unless the present weights have diverged.
    pub fn step(&mut self) -> Result<(), Diverged> {
        let at = if self.ascend()? { &self.ascended } else { self.filters.pre() };
        let (momentum, geometry) = (self.optimiser.momentum, &self.problem.geometry);
        if let Product::Chattering(chatter) = &mut self.product {
            chatter.watch(at);
        }
        let [velocity, effect] = self.velocity.as_mut().map_or([None, None], |both| both.each_mut().map(Some));
        let coefficients = carried(velocity, momentum, self.gradient.scaled(at, -self.optimiser.eta)?);
        let pre = self.filters.add(coefficients);
        (self.step, self.ascends) = (self.step + 1, None);
        let anchors = self.step.is_multiple_of(ANCHOR_STEPS);
        match &mut self.product {
            Product::Direct if effect.is_some() => pre.add(carried(effect, momentum, self.gradient.effect())),
            Product::Direct => self.gradient.add_effect(pre),
            Product::Deferred(deferred) if anchors => deferred.forget_remainders(),
            Product::Deferred(deferred) => _ = deferred.apply(geometry, coefficients, pre),
            Product::Chattering(chatter) if anchors => chatter.forget_remainders(),
            Product::Chattering(chatter) => chatter.apply(geometry, &mut self.gradient, -self.optimiser.eta, pre),
        }
        if anchors {
            self.filters.reanchor(geometry);
        }
        if !self.batches.is_full() {
            self.batches.advance();
            self.gradient.select(self.batches.current());
        }
        Ok(())
    }

    /// Takes the next update's ascent if that is still to do, and tells whether it has one.
    fn ascend(&mut self) -> Result<bool, Diverged> {
        let ascends = self.ascends.map_or_else(|| self.climb(), Ok)?;
        Ok(*self.ascends.insert(ascends))
    }

    fn climb(&mut self) -> Result<bool, Diverged> {
        if !self.optimiser.ascends_at(self.step) {
            return Ok(false);
        }
        let Some((effect, length)) = self.gradient.direction(self.filters.pre())? else { return Ok(false) };
        let factor = f32x4::splat(self.optimiser.tau / length);
        for ((ascended, &pre), effect) in
            self.ascended.all_mut().iter_mut().zip(self.filters.pre().all()).zip(effect.all())
        {
            *ascended = multiply_add(pre, factor, effect);
        }
        Ok(true)
    }

    /// Each distinct patch's output z.
    pub fn outputs(&mut self) -> Result<&[f32], Diverged> {
        self.whole.outputs(self.filters.pre())
    }

    /// The objective on the whole training set.
    pub fn loss(&mut self) -> Result<f64, Diverged> {
        self.whole.loss(self.filters.pre())
    }

    /// W·Wᵀ over the coordinates that noise reaches: the covariance of the filters' response to unit noise.
    pub fn filter_gram(&self) -> DMatrix<f64> {
        self.filters.gram(&self.problem.geometry)
    }

    /// W, a filter a row, in the basis of [`Geometry::coordinates`](crate::synthetic::Geometry::coordinates).
    pub fn weights(&self) -> DMatrix<f64> {
        self.filters.weights(&self.problem.geometry)
    }

    /// The share of training points misclassified, over every way to cut this many patches out.
    pub(crate) fn error(&mut self, cut: usize) -> Result<f64, Diverged> {
        self.whole.error(self.filters.pre(), cut)
    }

    /// The length of the gradient on the whole training set.
    pub(crate) fn gradient_norm(&mut self) -> Result<f32, Diverged> {
        self.whole.scaled(self.filters.pre(), 1.0)?;
        Ok(self.whole.length())
    }

    /// The ascent that the next update will take, if any.
    pub(crate) fn next_ascent(&mut self) -> Result<Option<Ascent<'_>>, Diverged> {
        Ok(self.ascend()?.then(|| Ascent {
            points: self.batches.current(),
            labels: &self.problem.layout.labels,
            pre: [self.filters.pre(), &self.ascended],
        }))
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(crate) fn network(&self) -> Network {
        self.gradient.network()
    }

    pub(crate) fn objective(&self) -> Objective {
        self.objective
    }

    pub(crate) fn filters(&self) -> &Filters {
        &self.filters
    }
}

/// A change, with what momentum carries over from the last one.
fn carried<'a>(last: Option<&'a mut Matrix>, momentum: f32, change: &'a Matrix) -> &'a Matrix {
    let Some(last) = last else { return change };
    last.blend(momentum, 1.0, change);
    last
}
