//! A batch's patch outputs, arranged place by place so that one SIMD vector holds four points.

use wide::f32x4;

use super::places::{Places, members};
use crate::common::kernels::matrix::{LANES, Matrix, total};
use crate::synthetic::data::layout::Layout;

/// Some training points. Spare lanes repeat the first point, with the label 0.
pub struct Batch {
    size: usize,
    labels: Vec<f32x4>,
    mean_label: f32,
    /// Place by place, the distinct patch in each lane.
    slots: Vec<usize>,
    outputs: Matrix,
    slopes: Matrix,
}

impl Batch {
    /// A batch of all the points.
    pub fn whole(layout: &Layout) -> Self {
        let n = layout.labels.len();
        let outputs = Matrix::zeros(layout.places, n);
        let mut batch =
            Self { size: 0, labels: Vec::new(), mean_label: 0.0, slots: Vec::new(), slopes: outputs.clone(), outputs };
        batch.select(layout, &Vec::from_iter(0..n));
        batch
    }

    pub fn select(&mut self, layout: &Layout, points: &[usize]) {
        self.size = points.len();
        self.labels.clear();
        self.labels.extend(points.chunks(LANES).map(|points| {
            f32x4::from_array(std::array::from_fn(|lane| points.get(lane).map_or(0.0, |&point| layout.labels[point])))
        }));
        self.mean_label = total(self.labels.iter().sum()) / self.size();
        let padded = points.iter().chain(std::iter::repeat(&points[0])).take(LANES * self.labels.len());
        self.slots.clear();
        for place in 0..layout.places {
            self.slots.extend(padded.clone().map(|&point| layout.point(point)[place]));
        }
    }

    /// Takes the distinct patches' outputs.
    pub fn gather(&mut self, outputs: &[f32]) {
        for (place, slots) in self.slots.chunks_exact(LANES * self.labels.len()).enumerate() {
            for (target, slots) in self.outputs.lanes_mut(place).iter_mut().zip(slots.as_chunks::<LANES>().0) {
                *target = f32x4::from_array(slots.map(|slot| outputs[slot]));
            }
        }
    }

    /// Moves the slopes out, adding each to its distinct patch's.
    pub fn scatter(&mut self, slopes: &mut [f32]) {
        for (place, slots) in self.slots.chunks_exact(LANES * self.labels.len()).enumerate() {
            let own = bytemuck::cast_slice_mut::<f32x4, f32>(self.slopes.lanes_mut(place));
            slots.iter().zip(&own[..self.size]).for_each(|(&slot, slope)| slopes[slot] += slope);
        }
        self.slopes.clear();
    }

    /// Place by place, each point's distinct patch.
    pub(super) fn patches(&self) -> impl Iterator<Item = &[usize]> {
        self.slots.chunks_exact(LANES * self.labels.len()).map(|slots| &slots[..self.size])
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

    /// Writes each point's total output over these places.
    pub(super) fn sum(&self, places: Places, sums: &mut Vec<f32x4>) {
        sums.resize(self.labels.len(), f32x4::ZERO);
        let mut places = members(places).map(|place| self.outputs.lanes(place));
        // Adding zero keeps this a loop, for the reason given at `Matrix::clear`.
        sums.iter_mut().zip(places.next().unwrap_or_default()).for_each(|(sum, output)| *sum = *output + f32x4::ZERO);
        for outputs in places {
            sums.iter_mut().zip(outputs).for_each(|(sum, output)| *sum += *output);
        }
    }

    /// Adds each point's slope to all of these places.
    pub(super) fn spread(&mut self, places: Places, slopes: &[f32x4]) {
        for place in members(places) {
            self.slopes.lanes_mut(place).iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += *slope);
        }
    }

    /// The mean over the points of `term(label, value)`.
    pub(super) fn mean(&self, values: &[f32x4], term: impl Fn(f32x4, f32x4) -> f32x4) -> f64 {
        let terms = self.labels.iter().zip(values).map(|(&y, &value)| f64::from(total(y.abs() * term(y, value))));
        terms.sum::<f64>() / self.size as f64
    }
}
