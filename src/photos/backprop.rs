//! Backpropagation through the convolutional network: the gradient of the mean cross-entropy on one batch.
//!
//! Each of the three *stages* is a convolution, batch normalisation and a ReLU. Batch normalisation needs sums over the
//! entire batch, both forward and backward, so the batch goes through one stage at a time. Between two such sums, each
//! *group* of four images does all its work at once, while its tensors are in the cache. A tensor is a slice of
//! *blocks*, each of which is those four images by eight channels at one position.
//!
//! Only the convolutions' outputs are stored. The activations are recomputed from them when they are needed, which is
//! cheaper than fetching them from memory.

use bytemuck::{cast_slice, cast_slice_mut};
use wide::f32x4;

use super::architecture::STAGES;
use super::batch_norm::{self, Moments, Normaliser, PowerSums};
use super::collection::CLASSES;
use super::convolution::transposed;
use super::image::Image;
use super::input_convolution;
use super::network::{ConvNet, LOGIT_BLOCKS, Softmax, layer_slice, layer_slice_mut};
use super::tensor::{BLOCK_CHANNELS, Block, GROUP_IMAGES, ZERO_BLOCK};
use crate::common::kernels::matrix::max_abs;
use crate::common::{Diverged, Matrix};

/// A soft label: the probability that each class should get.
pub type SoftLabel = [f32; CLASSES.len()];

/// Augmented images with their labels.
#[derive(Default)]
pub struct ImageBatch {
    /// They are padded with images of zeros to a multiple of [`GROUP_IMAGES`].
    pub images: Vec<Image>,
    /// One for each real image.
    pub labels: Vec<SoftLabel>,
}

/// Four consecutive images of a batch.
#[derive(Clone, Copy)]
struct ImageGroup<'a> {
    index: usize,
    images: &'a [Image; GROUP_IMAGES],
    /// One for each real image.
    labels: &'a [SoftLabel],
}

impl ImageBatch {
    fn groups(&self) -> impl ExactSizeIterator<Item = ImageGroup<'_>> {
        let (images, _) = self.images.as_chunks();
        let groups = images.iter().zip(self.labels.chunks(GROUP_IMAGES));
        groups.enumerate().map(|(index, (images, labels))| ImageGroup { index, images, labels })
    }
}

/// The working memory of the forward and backward pass.
#[derive(Default)]
pub struct Backprop {
    stages: [StageMemory; STAGES],
    /// One group's activations in one stage.
    activations: Vec<Block>,
}

#[derive(Default)]
struct StageMemory {
    /// The convolution's outputs, group after group.
    convolved: Vec<Block>,
    /// The loss's gradients, in the same layout. They start as those in the activations, and are taken back in place
    /// through the ReLU and the normalisation.
    gradients: Vec<Block>,
    /// How many values of the batch each channel has.
    values_per_channel: f32,
    /// The batch's moments, for each block of channels.
    moments: Vec<Moments>,
    normalisers: Vec<Normaliser>,
}

impl Backprop {
    /// Writes the gradient, in the layout of the network's parameters.
    pub fn compute_gradient(
        &mut self,
        network: &ConvNet,
        batch: &ImageBatch,
        gradient: &mut Matrix,
    ) -> Result<(), Diverged> {
        for stage in 0..STAGES {
            self.forward_through_stage(stage, network, batch);
        }
        gradient.clear();
        self.through_head_and_back(network, batch, gradient);
        for stage in (0..STAGES).rev() {
            self.backward_through_stage(stage, network, batch, gradient);
        }

        let is_finite = |values: &[f32x4]| max_abs(values).is_finite();
        let mut moments = self.stages.iter().flat_map(|stage| &stage.moments);
        let moments_are_finite = moments.all(|moments| is_finite(&moments.mean) && is_finite(&moments.variance));
        if moments_are_finite && is_finite(gradient.simd_row(0)) { Ok(()) } else { Err(Diverged) }
    }

    /// Moves the network's running statistics towards those of the last batch.
    pub fn update_running_moments(&self, network: &mut ConvNet) {
        for (running_moments, stage) in network.running_moments.iter_mut().zip(&self.stages) {
            for (running, &of_batch) in running_moments.iter_mut().zip(&stage.moments) {
                running.update_running(of_batch, stage.values_per_channel);
            }
        }
    }

    /// Convolves the entire batch, and finds its normalisation.
    fn forward_through_stage(&mut self, stage: usize, network: &ConvNet, batch: &ImageBatch) {
        let layer = network.architecture.stage(stage);
        let blocks = layer.output_blocks() * batch.groups().len();
        self.stages[stage].convolved.resize(blocks, ZERO_BLOCK);
        self.stages[stage].gradients.resize(blocks, ZERO_BLOCK);

        let mut sums = vec![PowerSums::default(); layer.channel_blocks];
        for group in batch.groups() {
            if stage > 0 {
                self.compute_activations(stage - 1, network, group);
            }
            let convolved = &mut self.stages[stage].convolved[layer.group_range(group.index)];
            network.convolve(stage, group.images, &self.activations, convolved);
            batch_norm::add_power_sums(convolved, &mut sums);
        }

        let memory = &mut self.stages[stage];
        memory.values_per_channel = (batch.labels.len() * layer.positions) as f32;
        memory.moments = sums.iter().map(|sums| sums.moments(memory.values_per_channel)).collect();
        memory.normalisers = network.normalisers(stage, &memory.moments);
    }

