//! The convolutional network's state, and its forward pass in evaluation mode.
//!
//! It has three *stages* of convolution, batch normalisation and ReLU, and a *head*: a mean over the positions, and a
//! linear layer. Its state is its parameters and batch normalisation's running statistics. The training pass, which
//! uses each batch's own statistics, is in `backprop` and shares the steps here.
//!
//! For SIMD, images go through in *groups* of four, and a tensor is a slice of *blocks*: four images by eight channels
//! at one position. All the parameters lie in one flat *list*. They are read in and out in PyTorch's order, so that
//! tests can compare the two networks.

use std::array::from_fn;
use std::ops::Range;
use std::rc::Rc;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use rand::RngExt;
use wide::f32x4;

use super::architecture::{Architecture, ParameterRole, STAGES};
use super::batch_norm::{Moments, Normaliser, normalise_and_relu};
use super::collection::CLASSES;
use super::image::Image;
use super::input_convolution;
use super::tensor::{BLOCK_CHANNELS, Block, Channels, GROUP_IMAGES, ZERO_BLOCK, as_numbers};
use crate::common::Matrix;
use crate::common::kernels::logistic::exp;
use crate::common::random::{RunSeed, Stream};

/// The blocks of channels that hold one group's logits.
pub const LOGIT_BLOCKS: usize = CLASSES.len().div_ceil(BLOCK_CHANNELS);

/// A network's output for each class.
pub type Logits = [f32; CLASSES.len()];

/// A convolutional network that classifies Fashion-MNIST.
#[derive(Clone)]
pub struct ConvNet {
    pub(super) architecture: Rc<Architecture>,
    /// All of them in one row, as the [`Architecture`] lays it out.
    pub(super) parameters: Matrix,
    /// For each stage, those of each block of channels.
    pub(super) running_moments: [Vec<Moments>; STAGES],
}

/// One layer's part of the list of parameters, or of their gradient, as the type that its kernel takes.
pub fn layer_slice<'a, T: Pod>(list: &'a Matrix, range: &Range<usize>) -> &'a [T] {
    cast_slice(&list.row(0)[range.clone()])
}

/// The same as [`layer_slice`], for writing.
pub fn layer_slice_mut<'a, T: Pod>(list: &'a mut Matrix, range: &Range<usize>) -> &'a mut [T] {
    cast_slice_mut(&mut list.row_mut(0)[range.clone()])
}

impl ConvNet {
    /// With `m` channels in the first stage, and PyTorch's default initialisation: weights uniform within ±1/√fan-in.
    pub fn new(m: usize, seed: RunSeed) -> Self {
        let mut generator = seed.stream(Stream::Coordinates, 0);
        Self::with_parameters(m, |role| match role {
            ParameterRole::Weight { fan_in } => generator.random_range(-1.0..1.0) / (fan_in as f32).sqrt(),
            ParameterRole::Scale => 1.0,
            ParameterRole::Shift => 0.0,
        })
    }

    /// With these [`Self::parameters`] and [`Self::statistics`]. If there are no statistics, it has the initial ones.
    pub fn from_lists(m: usize, parameters: &[f32], statistics: &[f32]) -> Self {
        let mut parameters = parameters.iter().copied();
        let mut network = Self::with_parameters(m, |_| parameters.next().unwrap_or_default());

        let mut statistics = statistics.iter().copied();
        for (stage, moments) in network.running_moments.iter_mut().enumerate() {
            let channels = network.architecture.stage(stage).channels;
            let means = moments.iter_mut().flat_map(|block| cast_slice_mut::<_, f32>(&mut block.mean));
            for (mean, value) in means.take(channels).zip(&mut statistics) {
                *mean = value;
            }
            let variances = moments.iter_mut().flat_map(|block| cast_slice_mut::<_, f32>(&mut block.variance));
            for (variance, value) in variances.take(channels).zip(&mut statistics) {
                *variance = value;
            }
        }
        network
    }

    /// Asks `next_value` for each parameter, in PyTorch's order.
    fn with_parameters(m: usize, mut next_value: impl FnMut(ParameterRole) -> f32) -> Self {
        let architecture = Rc::new(Architecture::new(m));
        let mut parameters = Matrix::zeros(1, architecture.list_length());
        let list = parameters.row_mut(0);
        for slot in architecture.parameter_slots() {
            list[slot.index] = next_value(slot.role);
        }
        let running_moments = from_fn(|stage| vec![Moments::INITIAL; architecture.stage(stage).channel_blocks]);
        Self { architecture, parameters, running_moments }
    }

    /// Its parameters, in PyTorch's order.
    pub fn parameters(&self) -> Vec<f32> {
        self.in_pytorch_order(&self.parameters)
    }

    /// Its running statistics, in PyTorch's order: for each stage, the means and then the variances.
    pub fn statistics(&self) -> Vec<f32> {
        let mut statistics = Vec::new();
        for (stage, moments) in self.running_moments.iter().enumerate() {
            let channels = self.architecture.stage(stage).channels;
            let means: Vec<Channels> = moments.iter().map(|block| block.mean).collect();
            let variances: Vec<Channels> = moments.iter().map(|block| block.variance).collect();
            statistics.extend_from_slice(&cast_slice(&means)[..channels]);
            statistics.extend_from_slice(&cast_slice(&variances)[..channels]);
        }
        statistics
    }

