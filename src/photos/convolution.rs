//! A convolution with a stride of 2 and "same" zero padding, forward and backward, on one group of four images.
//!
//! Tensors are slices of [`Block`]s, each of which has eight channels at one position. A *tap* is one offset within the
//! kernel. The convolution is a set of *connections*, each of which adds one input block, times one 8 × 8 block of
//! weights, to one output block. All three passes are sums over those connections:
//!
//! ```text
//! output[o]          = Σ input[i] · weights[w]                 over the connections with that o
//! ∂L/∂input[i]       = Σ ∂L/∂output[o] · weights[w]ᵀ           over those with that i
//! ∂L/∂weights[w]     = Σ input[i]ᵀ · ∂L/∂output[o]             over those with that w
//! ```
//!
//! The connections are listed once, in advance. Taps that fall on the padding are left out, which on feature maps this
//! small saves much of the work. The weight blocks are ordered by output block, then tap, then input block.

use std::array::from_fn;

use bytemuck::{cast, cast_mut, cast_ref};
use wide::f32x8;

use super::tensor::{
    BLOCK_CHANNELS, Block, Channels, GROUP_IMAGES, WeightBlock, add_product, as_numbers, opaque_count, unrolled,
};

const STRIDE: usize = 2;

pub struct Convolution {
    /// A sum for each block of the output.
    forward: Vec<BlockSum>,
    /// A sum for each block of the input.
    backward: Vec<BlockSum>,
    /// A sum for each block of the weights.
    weight_gradient: Vec<BlockSum>,
}

/// One block of a result, as a sum of products of blocks.
struct BlockSum {
    target: usize,
    terms: Vec<BlockProduct>,
}

/// The indices of the two blocks in one product, in the order of the equations above.
#[derive(Clone, Copy)]
struct BlockProduct {
    left: usize,
    right: usize,
}

impl Convolution {
    /// For a square input and a square kernel of an odd side, between these numbers of blocks of channels.
    pub fn new(input_side: usize, kernel_side: usize, input_blocks: usize, output_blocks: usize) -> Self {
        let output_side = input_side.div_ceil(STRIDE);
        let taps = kernel_side * kernel_side;
        let empty_sums =
            |count: usize| -> Vec<_> { (0..count).map(|target| BlockSum { target, terms: Vec::new() }).collect() };
        let mut forward = empty_sums(output_side * output_side * output_blocks);
        let mut backward = empty_sums(input_side * input_side * input_blocks);
        let mut weight_gradient = empty_sums(output_blocks * taps * input_blocks);

        // Along one axis: the input position that a tap reads for an output position, unless that is padding.
        let source_of = |position: usize, offset: usize| {
            (STRIDE * position + offset).checked_sub(kernel_side / 2).filter(|&source| source < input_side)
        };
        for (weights, weight_sum) in weight_gradient.iter_mut().enumerate() {
            let output_block = weights / input_blocks / taps;
            let tap = weights / input_blocks % taps;
            let input_block = weights % input_blocks;
            for row in 0..output_side {
                let Some(input_row) = source_of(row, tap / kernel_side) else { continue };
                for column in 0..output_side {
                    let Some(input_column) = source_of(column, tap % kernel_side) else { continue };
                    let input = (input_row * input_side + input_column) * input_blocks + input_block;
                    let output = (row * output_side + column) * output_blocks + output_block;
                    forward[output].terms.push(BlockProduct { left: input, right: weights });
                    backward[input].terms.push(BlockProduct { left: output, right: weights });
                    weight_sum.terms.push(BlockProduct { left: input, right: output });
                }
            }
        }

        // With sums of one length together, the processor can predict where each loop ends.
        for sums in [&mut forward, &mut backward, &mut weight_gradient] {
            sums.sort_by_key(|sum| sum.terms.len());
        }
        Self { forward, backward, weight_gradient }
    }

    /// Writes the output.
    pub fn forward(&self, input: &[Block], weights: &[WeightBlock], output: &mut [Block]) {
        multiply_blocks(&self.forward, input, weights, output);
    }

    /// Writes the gradient in the input, given the [`transposed`] weights.
    pub fn backward(&self, output_gradients: &[Block], transposed: &[WeightBlock], input_gradients: &mut [Block]) {
        multiply_blocks(&self.backward, output_gradients, transposed, input_gradients);
    }

    /// Adds this group's part of the gradient in the weights.
    pub fn add_weight_gradient(&self, input: &[Block], output_gradients: &[Block], gradient: &mut [WeightBlock]) {
        for sum in &self.weight_gradient {
            // The registers hold the sums for four input channels, which is half of a block of weights.
            let [first_half, second_half] = cast_mut::<_, [[Channels; 4]; 2]>(&mut gradient[sum.target]);
            add_outer_products::<0>(&sum.terms, input, output_gradients, first_half);
            add_outer_products::<4>(&sum.terms, input, output_gradients, second_half);
        }
    }
}

/// The weights with the input and output channels of each block exchanged. The blocks keep their order.
pub fn transposed(weights: &[WeightBlock]) -> Vec<WeightBlock> {
    type WeightNumbers = [[f32; BLOCK_CHANNELS]; BLOCK_CHANNELS];
    let transpose = |block: &WeightBlock| {
        let numbers: &WeightNumbers = cast_ref(block);
        cast::<WeightNumbers, WeightBlock>(from_fn(|output| from_fn(|input| numbers[input][output])))
    };
    weights.iter().map(transpose).collect()
}

/// The kernel of both passes: `target[sum.target] = Σ source[left] · weights[right]`.
#[inline(never)]
fn multiply_blocks(sums: &[BlockSum], source: &[Block], weights: &[WeightBlock], target: &mut [Block]) {
    let channels = opaque_count(BLOCK_CHANNELS);
    for sum in sums {
        let mut total = [f32x8::ZERO; GROUP_IMAGES];
        for &BlockProduct { left, right } in &sum.terms {
            let values = as_numbers(&source[left]);
            let weights = &weights[right];
            for channel in 0..channels {
                unrolled!(image in [0, 1, 2, 3] {
                    add_product(&mut total[image], values[image][channel], weights[channel]);
                });
            }
        }
        target[sum.target] = cast(total);
    }
}

/// For the four input channels from `FIRST_CHANNEL` on, adds each one's value times the output's gradients, summed over
/// the terms and the images.
#[inline(always)]
fn add_outer_products<const FIRST_CHANNEL: usize>(
    terms: &[BlockProduct],
    input: &[Block],
    output_gradients: &[Block],
    target: &mut [Channels; 4],
) {
    let mut total: [f32x8; 4] = cast(*target);
    let images = opaque_count(GROUP_IMAGES);
    for &BlockProduct { left, right } in terms {
        let values = as_numbers(&input[left]);
        let gradients = &output_gradients[right];
        for image in 0..images {
            unrolled!(channel in [0, 1, 2, 3] {
                add_product(&mut total[channel], values[image][FIRST_CHANNEL + channel], gradients[image]);
            });
        }
    }
    *target = cast(total);
}
