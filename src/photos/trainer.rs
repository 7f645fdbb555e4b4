//! SGD or SAM on a cosine schedule.

use std::f64::consts::PI;

use super::augment::Changes;
use super::block::GROUP;
use super::image::Image;
use super::network::{Logits, Network};
use super::passes::{Batch, Passes};
use crate::common::kernels::matrix::{add_scaled, dot};
use crate::common::{Diverged, Matrix, Optimiser};

/// One network in training.
pub struct Trainer {
    network: Network,
    optimiser: Optimiser,
    /// The steps taken, and those over which the step size falls to zero.
    steps: [u32; 2],
    batch: Batch,
    passes: Passes,
    gradient: Matrix,
    velocity: Matrix,
}

impl Trainer {
    /// For a run of this many steps.
    pub fn new(network: Network, optimiser: Optimiser, steps: u32) -> Self {
        let [gradient, velocity] = [(); 2].map(|()| Matrix::zeros(1, network.layers.len()));
        Self {
            network,
            optimiser,
            steps: [0, steps],
            batch: Batch::default(),
            passes: Passes::default(),
            gradient,
            velocity,
        }
    }

    /// The network as it stands.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The last update's gradient, in PyTorch's order.
    pub fn gradient(&self) -> Vec<f32> {
        self.network.listed(&self.gradient)
    }

    /// Makes one update on these points of a training set, unless the present weights have diverged.
    pub fn step(
        &mut self,
        images: &[Image],
        labels: &[usize],
        points: &[usize],
        changes: &Changes,
    ) -> Result<(), Diverged> {
        self.load(images, labels, points, changes);
        self.passes.differentiate(&self.network, &self.batch, &mut self.gradient)?;
        self.passes.follow(&mut self.network, &self.batch);
        let (Optimiser { eta, momentum, decay, tau, .. }, [done, steps]) = (self.optimiser.clone(), self.steps);
        let length = self.optimiser.ascends_at(done).then(|| dot(self.gradient.all(), self.gradient.all()).sqrt());
        if let Some(length) = length.filter(|length| length.is_normal()) {
            let mut ascended = self.network.clone();
            add_scaled(ascended.weights.all_mut(), tau / length, self.gradient.all());
            self.passes.differentiate(&ascended, &self.batch, &mut self.gradient)?;
        }
        self.velocity.blend(momentum, 1.0, &self.gradient);
        self.velocity.blend(1.0, decay, &self.network.weights);
        let share = (1.0 + (PI * f64::from(done) / f64::from(steps)).cos()) / 2.0;
        self.network.weights.blend(1.0, -eta * share as f32, &self.velocity);
        self.steps[0] += 1;
        Ok(())
    }

    fn load(&mut self, images: &[Image], labels: &[usize], points: &[usize], changes: &Changes) {
        let Batch { images: batch, targets } = &mut self.batch;
        batch.truncate(points.len());
        batch.resize(points.len().next_multiple_of(GROUP), Image::zeros());
        targets.clear();
        for (index, (&point, image)) in points.iter().zip(batch).enumerate() {
            let ((other, share), mut target) = (changes.other(index), Logits::default());
            changes.apply(index, [&images[point], &images[points[other]]], image);
            target[labels[point]] += 1.0 - share;
            target[labels[points[other]]] += share;
            targets.push(target);
        }
    }
}