    /// Writes one group's activations in a stage to `self.activations`.
    fn compute_activations(&mut self, stage: usize, network: &ConvNet, group: ImageGroup) {
        let memory = &self.stages[stage];
        let convolved = &memory.convolved[network.architecture.stage(stage).group_range(group.index)];
        if self.activations.len() < convolved.len() {
            self.activations.resize(convolved.len(), ZERO_BLOCK);
        }
        let activations = &mut self.activations[..convolved.len()];
        batch_norm::normalise_and_relu(&memory.normalisers, convolved, group.labels.len(), activations);
    }

    /// Forward to the logits, and back through the linear layer, the pooling and the last ReLU.
    fn through_head_and_back(&mut self, network: &ConvNet, batch: &ImageBatch, gradient: &mut Matrix) {
        const LAST_STAGE: usize = STAGES - 1;
        let last_layer = network.architecture.stage(LAST_STAGE);
        let head = network.architecture.head();
        let linear = network.architecture.head_convolution();
        let transposed_weights = transposed(layer_slice(&network.parameters, &head.weights));
        let pooling_weight = f32x4::splat(1.0 / last_layer.positions as f32);
        let mut pooled_gradients = vec![ZERO_BLOCK; last_layer.channel_blocks];

        for group in batch.groups() {
            self.compute_activations(LAST_STAGE, network, group);
            let pooled = network.average_pool(&self.activations);
            let logits = network.linear_layer(&pooled);

            // The cross-entropy's gradient in a logit is the class's probability less its label.
            let mut logit_gradients = [ZERO_BLOCK; LOGIT_BLOCKS];
            let bias_gradients: &mut [f32] = layer_slice_mut(gradient, &head.affine);
            for (image, (logits, label)) in logits.iter().zip(group.labels).enumerate() {
                let probabilities = Softmax::of(logits).probabilities;
                for class in 0..CLASSES.len() {
                    let logit_gradient = (probabilities[class] - label[class]) / batch.labels.len() as f32;
                    let channels: &mut [f32] = cast_slice_mut(&mut logit_gradients[class / BLOCK_CHANNELS][image]);
                    channels[class % BLOCK_CHANNELS] = logit_gradient;
                    bias_gradients[class] += logit_gradient;
                }
            }
            linear.add_weight_gradient(&pooled, &logit_gradients, layer_slice_mut(gradient, &head.weights));
            linear.backward(&logit_gradients, &transposed_weights, &mut pooled_gradients);

            // The mean passes an equal part of its gradient to every position.
            let gradients = &mut self.stages[LAST_STAGE].gradients[last_layer.group_range(group.index)];
            let of_means: &[f32x4] = cast_slice(&pooled_gradients);
            for position in gradients.chunks_exact_mut(last_layer.channel_blocks) {
                for (of_activation, &of_mean) in cast_slice_mut::<_, f32x4>(position).iter_mut().zip(of_means) {
                    *of_activation = pooling_weight * of_mean;
                }
            }
            self.backward_through_relu(LAST_STAGE, network, group, gradient);
        }
    }

    /// Back through a stage's normalisation and its convolution, and then through the ReLU of the stage before.
    fn backward_through_stage(&mut self, stage: usize, network: &ConvNet, batch: &ImageBatch, gradient: &mut Matrix) {
        let layer = network.architecture.stage(stage);
        if stage == 0 {
            for group in batch.groups() {
                self.backward_through_normalisation(stage, network, group, gradient);
                let gradients = &self.stages[stage].gradients[layer.group_range(group.index)];
                input_convolution::add_weight_gradient(
                    group.images,
                    gradients,
                    layer_slice_mut(gradient, &layer.weights),
                );
            }
            return;
        }

        let previous_layer = network.architecture.stage(stage - 1);
        let convolution = network.architecture.convolution(stage);
        let transposed_weights = transposed(layer_slice(&network.parameters, &layer.weights));
        for group in batch.groups() {
            self.backward_through_normalisation(stage, network, group, gradient);
            self.compute_activations(stage - 1, network, group);

            let (earlier_stages, from_this_stage) = self.stages.split_at_mut(stage);
            let output_gradients = &from_this_stage[0].gradients[layer.group_range(group.index)];
            let input_gradients = &mut earlier_stages[stage - 1].gradients[previous_layer.group_range(group.index)];
            convolution.add_weight_gradient(
                &self.activations,
                output_gradients,
                layer_slice_mut(gradient, &layer.weights),
            );
            convolution.backward(output_gradients, &transposed_weights, input_gradients);

            self.backward_through_relu(stage - 1, network, group, gradient);
        }
    }

    /// `self.activations` must be this group's in this stage.
    fn backward_through_relu(&mut self, stage: usize, network: &ConvNet, group: ImageGroup, gradient: &mut Matrix) {
        let layer = network.architecture.stage(stage);
        let memory = &mut self.stages[stage];
        batch_norm::backward_through_relu(
            &memory.normalisers,
            &memory.convolved[layer.group_range(group.index)],
            &self.activations,
            &mut memory.gradients[layer.group_range(group.index)],
            layer_slice_mut(gradient, &layer.affine),
        );
    }

    /// Every group must have gone back through this stage's ReLU.
    fn backward_through_normalisation(
        &mut self,
        stage: usize,
        network: &ConvNet,
        group: ImageGroup,
        gradient: &Matrix,
    ) {
        let layer = network.architecture.stage(stage);
        let memory = &mut self.stages[stage];
        batch_norm::backward_through_normalisation(
            &memory.normalisers,
            layer_slice(gradient, &layer.affine),
            memory.values_per_channel,
            &memory.convolved[layer.group_range(group.index)],
            group.labels.len(),
            &mut memory.gradients[layer.group_range(group.index)],
        );
    }
}
