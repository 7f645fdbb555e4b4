//! The network's shape, and where each of its weights lies in one list. Channels are padded to whole blocks with zeros.

use std::ops::Range;

use super::block::DEPTH;
use super::collection::CLASSES;
use super::convolution::Convolution;
use super::first::{self, PLACES, TAPS};

/// The layers that are normalised. The linear one after them is a convolution on a single place.
pub const STAGES: usize = 3;
pub const SIDES: [usize; STAGES + 1] = [PLACES, 7, 4, 1];
const KERNELS: [usize; STAGES] = [3, 3, 1];

pub struct Layers {
    /// Each layer's channels.
    pub channels: [usize; STAGES + 1],
    /// The same in blocks.
    pub blocks: [usize; STAGES + 1],
    /// Every layer but the first.
    pub later: [Convolution; STAGES],
    /// For each layer, its weights, and then its scales and shifts block by block. The last has only shifts.
    pub ranges: [[Range<usize>; 2]; STAGES + 1],
}

/// One of PyTorch's parameters.
#[derive(Clone, Copy)]
pub enum Role {
    /// With the number of inputs that its layer sums over.
    Weight(usize),
    Scale,
    Shift,
}

impl Layers {
    pub fn new(m: usize) -> Self {
        let channels = [m, 2 * m, 4 * m, CLASSES.len()];
        let blocks = channels.map(|channels| channels.div_ceil(DEPTH));
        let input_sides = [SIDES[0], SIDES[1], 1];
        let later =
            std::array::from_fn(|at| Convolution::new(input_sides[at], KERNELS[at], [blocks[at], blocks[at + 1]]));
        let mut end = 0;
        let ranges = std::array::from_fn(|layer| {
            let inputs = layer.checked_sub(1).map_or(TAPS, |before| KERNELS[before].pow(2) * blocks[before] * DEPTH);
            [inputs, if layer < STAGES { 2 } else { 1 }].map(|rows| {
                let start = end;
                end += rows * blocks[layer] * DEPTH;
                start..end
            })
        });
        Self { channels, blocks, later, ranges }
    }

    /// The list's length.
    pub fn len(&self) -> usize {
        self.ranges[STAGES][1].end
    }

    /// The blocks in one group's output of a layer.
    pub fn size(&self, layer: usize) -> usize {
        SIDES[layer].pow(2) * self.blocks[layer]
    }

    /// Every parameter in PyTorch's order, with its place in the list.
    pub fn parameters(&self) -> Vec<(usize, Role)> {
        let mut all = Vec::new();
        for (layer, [weights, learned]) in self.ranges.iter().enumerate() {
            let (inputs, taps, padded) = layer.checked_sub(1).map_or((1, TAPS, 1), |before| {
                (self.channels[before], KERNELS[before].pow(2), self.blocks[before] * DEPTH)
            });
            let place = |start: usize, rows: usize, row: usize, to: usize| {
                start + (to / DEPTH * rows + row) * DEPTH + to % DEPTH
            };
            let role = Role::Weight(inputs * taps);
            for to in 0..self.channels[layer] {
                let rows = (0..inputs * taps)
                    .map(|at| if layer == 0 { first::tap(at) } else { at % taps * padded + at / taps });
                all.extend(rows.map(|row| (place(weights.start, taps * padded, row, to), role)));
            }
            let roles: &[_] = if layer < STAGES { &[Role::Scale, Role::Shift] } else { &[role] };
            for (row, &role) in roles.iter().enumerate() {
                all.extend((0..self.channels[layer]).map(|to| (place(learned.start, roles.len(), row, to), role)));
            }
        }
        all
    }
}
