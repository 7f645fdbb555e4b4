//! The gradient on one batch, with the batch's own statistics.
//!
//! Between two normalisations each group goes its own way, so that it stays in the cache. For the same reason
//! activations are computed again on the way back, and never stored.

use bytemuck::cast_slice_mut;
use wide::f32x4;

use super::block::{Block, DEPTH, GROUP, ZERO};
use super::convolution::transposed;
use super::first;
use super::image::Image;
use super::layers::{SIDES, STAGES};
use super::network::{Logits, Network, part, part_mut, softmax};
use super::normalisation::{Moments, Norm, activate, add_sums, follow, moments, through_norm, through_relu};
use crate::common::kernels::matrix::largest;
use crate::common::{Diverged, Matrix};

/// Images with their targets. The images are padded with zeros to whole groups.
#[derive(Default)]
pub struct Batch {
    pub images: Vec<Image>,
    pub targets: Vec<Logits>,
}

/// Working memory.
#[derive(Default)]
pub struct Passes {
    /// For each normalisation, every group's values before it and slopes there.
    values: [Vec<Block>; STAGES],
    slopes: [Vec<Block>; STAGES],
    moments: [Vec<Moments>; STAGES],
    norms: [Vec<Norm>; STAGES],
    /// One group's.
    activations: Vec<Block>,
}

impl Batch {
    /// Each group's images, with how many of them are real.
    fn groups(&self) -> impl Iterator<Item = (usize, &[Image; GROUP], usize)> {
        let groups = self.images.as_chunks().0.iter().zip(self.targets.chunks(GROUP));
        groups.enumerate().map(|(group, (images, targets))| (group, images, targets.len()))
    }

    /// The values that one channel of a normalisation sees.
    fn count(&self, stage: usize) -> f32 {
        (self.targets.len() * SIDES[stage].pow(2)) as f32
    }
}

impl Passes {
    /// Writes the gradient of the mean cross-entropy.
    pub fn differentiate(&mut self, network: &Network, batch: &Batch, gradient: &mut Matrix) -> Result<(), Diverged> {
        self.forward(network, batch);
        gradient.clear();
        self.through_head(network, batch, gradient);
        (0..STAGES).rev().for_each(|stage| self.through_stage(stage, network, batch, gradient));
        let moments = self.moments.iter().map(|moments| bytemuck::cast_slice(moments));
        moments.chain([gradient.lanes(0)]).all(|values| largest(values).is_finite()).then_some(()).ok_or(Diverged)
    }

    /// Moves the running statistics towards those of the last batch.
    pub fn follow(&self, network: &mut Network, batch: &Batch) {
        for (stage, (running, moments)) in network.running.iter_mut().zip(&self.moments).enumerate() {
            running
                .iter_mut()
                .zip(moments)
                .for_each(|(running, &moments)| follow(running, moments, batch.count(stage)));
        }
    }

    fn forward(&mut self, network: &Network, batch: &Batch) {
        for stage in 0..STAGES {
            let (size, mut sums) = (network.layers.size(stage), vec![[ZERO; 2]; network.layers.blocks[stage]]);
            for tensor in [&mut self.values[stage], &mut self.slopes[stage]] {
                tensor.resize(size * batch.groups().count(), [ZERO; GROUP]);
            }
            for (group, images, real) in batch.groups() {
                if let Some(before) = stage.checked_sub(1) {
                    self.activate(before, network, group, real);
                }
                let values = &mut self.values[stage][group * size..][..size];
                network.convolve(stage, images, &self.activations, values);
                add_sums(values, &mut sums);
            }
            self.moments[stage] = sums.into_iter().map(|sums| moments(sums, batch.count(stage))).collect();
            self.norms[stage] = network.norms(stage, &self.moments[stage]);
        }
    }

    fn activate(&mut self, stage: usize, network: &Network, group: usize, real: usize) {
        let size = network.layers.size(stage);
        self.activations.resize(size.max(self.activations.len()), [ZERO; GROUP]);
        activate(&self.norms[stage], &self.values[stage][group * size..][..size], real, &mut self.activations[..size]);
    }

    /// From the loss back through the linear layer, the mean and the last ReLU.
    fn through_head(&mut self, network: &Network, batch: &Batch, gradient: &mut Matrix) {
        let (layers, last) = (&network.layers, STAGES - 1);
        let (head, [weights, biases], size) = (&layers.later[last], &layers.ranges[STAGES], layers.size(last));
        let (transposed, share) =
            (transposed(part(&network.weights, weights)), f32x4::splat(1.0 / SIDES[last].pow(2) as f32));
        for (group, _, real) in batch.groups() {
            self.activate(last, network, group, real);
            let (mut pooled, mut slopes) = (network.pool(&self.activations), [[ZERO; GROUP]; 2]);
            for (image, (logits, targets)) in
                network.classify(&pooled).iter().zip(&batch.targets[group * GROUP..]).enumerate()
            {
                for (class, (probability, target)) in softmax(logits).0.into_iter().zip(targets).enumerate() {
                    let slope = (probability - target) / batch.targets.len() as f32;
                    cast_slice_mut(&mut slopes[class / DEPTH][image])[class % DEPTH] = slope;
                    part_mut::<f32>(gradient, biases)[class] += slope;
                }
            }
            head.add_gradient(&pooled, &slopes, part_mut(gradient, weights));
            head.backward(&slopes, &transposed, &mut pooled);
            for place in self.slopes[last][group * size..][..size].chunks_exact_mut(pooled.len()) {
                let pairs = cast_slice_mut::<_, f32x4>(place).iter_mut().zip(pooled.as_flattened().as_flattened());
                pairs.for_each(|(slope, &pooled)| *slope = share * pooled);
            }
            self.through_relu(last, network, group, gradient);
        }
    }

    /// Back through one normalisation, its convolution, and any ReLU before that.
    fn through_stage(&mut self, stage: usize, network: &Network, batch: &Batch, gradient: &mut Matrix) {
        let (layers, size) = (&network.layers, network.layers.size(stage));
        let [weights, learned] = &layers.ranges[stage];
        let transposed = if stage > 0 { transposed(part(&network.weights, weights)) } else { Vec::new() };
        for (group, images, real) in batch.groups() {
            let own = group * size..(group + 1) * size;
            let (values, slopes) = (&self.values[stage][own.clone()], &mut self.slopes[stage][own.clone()]);
            through_norm(&self.norms[stage], part(gradient, learned), batch.count(stage), values, real, slopes);
            let Some(before) = stage.checked_sub(1) else {
                first::add_gradient(images, slopes, part_mut(gradient, weights));
                continue;
            };
            self.activate(before, network, group, real);
            let (earlier, later) = self.slopes.split_at_mut(stage);
            layers.later[before].add_gradient(&self.activations, &later[0][own.clone()], part_mut(gradient, weights));
            layers.later[before].backward(
                &later[0][own],
                &transposed,
                &mut earlier[before][group * layers.size(before)..],
            );
            self.through_relu(before, network, group, gradient);
        }
    }

    fn through_relu(&mut self, stage: usize, network: &Network, group: usize, gradient: &mut Matrix) {
        let (size, learned) = (network.layers.size(stage), &network.layers.ranges[stage][1]);
        let (values, slopes) =
            (&self.values[stage][group * size..][..size], &mut self.slopes[stage][group * size..][..size]);
        through_relu(&self.norms[stage], values, &self.activations, slopes, part_mut(gradient, learned));
    }
}
