//! The Cutout objective (Oh and Yun, Section 2.3.2). ERM is the case in which no patch is cut.
//!
//! A patch that is set to zero has the output zero. So with z the patch outputs and ℓ(t) = log(1 + e⁻ᵗ),
//!
//! ```text
//! L = the mean, over points i and over sets S of kept places, of  ℓ(yᵢ · Σ_{p ∈ S} zᵢₚ).
//! ```
//!
//! The argument of ℓ is the *margin*. Every set S of the right size is enumerated, so nothing is sampled.

use wide::f32x4;

use super::batch::{PlaceSet, SimdBatch};
use crate::common::kernels::logistic::{sigmoid, softplus, zero_one_loss};

/// Past this margin, −ℓ′(t) equals e⁻ᵗ to `f32` precision. Shifting all such margins alike only rescales the gradient.
const EXPONENTIAL_TAIL_MARGIN: f32 = 17.0;

pub struct CutoutLoss {
    /// Every set of places that a cut can leave.
    kept_sets: Vec<PlaceSet>,
    /// Working memory: each point's output under one cut, and then the loss's gradient in that output.
    per_point: Vec<f32x4>,
}

impl CutoutLoss {
    /// For points with this many `places`, of which `cut` are set to zero.
    pub fn new(places: usize, cut: usize) -> Self {
        let all_sets = 0..1 << places;
        let kept_sets = all_sets.filter(|set: &PlaceSet| set.count_ones() as usize + cut == places).collect();
        Self { kept_sets, per_point: Vec::new() }
    }

    pub fn value(&mut self, batch: &SimdBatch) -> f64 {
        self.mean_over_margins(batch, |margin| softplus(-margin))
    }

    /// The fraction of the augmented points that are misclassified; a tie counts half.
    pub fn error(&mut self, batch: &SimdBatch) -> f64 {
        self.mean_over_margins(batch, zero_one_loss)
    }

    /// Each point's slope −ℓ′(margin), averaged over its cuts, in the order of the training set.
    pub fn slopes(&mut self, batch: &SimdBatch) -> Vec<f32> {
        let weight = f32x4::splat(1.0 / self.kept_sets.len() as f32);
        let mut slopes = vec![f32x4::ZERO; batch.labels().len()];
        for &kept in &self.kept_sets {
            batch.sum_outputs(kept, &mut self.per_point);
            for (slope, (&output, &label)) in slopes.iter_mut().zip(self.per_point.iter().zip(batch.labels())) {
                *slope += weight * sigmoid(-label * output);
            }
        }
        batch.in_order_of_points(&slopes)
    }

    /// Adds `weight` · ∂L/∂z to the batch's gradients.
    pub fn add_gradients(&mut self, batch: &mut SimdBatch, weight: f32) {
        self.add_shifted_gradients(batch, weight, 0.0);
    }

    /// Adds a positive multiple of ∂L/∂z that does not underflow, however large the margins are.
    pub fn add_gradient_direction(&mut self, batch: &mut SimdBatch) {
        let mut min_margin = f32x4::splat(f32::MAX);
        for &kept in &self.kept_sets {
            batch.sum_outputs(kept, &mut self.per_point);
            for (&output, &label) in self.per_point.iter().zip(batch.labels()) {
                let is_padding = label.simd_eq(f32x4::ZERO);
                min_margin = is_padding.select(min_margin, min_margin.fast_min(label * output));
            }
        }
        let shift = (min_margin.fast_reduce_min() - EXPONENTIAL_TAIL_MARGIN).max(0.0);
        self.add_shifted_gradients(batch, 1.0, shift);
    }

    /// Adds `weight` · ∂L/∂z, as it would be if every margin were smaller by `shift`. It uses ℓ′(t) = −sigmoid(−t).
    fn add_shifted_gradients(&mut self, batch: &mut SimdBatch, weight: f32, shift: f32) {
        let augmented_points = batch.size() * self.kept_sets.len() as f32;
        let factor = f32x4::splat(-weight / augmented_points);
        let shift = f32x4::splat(shift);
        for &kept in &self.kept_sets {
            batch.sum_outputs(kept, &mut self.per_point);
            for (value, &label) in self.per_point.iter_mut().zip(batch.labels()) {
                let margin = label * *value;
                *value = factor * label * sigmoid(shift - margin);
            }
            batch.add_gradients(kept, &self.per_point);
        }
    }

    /// The mean of a function of the margin, over all points and cuts.
    fn mean_over_margins(&mut self, batch: &SimdBatch, function: impl Fn(f32x4) -> f32x4) -> f64 {
        let means = self.kept_sets.iter().map(|&kept| {
            batch.sum_outputs(kept, &mut self.per_point);
            batch.mean(&self.per_point, |label, output| function(label * output))
        });
        means.sum::<f64>() / self.kept_sets.len() as f64
    }
}
