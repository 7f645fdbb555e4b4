//! The blends of every point of one label with every point of one label, in terms of their margins yᵢ·f in bits.
//!
//! The activation's straight part separates into a sum over i and one over j. Only its bend takes a pass over the pairs,
//! and none for a first point whose blends all miss it.

use std::f32::consts::{LN_2, LOG2_E};

use wide::f32x4;

use super::bend::{Bend, Block};
use crate::common::kernels::logistic::{falling_sigmoids, softplus_sum};
use crate::common::kernels::matrix::{LANES, Matrix, TILE, add_scaled, dot, total};
use crate::synthetic::network::Network;

const FAR: f32 = 1e37;
/// First points that are taken together, in tiles. Their margins stay in the nearest cache.
const BLOCK_TILES: usize = 2;
const BLOCK: usize = BLOCK_TILES * TILE;

/// A batch's points of one label.
pub struct Class {
    label: f32,
    pub points: Vec<usize>,
    /// A row for each filter in each place.
    pub pre: Matrix,
    means: Vec<f32>,
    /// One row, with zeros in the padding.
    ones: Matrix,
}

/// A row for each first point of the present block.
#[derive(Default)]
pub struct Scratch {
    margins: Matrix,
    slopes: Matrix,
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

impl Class {
    pub fn new(label: f32, points: Vec<usize>, pre: Matrix) -> Self {
        let ones = Matrix::from_rows(1, points.len(), |_, row| row.fill(1.0));
        let means = (0..pre.rows()).map(|row| dot(pre.tiles(row), ones.all()) / points.len().max(1) as f32).collect();
        Self { label, points, pre, means, ones }
    }
}

impl<'a> Blends<'a> {
    /// Takes the weight on the first points, and their class and the second points'.
    pub fn new(blend: f32, network: Network, classes: [&'a Class; 2], scratch: &'a mut Scratch) -> Self {
        let ([firsts, seconds], shares) = (classes, [blend, 1.0 - blend]);
        let count = firsts.pre.rows();
        let mut parts = classes.map(|class| Matrix::zeros(count, class.points.len()));
        let mut straight = classes.map(|class| Matrix::zeros(1, class.points.len()));
        // The padding meets no bend, and is classified beyond doubt.
        parts.iter_mut().for_each(|part| part.pad(-FAR));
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
        for matrix in [&mut scratch.margins, &mut scratch.slopes] {
            matrix.reshape(BLOCK, seconds.points.len());
        }
        Self { classes, shares, rows, parts, straight, miss, scratch }
    }

    /// The sum of their losses.
    pub fn loss(&mut self) -> f64 {
        let mut sum = 0.0;
        for start in self.blocks() {
            for first in 0..self.forward(start) {
                let margins = &self.scratch.margins;
                let missed = LN_2 * self.miss * dot(margins.tiles(first), self.classes[1].ones.all());
                sum +=
                    f64::from(total(softplus_sum(margins.lanes(first).iter().map(|&margin| margin * -LN_2))) + missed);
            }
        }
        sum
    }

    /// For each first and each second point, the sums of its pairs' slopes: times each row's gates, and last alone.
    pub fn backward(&mut self) -> [Matrix; 2] {
        let count = self.rows.len();
        let [mut firsts, mut seconds] = self.parts.each_ref().map(|part| Matrix::zeros(count + 1, part.columns()));
        for start in self.blocks() {
            let end = start + self.forward(start);
            self.find_slopes(&mut firsts.row_mut(count)[start..end], seconds.lanes_mut(count));
            for (index, row) in self.rows.iter().enumerate() {
                let (block, slopes) = (row.block(&self.parts, index, start), &self.scratch.slopes);
                row.bend.add_gated(block, slopes, &mut firsts.row_mut(index)[start..], seconds.tiles_mut(index));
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

    /// Each block's first point.
    fn blocks(&self) -> impl Iterator<Item = usize> + use<> {
        let [firsts, seconds] = self.classes.map(|class| class.points.len());
        (0..if seconds > 0 { firsts } else { 0 }).step_by(BLOCK)
    }

    /// Finds a block's margins, and gives the number of its first points.
    fn forward(&mut self, start: usize) -> usize {
        let (firsts, margins) = (self.straight[0].row(0)[start..].iter().take(BLOCK), &mut self.scratch.margins);
        for (index, own) in firsts.clone().copied().map(f32x4::splat).enumerate() {
            for (margins, others) in margins.tiles_mut(index).iter_mut().zip(self.straight[1].all()) {
                *margins = others.map(|other| own + other);
            }
        }
        for (index, row) in self.rows.iter().enumerate() {
            row.bend.add_values(row.block(&self.parts, index, start), row.weight, margins);
        }
        firsts.len()
    }

    /// Turns a block's margins into the loss's slopes, and sums those for each first and each second point.
    fn find_slopes(&mut self, first_sums: &mut [f32], second_sums: &mut [f32x4]) {
        let Scratch { margins, slopes } = self.scratch;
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
    fn block<'a>(&self, [firsts, seconds]: &'a [Matrix; 2], index: usize, start: usize) -> Block<'a> {
        let rest = &firsts.tiles(index)[start / TILE..];
        Block { firsts: &rest[..BLOCK_TILES.min(rest.len())], seconds: seconds.tiles(index), most: self.most }
    }
}
