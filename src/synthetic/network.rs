//! The papers' two-layer convolutional network: m filters for each label, under a fixed second layer.
//!
//! Its output on a point is the sum, over the point's patches x, of the *patch output*
//!
//! ```text
//! z(x) = c · Σⱼ [φ(w₊ⱼ·x) − φ(w₋ⱼ·x)].
//! ```
//!
//! The activation φ is a leaky ReLU of slope β, whose corner is smoothed over 0 ≤ t ≤ r. It is computed without
//! branches, through a *gate* g:
//!
//! ```text
//! r > 0:  g = clamp(t, 0, r)    κ = (1 − β)/r    φ(t) = β·t + κ·g·(t − g/2)    φ′(t) = β + κ·g
//! r = 0:  g = 1 if t ≥ 0        κ = 1 − β        φ(t) = β·t + κ·max(t, 0)      φ′(t) = β + κ·g
//! ```
//!
//! The passes here take the pre-activations Z, a matrix of every w·x with a row for each filter and a column for each
//! patch. They never see the weights.
//!
//! A *tile* is twelve neighbouring numbers of a matrix's row, as three SIMD vectors.

use std::array::from_fn;
use std::ops::Range;

use wide::f32x4;

use crate::common::kernels::matrix::{Matrix, Tile, ZERO_TILE};
use crate::common::kernels::simd::{at_least, at_most, opaque_splat};

/// The network's architecture, without its weights. Filters 0 to m − 1 are those of the label +1, and the rest of −1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Network {
    /// Filters for each label.
    pub m: usize,
    /// The activation's slope β below zero.
    pub beta: f32,
    /// The length of the activation's quadratic stretch.
    pub r: f32,
    /// The second layer's weight c.
    pub scale: f32,
}

impl Network {
    /// φ(t) for one number.
    pub fn activation(&self, t: f32) -> f32 {
        let above_leak = if self.is_smooth() {
            let gate = t.max(0.0).min(self.r);
            self.curvature() * gate * (t - gate / 2.0)
        } else {
            self.curvature() * t.max(0.0)
        };
        self.beta * t + above_leak
    }

    /// The indices of a label's filters.
    pub(crate) fn filters_for(&self, label: f32) -> Range<usize> {
        if label > 0.0 { 0..self.m } else { self.m..2 * self.m }
    }

    /// Whether φ′ is continuous. An r that is too small to divide by counts as 0.
    pub(crate) fn is_smooth(&self) -> bool {
        self.r.is_normal()
    }

    /// The factor κ in φ′ = β + κ·gate.
    pub(crate) fn curvature(&self) -> f32 {
        if self.is_smooth() { (1.0 - self.beta) / self.r } else { 1.0 - self.beta }
    }

    /// The forward pass: writes each patch's output z. It is not finite if one of the patch's pre-activations is not.
    pub(crate) fn forward(&self, pre_activations: &Matrix, outputs: &mut [Tile]) {
        let zero = opaque_splat(0.0);
        if self.is_smooth() {
            let half = opaque_splat(0.5);
            let r = opaque_splat(self.r);
            let curvature = opaque_splat(self.curvature());
            let gate = |t| at_most(at_least(t, zero), r);
            self.forward_with(pre_activations, outputs, 1.0, |t| curvature * gate(t) * (t - half * gate(t)));
        } else {
            self.forward_with(pre_activations, outputs, self.curvature(), |t| at_least(t, zero));
        }
    }

    /// The backward pass: writes `factor` · ∂L/∂Z, given ∂L/∂z for each patch. By the chain rule, an entry of ∂L/∂Z is
    /// ±c · φ′(Z) · ∂L/∂z.
    pub(crate) fn backward(
        &self,
        pre_activations: &Matrix,
        output_gradients: &[Tile],
        factor: f32,
        coefficients: &mut Matrix,
    ) {
        let zero = opaque_splat(0.0);
        let weight = factor * self.scale;
        if self.is_smooth() {
            let beta = opaque_splat(self.beta);
            let r = opaque_splat(self.r);
            let curvature = opaque_splat(self.curvature());
            let smooth = |t, gradient| (beta + curvature * at_most(at_least(t, zero), r)) * gradient;
            backward_with(pre_activations, output_gradients, weight, coefficients, smooth);
        } else if self.beta > 0.0 {
            let beta = opaque_splat(self.beta);
            let curvature = opaque_splat(self.curvature());
            let leaky = |t: f32x4, gradient| (beta + (t.simd_ge(zero) & curvature)) * gradient;
            backward_with(pre_activations, output_gradients, weight, coefficients, leaky);
        } else {
            let relu = |t: f32x4, gradient| t.simd_ge(zero) & gradient;
            backward_with(pre_activations, output_gradients, weight, coefficients, relu);
        }
    }

    /// The forward pass for the activation φ(t) = β·t + `factor`·`nonlinear`(t).
    fn forward_with(
        &self,
        pre_activations: &Matrix,
        outputs: &mut [Tile],
        factor: f32,
        nonlinear: impl Fn(f32x4) -> f32x4,
    ) {
        let linear_weight = f32x4::splat(self.scale * self.beta);
        let nonlinear_weight = f32x4::splat(self.scale * factor);
        let tiles_per_row = outputs.len();
        let tiles = pre_activations.all_tiles();
        let (positive_filters, negative_filters) = tiles.split_at(tiles.len() / 2);
        for (column, output) in outputs.iter_mut().enumerate() {
            let mut linear_sum = ZERO_TILE;
            let mut nonlinear_sum = ZERO_TILE;
            // Down one column of tiles, with a filter of each label in each turn.
            let mut index = column;
            while let (Some(positive), Some(negative)) = (positive_filters.get(index), negative_filters.get(index)) {
                linear_sum = from_fn(|k| linear_sum[k] + (positive[k] - negative[k]));
                nonlinear_sum = from_fn(|k| nonlinear_sum[k] + (nonlinear(positive[k]) - nonlinear(negative[k])));
                index += tiles_per_row;
            }
            *output = from_fn(|k| linear_weight * linear_sum[k] + nonlinear_weight * nonlinear_sum[k]);
        }
    }
}

/// The backward pass under a second layer of ±`weight`, where `times_derivative(t, gradient)` is φ′(t) · gradient.
fn backward_with(
    pre_activations: &Matrix,
    output_gradients: &[Tile],
    weight: f32,
    coefficients: &mut Matrix,
    times_derivative: impl Fn(f32x4, f32x4) -> f32x4,
) {
    // Each label's filters are half of the tiles. With all four slices cut to that length, the loop needs no bounds
    // check.
    let half = pre_activations.all_tiles().len() / 2;
    let positive_inputs = &pre_activations.all_tiles()[..half];
    let negative_inputs = &pre_activations.all_tiles()[half..][..half];
    let (positive_results, negative_results) = coefficients.all_tiles_mut().split_at_mut(half);
    let negative_results = &mut negative_results[..half];
    let positive_weight = f32x4::splat(weight);
    let negative_weight = f32x4::splat(-weight);

    for (column, gradients) in output_gradients.iter().enumerate().take(half) {
        let positive_gradients = gradients.map(|gradient| positive_weight * gradient);
        let negative_gradients = gradients.map(|gradient| negative_weight * gradient);
        let mut index = column;
        while index < half {
            positive_results[index] = from_fn(|k| times_derivative(positive_inputs[index][k], positive_gradients[k]));
            negative_results[index] = from_fn(|k| times_derivative(negative_inputs[index][k], negative_gradients[k]));
            index += pre_activations.tiles_per_row();
        }
    }
}
