//! A convolution with a stride of 2, as lists of which blocks meet which weights. Padding is never multiplied.
//!
//! One group's tensor holds its blocks of channels place by place. The weights go by output block, tap and input block.

use crate::common::ascending;
use bytemuck::{cast_mut, cast_ref};

use super::block::{Block, DEPTH, GROUP, Weights, ZERO, add_product, numbers, opaque, unrolled};

pub struct Convolution {
    /// For each block of the input: the output's blocks that it meets, each with their weights.
    backward: Lists,
    /// For each block of the output: the same of the input.
    forward: Lists,
    /// For each block of weights: the blocks of the input and of the output that it joins.
    joined: Lists,
}

/// Lists of pairs of indices, each with its own index. They go by length, so that the processor can foresee their ends.
type Lists = Vec<(usize, Vec<[usize; 2]>)>;

impl Convolution {
    /// On `side` by `side` places, with a kernel of an odd side, between these numbers of blocks of channels.
    pub fn new(side: usize, kernel: usize, [inputs, outputs]: [usize; 2]) -> Self {
        let (places, taps) = (side.div_ceil(2), kernel * kernel);
        let along = |tap: usize| {
            (0..places)
                .filter_map(move |at| Some([(2 * at + tap).checked_sub(kernel / 2).filter(|from| *from < side)?, at]))
        };
        let counts = [side * side * inputs, places * places * outputs, outputs * taps * inputs];
        let [mut backward, mut forward, mut joined] =
            counts.map(|count| Vec::from_iter((0..count).map(|index| (index, Vec::new()))));
        for (weights, pairs) in &mut joined {
            let (to, tap, from) = (*weights / inputs / taps, *weights / inputs % taps, *weights % inputs);
            for ([y, row], [x, column]) in
                along(tap / kernel).flat_map(|down| along(tap % kernel).map(move |across| (down, across)))
            {
                let [input, output] = [(y * side + x) * inputs + from, (row * places + column) * outputs + to];
                backward[input].1.push([output, *weights]);
                forward[output].1.push([input, *weights]);
                pairs.push([input, output]);
            }
        }
        let [backward, forward, joined] =
            [backward, forward, joined].map(|lists| ascending(lists, |(_, pairs)| pairs.len() as f64));
        Self { backward, forward, joined }
    }

    /// Writes one group's output.
    pub fn forward(&self, input: &[Block], weights: &[Weights], output: &mut [Block]) {
        gather(&self.forward, input, weights, output);
    }

    /// Writes the slopes at one group's input, given the [`transposed`] weights.
    pub fn backward(&self, slopes: &[Block], transposed: &[Weights], input: &mut [Block]) {
        gather(&self.backward, slopes, transposed, input);
    }

    /// Adds one group's part of the weights' gradient.
    pub fn add_gradient(&self, input: &[Block], slopes: &[Block], gradient: &mut [Weights]) {
        for (index, pairs) in &self.joined {
            let [low, high] = cast_mut::<_, [Block; 2]>(&mut gradient[*index]);
            add_products::<0>(pairs, input, slopes, low);
            add_products::<GROUP>(pairs, input, slopes, high);
        }
    }
}

pub fn transposed(weights: &[Weights]) -> Vec<Weights> {
    let turned = |weights| {
        let weights = cast_ref::<_, [[f32; DEPTH]; DEPTH]>(weights);
        bytemuck::cast::<[[f32; DEPTH]; DEPTH], _>(std::array::from_fn(|to| {
            std::array::from_fn(|from| weights[from][to])
        }))
    };
    weights.iter().map(turned).collect()
}

#[inline(never)]
fn gather(lists: &Lists, source: &[Block], weights: &[Weights], target: &mut [Block]) {
    let depth = opaque(DEPTH);
    for (index, terms) in lists {
        let mut sums = [ZERO; GROUP];
        for &[from, by] in terms {
            let (values, weights) = (numbers(&source[from]), &weights[by]);
            for channel in 0..depth {
                unrolled!(image in [0, 1, 2, 3] { add_product(&mut sums[image], values[image][channel], weights[channel]); });
            }
        }
        target[*index] = sums;
    }
}

/// Adds, for four input channels from the `FIRST` on, their values times the slopes.
#[inline(always)]
fn add_products<const FIRST: usize>(pairs: &[[usize; 2]], input: &[Block], slopes: &[Block], target: &mut Block) {
    let (mut sums, group) = (*target, opaque(GROUP));
    for &[from, to] in pairs {
        let (values, slopes) = (numbers(&input[from]), &slopes[to]);
        for image in 0..group {
            unrolled!(channel in [0, 1, 2, 3] { add_product(&mut sums[channel], values[image][FIRST + channel], slopes[image]); });
        }
    }
    *target = sums;
}
