//! Cutout (Oh and Yun, Section 2.3.2). ERM is Cutout of no patches.

use wide::f32x4;

use super::batch::{Batch, Places};
use crate::common::kernels::logistic::{mistakes, sigmoid, softplus};

/// Past this margin the loss's slope is e⁻ᵐᵃʳᵍⁱⁿ to `f32` precision, so shifting all margins only rescales it.
const EXPONENTIAL_TAIL: f32 = 17.0;

pub struct Cutout {
    kept: Vec<Places>,
    sums: Vec<f32x4>,
}

impl Cutout {
    pub fn new(places: usize, cut: usize) -> Self {
        let kept = (0..1 << places).filter(|kept: &Places| kept.count_ones() as usize + cut == places).collect();
        Self { kept, sums: Vec::new() }
    }

    pub fn value(&mut self, batch: &Batch) -> f64 {
        self.mean(batch, |margin| softplus(-margin))
    }

    /// The share of the augmented points that are misclassified; a tie counts half.
    pub fn error(&mut self, batch: &Batch) -> f64 {
        self.mean(batch, mistakes)
    }

    /// Adds `weight` · ∂L/∂z, as if every margin were smaller by `shift`.
    pub fn add_slopes(&mut self, batch: &mut Batch, weight: f32, shift: f32) {
        let weight = f32x4::splat(-weight / (batch.size() * self.kept.len() as f32));
        let shift = f32x4::splat(shift);
        for &kept in &self.kept {
            batch.sum(kept, &mut self.sums);
            for (sum, &y) in self.sums.iter_mut().zip(batch.labels()) {
                *sum = weight * y * sigmoid(shift - y * *sum);
            }
            batch.spread(kept, &self.sums);
        }
    }

    pub fn add_direction(&mut self, batch: &mut Batch) {
        let mut least = f32x4::splat(f32::MAX);
        for &kept in &self.kept {
            batch.sum(kept, &mut self.sums);
            for (&sum, &y) in self.sums.iter().zip(batch.labels()) {
                least = y.simd_eq(f32x4::ZERO).select(least, least.fast_min(y * sum));
            }
        }
        self.add_slopes(batch, 1.0, (least.fast_reduce_min() - EXPONENTIAL_TAIL).max(0.0));
    }

    fn mean(&mut self, batch: &Batch, of_margin: impl Fn(f32x4) -> f32x4) -> f64 {
        let means = self.kept.iter().map(|&kept| {
            batch.sum(kept, &mut self.sums);
            batch.mean(&self.sums, |y, sum| of_margin(y * sum))
        });
        means.sum::<f64>() / self.kept.len() as f64
    }
}
