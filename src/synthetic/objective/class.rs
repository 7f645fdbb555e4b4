//! A batch's points of one label, in the blocks that Mixup takes together.

use std::ops::Range;

use super::batch::Batch;
use crate::common::kernels::matrix::{Matrix, dot};

/// The margins of this many first points stay in a near cache.
pub const MOST_IN_BLOCK: usize = 24;
/// Fewer points with one patch do not pay for a block of their own.
const LEAST_SHARING: usize = 6;

pub struct Class {
    pub label: f32,
    /// Their lanes in the batch.
    pub lanes: Vec<usize>,
    /// A row for each filter in each place.
    pub pre: Matrix,
    pub means: Vec<f32>,
    /// One row, with zeros in the padding.
    pub ones: Matrix,
    pub blocks: Vec<Block>,
    places: usize,
}

/// Some neighbouring points of a class.
pub struct Block {
    pub points: Range<usize>,
    /// A place in which they all have the same patch.
    shared: Option<usize>,
}

impl Class {
    pub fn new(label: f32, batch: &Batch, pre: &Matrix) -> Self {
        let (labels, places) = (bytemuck::cast_slice::<_, f32>(batch.labels()), Vec::from_iter(batch.patches()));
        let lanes = Vec::from_iter((0..labels.len()).filter(|&lane| labels[lane] == label));
        let pre = Matrix::from_rows(pre.rows() * places.len(), lanes.len(), |row, values| {
            let (pre, patches) = (pre.row(row / places.len()), places[row % places.len()]);
            values.iter_mut().zip(&lanes).for_each(|(value, &lane)| *value = pre[patches[lane]]);
        });
        let ones = Matrix::from_rows(1, lanes.len(), |_, row| row.fill(1.0));
        let means = (0..pre.rows()).map(|row| dot(pre.tiles(row), ones.all()) / lanes.len().max(1) as f32).collect();
        Self { label, blocks: blocks(&lanes, &places), lanes, pre, means, ones, places: places.len() }
    }

    /// Whether a block's points all have the same patch in one of the rows.
    pub fn shares(&self, block: &Block, row: usize) -> bool {
        block.shared == Some(row % self.places)
    }

    /// Adds something of the shape of `pre` to the coefficients of the patches behind it.
    pub fn scatter(&self, values: &Matrix, batch: &Batch, coefficients: &mut Matrix) {
        for (place, patches) in batch.patches().enumerate() {
            for filter in 0..coefficients.rows() {
                let (target, values) = (coefficients.row_mut(filter), values.row(filter * self.places + place));
                self.lanes.iter().zip(values).for_each(|(&lane, value)| target[patches[lane]] += value);
            }
        }
    }
}

fn blocks(lanes: &[usize], places: &[&[usize]]) -> Vec<Block> {
    let (mut blocks, mut start) = (Vec::<Block>::new(), 0);
    while let Some(&first) = lanes.get(start) {
        let alike = |patches: &[usize]| {
            lanes[start..].iter().take(MOST_IN_BLOCK).take_while(|&&lane| patches[lane] == patches[first]).count()
        };
        let (count, place) = places.iter().copied().map(alike).zip(0..).max().unwrap_or_default();
        let shared = (count >= LEAST_SHARING).then_some(place);
        match blocks.last_mut() {
            Some(last) if last.shared.or(shared).is_none() && last.points.len() + count <= MOST_IN_BLOCK => {
                last.points.end += count
            }
            _ => blocks.push(Block { points: start..start + count, shared }),
        }
        start += count;
    }
    blocks
}
