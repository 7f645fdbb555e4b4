//! A batch's points of one label, arranged for Mixup's pass over all pairs.
//!
//! A *unit* is one filter applied at one place, as in a convolution's feature map. The unit of filter w and place p has
//! the index w·P + p. Mixup mixes two points unit by unit, so a class keeps a row for each unit.
//!
//! The points are also cut into *chunks*, which Mixup pairs with a whole class at once. If all of a chunk's points have
//! the same feature in the same place, the units at that place are evaluated once for the chunk, not once for each
//! point.
//!
//! A *place* is one of the P positions of a patch in a point, and a point's *lane* is its index in the SIMD batch.

use std::ops::Range;

use crate::common::kernels::matrix::{Matrix, dot};
use crate::synthetic::objective::batch::SimdBatch;

/// Larger chunks share more work, but the margins of all a chunk's pairs must stay in the processor's nearest cache.
pub const MAX_CHUNK_POINTS: usize = 24;
/// Fewer points with a patch in common do not repay the overhead of a chunk of their own.
const MIN_POINTS_TO_SHARE: usize = 6;

pub struct Class {
    pub label: f32,
    /// A row for each unit, and a column for each point.
    pub pre_activations: Matrix,
    /// The mean of each of those rows.
    pub mean_pre_activations: Vec<f32>,
    /// One row, with a 1 for each point and zeros in the padding.
    pub ones: Matrix,
    pub chunks: Vec<Chunk>,
    /// Each point's lane in the batch.
    lanes: Vec<usize>,
    /// The number P of places in a point.
    places: usize,
}

/// Some consecutive points of a class.
pub struct Chunk {
    pub points: Range<usize>,
    /// A place in which they all have the same patch.
    shared_place: Option<usize>,
}

impl Class {
    /// The batch's points with this label. It has no pre-activations until [`Self::gather_pre_activations`].
    pub fn new(label: f32, batch: &SimdBatch, filters: usize) -> Self {
        let labels: &[f32] = bytemuck::cast_slice(batch.labels());
        let lanes: Vec<usize> = (0..labels.len()).filter(|&lane| labels[lane] == label).collect();
        let patches_by_place: Vec<&[usize]> = batch.patches_by_place().collect();
        let places = patches_by_place.len();
        Self {
            label,
            pre_activations: Matrix::zeros(filters * places, lanes.len()),
            mean_pre_activations: vec![0.0; filters * places],
            ones: Matrix::row_of_ones(lanes.len()),
            chunks: cut_into_chunks(&lanes, &patches_by_place),
            lanes,
            places,
        }
    }

    /// The number of points.
    pub fn size(&self) -> usize {
        self.lanes.len()
    }

    /// The number of units: filters times places.
    pub fn units(&self) -> usize {
        self.pre_activations.rows()
    }

    /// Whether all of a chunk's points have the same pre-activation in a unit, because they have the same patch there.
    pub fn is_shared(&self, chunk: &Chunk, unit: usize) -> bool {
        chunk.shared_place == Some(unit % self.places)
    }

    /// Copies its points' pre-activations out of Z, which has a row for each filter and a column for each distinct
    /// patch.
    pub fn gather_pre_activations(&mut self, batch: &SimdBatch, by_patch: &Matrix) {
        for (place, patches) in batch.patches_by_place().enumerate() {
            for filter in 0..by_patch.rows() {
                let source = by_patch.row(filter);
                let target = self.pre_activations.row_mut(filter * self.places + place);
                for (value, &lane) in target.iter_mut().zip(&self.lanes) {
                    *value = source[patches[lane]];
                }
            }
        }
        let size = self.size().max(1) as f32;
        for (unit, mean) in self.mean_pre_activations.iter_mut().enumerate() {
            *mean = dot(self.pre_activations.tiles(unit), self.ones.all_tiles()) / size;
        }
    }

    /// The backward pass of that: adds gradients by unit and point to those by filter and distinct patch.
    pub fn scatter_gradients(&self, gradients: &Matrix, batch: &SimdBatch, by_patch: &mut Matrix) {
        for (place, patches) in batch.patches_by_place().enumerate() {
            for filter in 0..by_patch.rows() {
                let source = gradients.row(filter * self.places + place);
                let target = by_patch.row_mut(filter);
                for (&lane, gradient) in self.lanes.iter().zip(source) {
                    target[patches[lane]] += gradient;
                }
            }
        }
    }
}

/// Greedily makes a chunk of each long run of points with a patch in common. The points between fill plain chunks.
fn cut_into_chunks(lanes: &[usize], patches_by_place: &[&[usize]]) -> Vec<Chunk> {
    let mut chunks: Vec<Chunk> = Vec::new();
    let mut start = 0;
    while let Some(&first_lane) = lanes.get(start) {
        let run_length = |patches: &[usize]| {
            let candidates = lanes[start..].iter().take(MAX_CHUNK_POINTS);
            candidates.take_while(|&&lane| patches[lane] == patches[first_lane]).count()
        };
        let runs = patches_by_place.iter().enumerate().map(|(place, patches)| (run_length(patches), place));
        let (length, place) = runs.max().unwrap_or_default();
        let points = start..start + length;
        start = points.end;

        if length >= MIN_POINTS_TO_SHARE {
            chunks.push(Chunk { points, shared_place: Some(place) });
        } else if let Some(last) = chunks.last_mut()
            && last.shared_place.is_none()
            && last.points.len() + length <= MAX_CHUNK_POINTS
        {
            last.points.end = points.end;
        } else {
            chunks.push(Chunk { points, shared_place: None });
        }
    }
    chunks
}
