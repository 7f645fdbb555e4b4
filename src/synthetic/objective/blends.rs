//! The blends of every point of one label with every point of one label, in terms of their margins yᵢ·f in bits.
//!
//! The activation's straight part separates into a sum over i and one over j. Only its bend takes a pass over the pairs,
//! and none for a first point whose blends all miss it. First points with the same patch share one pass.

use std::f32::consts::{LN_2, LOG2_E};

use wide::f32x4;

use super::bend::{Arguments, Bend};
use super::class::{Block, Class, MOST_IN_BLOCK};
use crate::common::kernels::lanes::at_least;
use crate::common::kernels::logistic::{falling_sigmoids, softplus_excess};
use crate::common::kernels::matrix::{LANES, Matrix, add_scaled, total};
use crate::synthetic::network::Network;

const FAR: f32 = 1e37;

/// Working memory, with a column for each second point.
#[derive(Default)]
pub struct Scratch {
    /// A row for each first point of the present block.
    margins: Matrix,
    slopes: Matrix,
    /// One row for all of them: what their margins share, and later the sum of their slopes.
    common: Matrix,
}

pub struct Blends<'a> {
    classes: [&'a Class; 2],
    shares: [f32; 2],
    rows: Vec<Row>,
    /// For the first and for the second points, what each gives to each row's bend.
    parts: [Matrix; 2],
    /// What each gives to the straight part of the margin, as one row.
    straight: [Matrix; 2],
    /// The weight on the label that is not yᵢ.
    miss: f32,
    scratch: &'a mut Scratch,
}

/// One filter in one place.
struct Row {
    /// What its activation counts for in the margin.
    weight: f32,
    bend: Bend,
    /// The most that a second point gives.
    most: f32,
}

impl<'a> Blends<'a> {
    /// Takes the weight on the first points, and their class and the second points'.
    pub fn new(blend: f32, network: Network, classes: [&'a Class; 2], scratch: &'a mut Scratch) -> Self {
        let ([firsts, seconds], shares) = (classes, [blend, 1.0 - blend]);
        let count = firsts.pre.rows();
        let mut parts = classes.map(|class| Matrix::zeros(count, class.lanes.len()));
        let mut straight = classes.map(|class| Matrix::zeros(1, class.lanes.len()));
        // The padding meets no bend, and is classified beyond doubt.
        parts[1].pad(-FAR);
        straight[1].pad(FAR);
        let row = |row: usize| {
            let bend = Bend::around(network, shares[0] * firsts.means[row] + shares[1] * seconds.means[row]);
            let weight = LOG2_E * firsts.label * if 2 * row < count { network.scale } else { -network.scale };
            for (side, pre) in classes.map(|class| class.pre.tiles(row)).into_iter().enumerate() {
                add_scaled(parts[side].tiles_mut(row), bend.direction() * shares[side], pre);
                add_scaled(straight[side].all_mut(), weight * bend.slopes()[0] * shares[side], pre);
            }
            add_scaled(parts[0].tiles_mut(row), bend.origin(), firsts.ones.all());
            add_scaled(straight[0].all_mut(), weight * bend.intercept(), firsts.ones.all());
            let most = parts[1].lanes(row).iter().copied().fold(f32x4::splat(-FAR), f32x4::fast_max);
            Row { weight, bend, most: most.fast_reduce_max() }
        };
        let rows = (0..count).map(row).collect();
        let miss = if firsts.label == seconds.label { 0.0 } else { shares[1] };
        let Scratch { margins, slopes, common } = scratch;
        for (matrix, rows) in [(margins, MOST_IN_BLOCK), (slopes, MOST_IN_BLOCK), (common, 1)] {
            matrix.reshape(rows, seconds.lanes.len());
        }
        Self { classes, shares, rows, parts, straight, miss, scratch }
    }

    /// The sum of their losses.
    pub fn loss(&mut self) -> f64 {
        let mut sum = 0.0;
        for block in self.blocks() {
            self.forward(block);
            for first in 0..block.points.len() {
                let margins = self.scratch.margins.lanes(first).iter().map(|&margin| margin * LN_2);
                let straight =
                    |(margin, &real): (f32x4, &f32x4)| at_least(-margin, f32x4::ZERO) + real * margin * self.miss;
                let straight: f32x4 = margins.clone().zip(self.classes[1].ones.lanes(0)).map(straight).sum();
                sum += f64::from(total(straight + softplus_excess(margins)));
            }
        }
        sum
    }

    /// For each first and each second point, the sums of its pairs' slopes: times each row's gates, and last alone.
    pub fn backward(&mut self) -> [Matrix; 2] {
        let count = self.rows.len();
        let [mut firsts, mut seconds] = self.parts.each_ref().map(|part| Matrix::zeros(count + 1, part.columns()));
        for block in self.blocks() {
            self.forward(block);
            self.find_slopes(&mut firsts.row_mut(count)[block.points.clone()]);
            let Scratch { slopes, common, .. } = &*self.scratch;
            add_scaled(seconds.tiles_mut(count), 1.0, common.all());
            for (index, row) in self.rows.iter().enumerate() {
                // A shared patch's whole sum goes to the first point that has it.
                let is_shared = self.classes[0].shares(block, index);
                let (arguments, own) = (
                    row.arguments(&self.parts, index, block, is_shared),
                    &mut firsts.row_mut(index)[block.points.start..],
                );
                row.bend.add_gated(arguments, if is_shared { common } else { slopes }, own, seconds.tiles_mut(index));
            }
        }
        [firsts, seconds]
    }

    /// Adds `factor` times the loss's slopes in one side's pre-activations, from its sums of [`Self::backward`].
    pub fn add_slopes(&self, side: usize, sums: &Matrix, factor: f32, slopes: &mut Matrix) {
        for (index, row) in self.rows.iter().enumerate() {
            for (slope, sums) in row.bend.slopes().into_iter().zip([sums.tiles(self.rows.len()), sums.tiles(index)]) {
                add_scaled(slopes.tiles_mut(index), LN_2 * factor * self.shares[side] * row.weight * slope, sums);
            }
        }
    }

    fn blocks(&self) -> &'a [Block] {
        if self.classes[1].lanes.is_empty() { &[] } else { &self.classes[0].blocks }
    }

