//! A batch of training points, laid out for SIMD: each point has one *lane*, and each of its P places has one row.
//!
//! The network gives one output for each distinct patch, but an objective needs them by point and place. So a gradient
//! takes three moves: [`SimdBatch::gather_outputs`], then the objective adds ∂L/∂z to each place of each point, and
//! then [`SimdBatch::scatter_gradients`] sums those back for each distinct patch.

use std::ops::Range;

use wide::f32x4;

use crate::common::kernels::matrix::{LANES, Matrix};
use crate::common::kernels::simd::{set_bits, sum_lanes};
use crate::synthetic::data::layout::PointLayout;

/// A set of places within a point, with one bit for each.
pub type PlaceSet = u64;

/// From this size on, a batch is sorted and has one group for each label. The outputs within a group then lie close
/// together, so CutMix needs fewer interpolation nodes. In a smaller batch, the sorting and padding would not pay.
const MIN_POINTS_TO_GROUP: usize = 64;

/// Some training points, in one or two *groups*. Each group is padded to whole SIMD vectors with copies of its first
/// point, whose label is 0. So multiplying by the label masks the padding.
#[derive(Default)]
pub struct SimdBatch {
    /// The number of points, without padding.
    size: usize,
    /// The label in each lane.
    labels: Vec<f32x4>,
    mean_label: f32,
    /// Each group's range of SIMD vectors.
    groups: Vec<Range<usize>>,
    /// The training point in each lane.
    points: Vec<usize>,
    /// The distinct patch in each lane, place after place.
    patch_indices: Vec<usize>,
    /// The patch outputs z, with a row for each place.
    outputs: Matrix,
    /// ∂L/∂z, in the same arrangement. It is zero between one gradient and the next.
    output_gradients: Matrix,
    /// A row of zeros, to stand in for a missing place.
    zeros: Vec<f32x4>,
}

impl SimdBatch {
    /// The batch of all the training points.
    pub fn full(layout: &PointLayout) -> Self {
        let points: Vec<usize> = (0..layout.labels.len()).collect();
        let mut batch = Self::default();
        batch.select(layout, &points);
        batch
    }

    /// Becomes the batch of these points, and reuses its memory.
    pub fn select(&mut self, layout: &PointLayout, points: &[usize]) {
        self.size = points.len();
        self.labels.clear();
        self.groups.clear();
        self.points.clear();
        if points.len() < MIN_POINTS_TO_GROUP {
            self.push_group(layout, points.iter().copied());
        } else {
            // Mixup shares work among neighbours that have the same feature in the same place.
            let mut points = points.to_vec();
            points
                .sort_by_cached_key(|&point| layout.places * layout.feature_of(point) + layout.place_of_feature(point));
            for label in [1.0, -1.0] {
                self.push_group(layout, points.iter().copied().filter(|&point| layout.labels[point] == label));
            }
        }
        self.mean_label = sum_lanes(self.labels.iter().sum()) / self.size();

        self.patch_indices.clear();
        for place in 0..layout.places {
            self.patch_indices.extend(self.points.iter().map(|&point| layout.point(point)[place]));
        }
        if self.outputs.columns() != self.points.len() {
            self.outputs = Matrix::zeros(layout.places, self.points.len());
            self.output_gradients = Matrix::zeros(layout.places, self.points.len());
            self.zeros = vec![f32x4::ZERO; self.labels.len()];
        }
    }

    /// Appends a group with its padding, unless it has no points.
    fn push_group(&mut self, layout: &PointLayout, points: impl Iterator<Item = usize>) {
        let first_lane = self.points.len();
        let first_vector = self.labels.len();
        self.points.extend(points);
        let Some(&first_point) = self.points.get(first_lane) else { return };

        self.labels.extend(self.points[first_lane..].chunks(LANES).map(|points| {
            let label_in = |lane: usize| points.get(lane).map_or(0.0, |&point| layout.labels[point]);
            f32x4::from_array(std::array::from_fn(label_in))
        }));
        self.points.resize(LANES * self.labels.len(), first_point);
        self.groups.push(first_vector..self.labels.len());
    }

