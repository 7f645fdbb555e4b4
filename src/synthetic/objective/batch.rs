//! A batch's patch outputs, arranged place by place so that one SIMD vector holds four points.

use std::ops::Range;

use wide::f32x4;

use crate::common::ascending;
use crate::common::kernels::lanes::set_bits;
use crate::common::kernels::matrix::{LANES, Matrix, total};
use crate::synthetic::data::layout::Layout;

/// A set of places, one bit each.
pub type Places = u64;

/// From this many points on, each label has vectors of its own, whose outputs lie close together.
const GROUPED_POINTS: usize = 64;

/// Some training points. A group's spare lanes repeat its first point, with the label 0.
#[derive(Default)]
pub struct Batch {
    size: usize,
    labels: Vec<f32x4>,
    mean_label: f32,
    /// The vectors of each group.
    groups: Vec<Range<usize>>,
    /// The point in each lane.
    points: Vec<usize>,
    /// Place by place, the distinct patch in each lane.
    slots: Vec<usize>,
    outputs: Matrix,
    slopes: Matrix,
    zeros: Vec<f32x4>,
}

impl Batch {
    /// A batch of all the points.
    pub fn whole(layout: &Layout) -> Self {
        let mut batch = Self::default();
        batch.select(layout, &Vec::from_iter(0..layout.labels.len()));
        batch
    }

    pub fn select(&mut self, layout: &Layout, points: &[usize]) {
        self.size = points.len();
        self.labels.clear();
        self.groups.clear();
        self.points.clear();
        if points.len() < GROUPED_POINTS {
            self.add_group(layout, points.iter());
        } else {
            // Mixup shares work among neighbours that have the same feature in the same place.
            let key =
                |&point: &usize| (layout.places * layout.feature_of(point) + layout.place_of_feature(point)) as f64;
            let points = ascending(points.iter().copied(), key);
            for label in [1.0, -1.0] {
                self.add_group(layout, points.iter().filter(|&&point| layout.labels[point] == label));
            }
        }
        self.mean_label = total(self.labels.iter().sum()) / self.size();
        self.slots.clear();
        for place in 0..layout.places {
            self.slots.extend(self.points.iter().map(|&point| layout.point(point)[place]));
        }
        if self.outputs.columns() != self.points.len() {
            [self.outputs, self.slopes] = [(); 2].map(|()| Matrix::zeros(layout.places, self.points.len()));
            self.zeros = vec![f32x4::ZERO; self.labels.len()];
        }
    }

    fn add_group<'a>(&mut self, layout: &Layout, points: impl Iterator<Item = &'a usize>) {
        let (start, first_vector) = (self.points.len(), self.labels.len());
        self.points.extend(points);
        let Some(&first) = self.points.get(start) else { return };
        self.labels.extend(self.points[start..].chunks(LANES).map(|points| {
            f32x4::from_array(std::array::from_fn(|lane| points.get(lane).map_or(0.0, |&point| layout.labels[point])))
        }));
        self.points.resize(LANES * self.labels.len(), first);
        self.groups.push(first_vector..self.labels.len());
    }

    /// Takes the distinct patches' outputs.
    pub fn gather(&mut self, outputs: &[f32]) {
        for (place, slots) in self.slots.chunks_exact(self.points.len()).enumerate() {
            for (target, slots) in self.outputs.lanes_mut(place).iter_mut().zip(slots.as_chunks::<LANES>().0) {
                *target = f32x4::from_array(slots.map(|slot| outputs[slot]));
            }
        }
    }

    /// Moves the slopes out, adding each to its distinct patch's. Those of spare lanes must be zero.
    pub fn scatter(&mut self, slopes: &mut [f32]) {
        for (place, slots) in self.slots.chunks_exact(self.points.len()).enumerate() {
            for (own, slots) in self.slopes.lanes_mut(place).iter_mut().zip(slots.as_chunks::<LANES>().0) {
                // Additions to one patch have to wait for each other.
                match *slots {
                    [a, b, c, d] if a == d && a == b && a == c => slopes[a] += total(*own),
                    _ => slots.iter().zip(own.as_array()).for_each(|(&slot, slope)| slopes[slot] += slope),
                }
                *own = f32x4::ZERO;
            }
        }
    }

    /// Place by place, each lane's distinct patch.
    pub(super) fn patches(&self) -> impl Iterator<Item = &[usize]> {
        self.slots.chunks_exact(self.points.len())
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

    /// Writes each point's total output over these places.
    pub(super) fn sum(&self, places: Places, sums: &mut Vec<f32x4>) {
        sums.resize(self.labels.len(), f32x4::ZERO);
        let mut places = set_bits(places).map(|place| self.outputs.lanes(place));
        // Two places a pass, since stores are what takes the time.
        let (first, second) = (places.next().unwrap_or_default(), places.next());
        let pairs = first.iter().zip(second.unwrap_or(&self.zeros));
        sums.iter_mut().zip(pairs).for_each(|(sum, (first, second))| *sum = *first + *second);
        while let Some(first) = places.next() {
            let pairs = first.iter().zip(places.next().unwrap_or(&self.zeros));
            sums.iter_mut().zip(pairs).for_each(|(sum, (first, second))| *sum += *first + *second);
        }
    }

    /// Adds each point's slope to all of these places.
    pub(super) fn spread(&mut self, places: Places, slopes: &[f32x4]) {
        for place in set_bits(places) {
            self.slopes.lanes_mut(place).iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += *slope);
        }
    }

    /// The mean over the points of `term(label, value)`.
    pub(super) fn mean(&self, values: &[f32x4], term: impl Fn(f32x4, f32x4) -> f32x4) -> f64 {
        let terms = self.labels.iter().zip(values).map(|(&y, &value)| f64::from(total(y.abs() * term(y, value))));
        terms.sum::<f64>() / self.size as f64
    }
}