    /// Finds a block's margins.
    fn forward(&mut self, block: &Block) {
        let Scratch { margins, common, .. } = self.scratch;
        let add_bends = |shared: bool, sums: &mut Matrix| {
            for (index, row) in
                self.rows.iter().enumerate().filter(|(index, _)| self.classes[0].shares(block, *index) == shared)
            {
                row.bend.add_values(row.arguments(&self.parts, index, block, shared), row.weight, sums);
            }
        };
        common.all_mut().copy_from_slice(self.straight[1].all());
        add_bends(true, common);
        for (index, own) in self.straight[0].row(0)[block.points.clone()].iter().copied().map(f32x4::splat).enumerate()
        {
            for (margins, others) in margins.tiles_mut(index).iter_mut().zip(common.all()) {
                *margins = others.map(|other| own + other);
            }
        }
        add_bends(false, margins);
    }

    /// Turns a block's margins into the loss's slopes, and sums those for each first and each second point.
    fn find_slopes(&mut self, first_sums: &mut [f32]) {
        let Scratch { margins, slopes, common } = self.scratch;
        common.clear();
        let second_sums = common.lanes_mut(0);
        let used = &mut margins.all_mut().as_flattened_mut()[..first_sums.len() * second_sums.len()];
        falling_sigmoids(used, slopes.all_mut().as_flattened_mut());
        let (miss, padding) = (f32x4::splat(self.miss), LANES * second_sums.len() - slopes.columns());
        for (first, own) in first_sums.iter_mut().enumerate() {
            let mut sum = f32x4::ZERO;
            let fractions = slopes.lanes_mut(first).iter_mut().zip(margins.lanes(first));
            for ((slope, &denominator), second) in fractions.zip(&mut *second_sums) {
                *slope = miss - *slope / denominator;
                *second += *slope;
                sum += *slope;
            }
            *own = total(sum) - self.miss * padding as f32;
        }
    }
}

impl Row {
    fn arguments<'a>(&self, parts: &'a [Matrix; 2], index: usize, block: &Block, is_shared: bool) -> Arguments<'a> {
        let firsts = &parts[0].row(index)[block.points.start..][..if is_shared { 1 } else { block.points.len() }];
        Arguments { firsts, seconds: parts[1].tiles(index), most: self.most }
    }
}