    /// Copies each distinct patch's output to the places and lanes that hold that patch.
    pub fn gather_outputs(&mut self, patch_outputs: &[f32]) {
        for (place, patches) in self.patch_indices.chunks_exact(self.points.len()).enumerate() {
            let (patches, _) = patches.as_chunks::<LANES>();
            for (outputs, patches) in self.outputs.simd_row_mut(place).iter_mut().zip(patches) {
                *outputs = f32x4::from_array(patches.map(|patch| patch_outputs[patch]));
            }
        }
    }

    /// Adds each ∂L/∂z to that of its distinct patch, and resets it to zero. In the padding it must be zero already.
    pub fn scatter_gradients(&mut self, patch_gradients: &mut [f32]) {
        for (place, patches) in self.patch_indices.chunks_exact(self.points.len()).enumerate() {
            let (patches, _) = patches.as_chunks::<LANES>();
            for (gradients, patches) in self.output_gradients.simd_row_mut(place).iter_mut().zip(patches) {
                let [a, b, c, d] = *patches;
                if a == d && a == b && a == c {
                    // Four points with one feature are common, and four additions to it would wait for each other.
                    patch_gradients[a] += sum_lanes(*gradients);
                } else {
                    for (&patch, gradient) in patches.iter().zip(gradients.as_array()) {
                        patch_gradients[patch] += gradient;
                    }
                }
                *gradients = f32x4::ZERO;
            }
        }
    }

    /// For each place, the distinct patch in each lane.
    pub(super) fn patches_by_place(&self) -> impl Iterator<Item = &[usize]> {
        self.patch_indices.chunks_exact(self.points.len())
    }

    pub(super) fn groups(&self) -> &[Range<usize>] {
        &self.groups
    }

    pub(super) fn size(&self) -> f32 {
        self.size as f32
    }

    pub(super) fn mean_label(&self) -> f32 {
        self.mean_label
    }

    pub(super) fn labels(&self) -> &[f32x4] {
        &self.labels
    }

    /// Writes each point's total output over a set of places.
    pub(super) fn sum_outputs(&self, places: PlaceSet, sums: &mut Vec<f32x4>) {
        sums.resize(self.labels.len(), f32x4::ZERO);
        // Stores are what takes the time, so each pass adds two places.
        let mut rows = set_bits(places).map(|place| self.outputs.simd_row(place));
        let first = rows.next().unwrap_or_default();
        let second = rows.next().unwrap_or(&self.zeros);
        for (sum, (first, second)) in sums.iter_mut().zip(first.iter().zip(second)) {
            *sum = *first + *second;
        }
        while let Some(first) = rows.next() {
            let second = rows.next().unwrap_or(&self.zeros);
            for (sum, (first, second)) in sums.iter_mut().zip(first.iter().zip(second)) {
                *sum += *first + *second;
            }
        }
    }

    /// The backward pass of [`Self::sum_outputs`]: adds each point's gradient to each of these places.
    pub(super) fn add_gradients(&mut self, places: PlaceSet, gradients: &[f32x4]) {
        for place in set_bits(places) {
            for (sum, gradient) in self.output_gradients.simd_row_mut(place).iter_mut().zip(gradients) {
                *sum += *gradient;
            }
        }
    }

    /// Puts a value for each lane of the [`Self::full`] batch in the order of the training set, without the padding.
    pub(super) fn in_order_of_points(&self, values: &[f32x4]) -> Vec<f32> {
        let labels: &[f32] = bytemuck::cast_slice(&self.labels);
        let values: &[f32] = bytemuck::cast_slice(values);
        let mut ordered = vec![0.0; self.size];
        for (lane, &point) in self.points.iter().enumerate() {
            if labels[lane] != 0.0 {
                ordered[point] = values[lane];
            }
        }
        ordered
    }

    /// The mean of `term(label, value)` over the points, without the padding.
    pub(super) fn mean(&self, values: &[f32x4], term: impl Fn(f32x4, f32x4) -> f32x4) -> f64 {
        let terms = self.labels.iter().zip(values).map(|(&label, &value)| label.abs() * term(label, value));
        terms.map(|terms| f64::from(sum_lanes(terms))).sum::<f64>() / self.size as f64
    }
}