    /// Reorders a list that has the layout of the parameters, and drops its padding.
    pub(super) fn in_pytorch_order(&self, list: &Matrix) -> Vec<f32> {
        let list = list.row(0);
        self.architecture.parameter_slots().iter().map(|slot| list[slot.index]).collect()
    }

    /// The outputs for some images, normalised with the running statistics.
    pub fn logits(&self, images: &[Image]) -> Vec<Logits> {
        let normalisers: [_; STAGES] = from_fn(|stage| self.normalisers(stage, &self.running_moments[stage]));
        let largest_output =
            (0..STAGES).map(|stage| self.architecture.stage(stage).output_blocks()).fold(0, usize::max);
        let mut convolved = vec![ZERO_BLOCK; largest_output];
        let mut activations = vec![ZERO_BLOCK; largest_output];

        // A short last group is filled up with repeats, whose outputs are dropped.
        let (full_groups, rest) = images.as_chunks::<GROUP_IMAGES>();
        let last_group = (!rest.is_empty()).then(|| from_fn(|index| rest[index % rest.len()]));
        let mut logits = Vec::new();
        for group in full_groups.iter().chain(&last_group) {
            for (stage, normalisers) in normalisers.iter().enumerate() {
                let blocks = self.architecture.stage(stage).output_blocks();
                self.convolve(stage, group, &activations, &mut convolved[..blocks]);
                normalise_and_relu(normalisers, &convolved[..blocks], GROUP_IMAGES, &mut activations[..blocks]);
            }
            logits.extend(self.linear_layer(&self.average_pool(&activations)));
        }
        logits.truncate(images.len());
        logits
    }

    /// A stage's batch normalisation under these moments, for each block of channels.
    pub(super) fn normalisers(&self, stage: usize, moments: &[Moments]) -> Vec<Normaliser> {
        let affine = layer_slice(&self.parameters, &self.architecture.stage(stage).affine);
        moments.iter().zip(affine).map(|(&moments, &affine)| Normaliser::new(moments, affine)).collect()
    }

    /// One stage's convolution of one group. The first stage reads the `images`, and each later one the `activations`
    /// of the stage before.
    pub(super) fn convolve(
        &self,
        stage: usize,
        images: &[Image; GROUP_IMAGES],
        activations: &[Block],
        output: &mut [Block],
    ) {
        let weights = &self.architecture.stage(stage).weights;
        if stage == 0 {
            input_convolution::forward(images, layer_slice(&self.parameters, weights), output);
        } else {
            self.architecture.convolution(stage).forward(activations, layer_slice(&self.parameters, weights), output);
        }
    }

    /// The mean over the positions of one group's last activations.
    pub(super) fn average_pool(&self, activations: &[Block]) -> Vec<Block> {
        let layer = self.architecture.stage(STAGES - 1);
        let weight = f32x4::splat(1.0 / layer.positions as f32);
        let mut means = vec![ZERO_BLOCK; layer.channel_blocks];
        for position in activations[..layer.output_blocks()].chunks_exact(layer.channel_blocks) {
            let activations: &[f32x4] = cast_slice(position);
            for (mean, &activation) in cast_slice_mut::<_, f32x4>(&mut means).iter_mut().zip(activations) {
                *mean += weight * activation;
            }
        }
        means
    }

    /// One group's logits, from its pooled activations. The layer runs as a 1 × 1 convolution on one position.
    pub(super) fn linear_layer(&self, pooled: &[Block]) -> [Logits; GROUP_IMAGES] {
        let head = self.architecture.head();
        let mut products = [ZERO_BLOCK; LOGIT_BLOCKS];
        self.architecture.head_convolution().forward(
            pooled,
            layer_slice(&self.parameters, &head.weights),
            &mut products,
        );
        let biases: &[f32] = layer_slice(&self.parameters, &head.affine);
        let logit = |image: usize, class: usize| {
            as_numbers(&products[class / BLOCK_CHANNELS])[image][class % BLOCK_CHANNELS] + biases[class]
        };
        from_fn(|image| from_fn(|class| logit(image, class)))
    }
}

/// The softmax of one image's logits.
pub struct Softmax {
    pub probabilities: [f32; CLASSES.len()],
    /// log Σ exp(logit). The cross-entropy is this less the label's logit.
    pub log_sum_exp: f64,
}

impl Softmax {
    pub fn of(logits: &Logits) -> Self {
        // With the largest subtracted, no exponential overflows.
        let largest = logits.iter().copied().fold(f32::MIN, f32::max);
        let shifted = |class: usize| logits.get(class).map_or(0.0, |logit| logit - largest);
        // The ten classes take three SIMD vectors of four lanes. The two spare lanes are dropped.
        let exponentials = [0, 4, 8].map(|first| exp(f32x4::from_array(from_fn(|lane| shifted(first + lane)))));
        let exponentials: &[f32] = &cast_slice(&exponentials)[..logits.len()];
        let sum: f64 = exponentials.iter().copied().map(f64::from).sum();
        Self {
            probabilities: from_fn(|class| exponentials[class] / sum as f32),
            log_sum_exp: f64::from(largest) + sum.ln(),
        }
    }
}
