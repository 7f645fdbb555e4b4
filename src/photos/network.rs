//! The weights and running statistics, and the forward pass with those.

use std::ops::Range;
use std::rc::Rc;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use rand::RngExt;
use wide::f32x4;

use super::block::{Block, DEPTH, GROUP, ZERO, numbers};
use super::collection::CLASSES;
use super::first;
use super::image::Image;
use super::layers::{Layers, Role, STAGES};
use super::normalisation::{Moments, Norm, activate};
use crate::common::Matrix;
use crate::common::kernels::logistic::exp;
use crate::common::random::{RunSeed, Stream};

/// A network's output for each class.
pub type Logits = [f32; CLASSES.len()];

/// Three blocks of convolution, normalisation and ReLU, a mean over the places, and a linear layer.
#[derive(Clone)]
pub struct Network {
    pub(super) layers: Rc<Layers>,
    /// One row, as [`Layers`] lays it out.
    pub(super) weights: Matrix,
    pub(super) running: [Vec<Moments>; STAGES],
}

/// Part of a list of weights, in the form that a layer takes it.
pub fn part<'a, T: Pod>(list: &'a Matrix, range: &Range<usize>) -> &'a [T] {
    cast_slice(&list.row(0)[range.clone()])
}

pub fn part_mut<'a, T: Pod>(list: &'a mut Matrix, range: &Range<usize>) -> &'a mut [T] {
    cast_slice_mut(&mut list.row_mut(0)[range.clone()])
}

impl Network {
    /// With `m` filters in the first block, and PyTorch's default weights.
    pub fn new(m: usize, seed: RunSeed) -> Self {
        let mut generator = seed.stream(Stream::Coordinates, 0);
        Self::filled(m, |role| match role {
            Role::Weight(inputs) => generator.random_range(-1.0..1.0) / (inputs as f32).sqrt(),
            Role::Scale => 1.0,
            Role::Shift => 0.0,
        })
    }

    /// With these parameters and, if they are given, these running statistics, each in PyTorch's order.
    pub fn from_lists(m: usize, parameters: &[f32], statistics: &[f32]) -> Self {
        let mut parameters = parameters.iter();
        let mut network = Self::filled(m, |_| parameters.next().copied().unwrap_or_default());
        for ((stage, place), &value) in network.statistics_places().into_iter().zip(statistics) {
            cast_slice_mut(&mut network.running[stage])[place] = value;
        }
        network
    }

    fn filled(m: usize, mut value: impl FnMut(Role) -> f32) -> Self {
        let layers = Rc::new(Layers::new(m));
        let weights = Matrix::from_rows(1, layers.len(), |_, list| {
            layers.parameters().into_iter().for_each(|(place, role)| list[place] = value(role));
        });
        let running = std::array::from_fn(|stage| vec![[ZERO, [f32x4::ONE; 2]]; layers.blocks[stage]]);
        Self { layers, weights, running }
    }

    /// Its parameters, in PyTorch's order.
    pub fn parameters(&self) -> Vec<f32> {
        self.listed(&self.weights)
    }

    /// Each normalisation's running means, and then its variances.
    pub fn statistics(&self) -> Vec<f32> {
        self.statistics_places().into_iter().map(|(stage, place)| cast_slice(&self.running[stage])[place]).collect()
    }

    pub(super) fn listed(&self, list: &Matrix) -> Vec<f32> {
        self.layers.parameters().into_iter().map(|(place, _)| list.row(0)[place]).collect()
    }

    fn statistics_places(&self) -> Vec<(usize, usize)> {
        let of_moment = |index: usize| {
            (0..self.layers.channels[index / 2])
                .map(move |at| (index / 2, (at / DEPTH * 2 + index % 2) * DEPTH + at % DEPTH))
        };
        (0..2 * STAGES).flat_map(of_moment).collect()
    }

    /// The outputs for some images, with the running statistics.
    pub fn logits(&self, images: &[Image]) -> Vec<Logits> {
        let norms: [_; STAGES] = std::array::from_fn(|stage| self.norms(stage, &self.running[stage]));
        let [mut values, mut activations] =
            [(); 2].map(|()| vec![[ZERO; GROUP]; self.layers.size(0).max(self.layers.size(1))]);
        let (groups, rest) = images.as_chunks::<GROUP>();
        let last = (!rest.is_empty()).then(|| std::array::from_fn(|index| rest[index % rest.len()]));
        let mut logits = Vec::new();
        for group in groups.iter().chain(&last) {
            for (stage, norms) in norms.iter().enumerate() {
                let size = self.layers.size(stage);
                self.convolve(stage, group, &activations, &mut values[..size]);
                activate(norms, &values[..size], GROUP, &mut activations[..size]);
            }
            logits.extend(self.classify(&self.pool(&activations)));
        }
        logits.truncate(images.len());
        logits
    }

    pub(super) fn norms(&self, stage: usize, moments: &[Moments]) -> Vec<Norm> {
        let learned = part(&self.weights, &self.layers.ranges[stage][1]);
        moments.iter().zip(learned).map(|(&moments, &learned)| Norm::new(moments, learned)).collect()
    }

    /// One group's values before a normalisation, from its images or else from the activations before.
    pub(super) fn convolve(&self, stage: usize, images: &[Image; GROUP], input: &[Block], output: &mut [Block]) {
        let weights = &self.layers.ranges[stage][0];
        match stage.checked_sub(1) {
            None => first::forward(images, part(&self.weights, weights), output),
            Some(before) => self.layers.later[before].forward(input, part(&self.weights, weights), output),
        }
    }

    /// The mean over the places of one group's last activations.
    pub(super) fn pool(&self, activations: &[Block]) -> Vec<Block> {
        let (blocks, size) = (self.layers.blocks[STAGES - 1], self.layers.size(STAGES - 1));
        let (mut means, share) = (vec![[ZERO; GROUP]; blocks], f32x4::splat(blocks as f32 / size as f32));
        for place in activations[..size].chunks_exact(blocks) {
            cast_slice_mut::<_, f32x4>(&mut means)
                .iter_mut()
                .zip(cast_slice::<_, f32x4>(place))
                .for_each(|(mean, &value)| *mean += share * value);
        }
        means
    }

    pub(super) fn classify(&self, pooled: &[Block]) -> [Logits; GROUP] {
        let ([weights, biases], mut sums) = (&self.layers.ranges[STAGES], [[ZERO; GROUP]; 2]);
        self.layers.later[STAGES - 1].forward(pooled, part(&self.weights, weights), &mut sums);
        let biases: &[f32] = part(&self.weights, biases);
        std::array::from_fn(|image| {
            std::array::from_fn(|class| numbers(&sums[class / DEPTH])[image][class % DEPTH] + biases[class])
        })
    }
}

/// Each class's probability, and the logarithm of the sum of the outputs' exponentials.
pub fn softmax(logits: &Logits) -> (Logits, f64) {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    let powers = [0, 4, 8].map(|first| {
        exp(f32x4::from_array(std::array::from_fn(|lane| logits.get(first + lane).map_or(0.0, |logit| logit - most))))
    });
    let powers: &[f32] = &cast_slice(&powers)[..logits.len()];
    let sum: f64 = powers.iter().copied().map(f64::from).sum();
    (std::array::from_fn(|class| powers[class] / sum as f32), f64::from(most) + sum.ln())
}
