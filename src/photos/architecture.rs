//! The convolutional network's layers, and where each one's parameters lie in a single flat list.
//!
//! ```text
//! layer   operation                                           output
//! 0       5 × 5 convolution of stride 2, batch norm, ReLU     14 × 14 × m
//! 1       3 × 3 convolution of stride 2, batch norm, ReLU      7 × 7 × 2m
//! 2       3 × 3 convolution of stride 2, batch norm, ReLU      4 × 4 × 4m
//! 3       mean over the positions, then a linear layer         10 logits
//! ```
//!
//! The first three are the *stages*, and the last is the *head*. With all parameters in one list, the optimiser's
//! update is a few vector operations. The list is in the kernels' order, with the channels padded with zeros to blocks
//! of eight. [`Architecture::parameter_slots`] maps PyTorch's order onto it.
//!
//! A *group* is the four images that go through the network together.

use std::ops::Range;

use super::collection::CLASSES;
use super::convolution::Convolution;
use super::image::SIDE;
use super::input_convolution;
use super::tensor::BLOCK_CHANNELS;

/// The number of layers with batch normalisation.
pub const STAGES: usize = 3;

pub struct Architecture {
    /// The stages, and then the head.
    layers: Vec<ConvLayer>,
    /// The convolution of each layer but the first. The head's linear layer is a 1 × 1 convolution on one position.
    convolutions: Vec<Convolution>,
    /// The length of the list of parameters.
    list_length: usize,
}

/// One layer's sizes, and its parts of the list of parameters.
pub struct ConvLayer {
    /// Its output channels.
    pub channels: usize,
    /// The blocks of eight that hold them.
    pub channel_blocks: usize,
    /// The positions in its output.
    pub positions: usize,
    /// For each block of output channels, a row of eight weights for each tap and input channel.
    pub weights: Range<usize>,
    /// For each block of output channels, a row of batch norm's scales and a row of its shifts. The head has only a row
    /// of biases.
    pub affine: Range<usize>,
    input_channels: usize,
    /// The same with their padding.
    stored_input_channels: usize,
    /// The offsets within its kernel.
    taps: usize,
}

/// One of PyTorch's parameters.
pub struct ParameterSlot {
    /// Its index in the list.
    pub index: usize,
    pub role: ParameterRole,
}

/// What a parameter is, as far as its initialisation depends on that.
#[derive(Clone, Copy)]
pub enum ParameterRole {
    /// A weight or a bias of a layer whose outputs each sum this many inputs.
    Weight { fan_in: usize },
    /// Batch norm's γ.
    Scale,
    /// Batch norm's β.
    Shift,
}

impl Architecture {
    /// With `m` channels in the first stage.
    pub fn new(m: usize) -> Self {
        let mut architecture = Self { layers: Vec::new(), convolutions: Vec::new(), list_length: 0 };
        architecture.push_layer(m, input_convolution::KERNEL_SIDE, SIDE);
        architecture.push_layer(2 * m, 3, SIDE / 2);
        architecture.push_layer(4 * m, 3, SIDE / 4);
        architecture.push_layer(CLASSES.len(), 1, 1);
        architecture
    }

    fn push_layer(&mut self, channels: usize, kernel_side: usize, input_side: usize) {
        let channel_blocks = channels.div_ceil(BLOCK_CHANNELS);
        let taps = kernel_side * kernel_side;
        // The first layer reads the image's one channel, without padding.
        let mut input_channels = 1;
        let mut stored_input_channels = 1;
        if let Some(previous) = self.layers.last() {
            input_channels = previous.channels;
            stored_input_channels = previous.channel_blocks * BLOCK_CHANNELS;
            self.convolutions.push(Convolution::new(input_side, kernel_side, previous.channel_blocks, channel_blocks));
        }

        let is_head = self.layers.len() == STAGES;
        let affine_rows = if is_head { 1 } else { 2 };
        let weights = self.reserve(taps * stored_input_channels * channel_blocks * BLOCK_CHANNELS);
        let affine = self.reserve(affine_rows * channel_blocks * BLOCK_CHANNELS);
        let positions = input_side.div_ceil(2).pow(2);
        self.layers.push(ConvLayer {
            channels,
            channel_blocks,
            positions,
            weights,
            affine,
            input_channels,
            stored_input_channels,
            taps,
        });
    }

    /// Appends a part of this length to the list.
    fn reserve(&mut self, length: usize) -> Range<usize> {
        let start = self.list_length;
        self.list_length += length;
        start..self.list_length
    }

    pub fn list_length(&self) -> usize {
        self.list_length
    }

    pub fn stage(&self, stage: usize) -> &ConvLayer {
        &self.layers[stage]
    }

    pub fn head(&self) -> &ConvLayer {
        &self.layers[STAGES]
    }

    /// The convolution of any stage but the first, which has its own kernels.
    pub fn convolution(&self, stage: usize) -> &Convolution {
        &self.convolutions[stage - 1]
    }

    pub fn head_convolution(&self) -> &Convolution {
        &self.convolutions[STAGES - 1]
    }

    /// Every parameter, in PyTorch's order. That goes layer by layer, with the weights by output channel, input channel
    /// and tap, and then the scales and the shifts, or the biases.
    pub fn parameter_slots(&self) -> Vec<ParameterSlot> {
        let mut slots = Vec::new();
        for (depth, layer) in self.layers.iter().enumerate() {
            let weight_role = ParameterRole::Weight { fan_in: layer.input_channels * layer.taps };
            let weight_rows = layer.taps * layer.stored_input_channels;
            for output in 0..layer.channels {
                for input in 0..layer.input_channels {
                    for tap in 0..layer.taps {
                        let tap = if depth == 0 { input_convolution::tap_index(tap) } else { tap };
                        let row = tap * layer.stored_input_channels + input;
                        let index = layer.weights.start + blocked_index(weight_rows, row, output);
                        slots.push(ParameterSlot { index, role: weight_role });
                    }
                }
            }

            let roles: &[_] =
                if depth < STAGES { &[ParameterRole::Scale, ParameterRole::Shift] } else { &[weight_role] };
            for (row, &role) in roles.iter().enumerate() {
                for output in 0..layer.channels {
                    slots.push(ParameterSlot {
                        index: layer.affine.start + blocked_index(roles.len(), row, output),
                        role,
                    });
                }
            }
        }
        slots
    }
}

impl ConvLayer {
    /// The blocks in its output for one group of images.
    pub fn output_blocks(&self) -> usize {
        self.positions * self.channel_blocks
    }

    /// Where one group's output lies in a tensor that holds those of a whole batch.
    pub fn group_range(&self, group: usize) -> Range<usize> {
        group * self.output_blocks()..(group + 1) * self.output_blocks()
    }
}

/// The index of a channel's entry in one row, where each block of eight channels stores all its `rows` together.
fn blocked_index(rows: usize, row: usize, channel: usize) -> usize {
    let block = channel / BLOCK_CHANNELS;
    (block * rows + row) * BLOCK_CHANNELS + channel % BLOCK_CHANNELS
}
