//! The two-layer convolutional network: `m` filters for each sign, under a fixed second layer.

use std::array::from_fn;
use std::ops::Range;

use wide::f32x4;

use crate::common::kernels::lanes::{at_least, at_most, constants};
use crate::common::kernels::matrix::{Matrix, Tile, ZERO_TILE};

/// The network's shape. Filters 0 to m − 1 count for the label +1, and the rest against it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Network {
    /// Filters for each sign.
    pub m: usize,
    /// The activation's slope below zero.
    pub beta: f32,
    /// The length of the activation's quadratic stretch.
    pub r: f32,
    /// The second layer's weight.
    pub scale: f32,
}

impl Network {
    /// φ(t) for one number.
    pub fn activation(&self, t: f32) -> f32 {
        let gate = t.max(0.0).min(self.smoothing());
        self.beta * t
            + if self.is_smooth() { self.curvature() * gate * (t - gate / 2.0) } else { self.curvature() * t.max(0.0) }
    }

    /// The filters that count for a label.
    pub(crate) fn filters_for(&self, label: f32) -> Range<usize> {
        if label > 0.0 { 0..self.m } else { self.m..2 * self.m }
    }

    /// Whether φ′ is continuous.
    pub(crate) fn is_smooth(&self) -> bool {
        self.r.is_normal()
    }

    /// r, or 0 where that is too small to divide by.
    pub(crate) fn smoothing(&self) -> f32 {
        if self.is_smooth() { self.r } else { 0.0 }
    }

    /// φ′ is β plus this times a gate, which is t clamped to 0..r, or without smoothing a unit step.
    pub(crate) fn curvature(&self) -> f32 {
        (1.0 - self.beta) / if self.is_smooth() { self.r } else { 1.0 }
    }

    /// Writes each patch's output z from the pre-activations. One that is not finite makes its z so too.
    pub(crate) fn outputs(&self, pre: &Matrix, outputs: &mut [Tile]) {
        let [zero, half, r, curvature] = constants([0.0, 0.5, self.r, self.curvature()]);
        let gate = |t| at_most(at_least(t, zero), r);
        match self.is_smooth() {
            true => self.outputs_with(pre, outputs, 1.0, |t| curvature * gate(t) * (t - half * gate(t))),
            false => self.outputs_with(pre, outputs, self.curvature(), |t| at_least(t, zero)),
        }
    }

    /// Writes the coefficients C of `factor` · ∇L = C·X, from the slopes ∂L/∂z.
    pub(crate) fn backward(&self, pre: &Matrix, slopes: &[Tile], factor: f32, coefficients: &mut Matrix) {
        let [zero, beta, r, curvature] = constants([0.0, self.beta, self.r, self.curvature()]);
        let (gate, is_on) = (|t| at_most(at_least(t, zero), r), |t: f32x4| t.simd_ge(zero));
        let arguments = (pre, slopes, factor * self.scale, coefficients);
        match (self.is_smooth(), self.beta > 0.0) {
            (true, _) => backward_with(arguments, |t, slope| (beta + curvature * gate(t)) * slope),
            (false, true) => backward_with(arguments, |t, slope| (beta + (is_on(t) & curvature)) * slope),
            (false, false) => backward_with(arguments, |t, slope| is_on(t) & slope),
        }
    }

    /// φ(t) is β·t plus `factor` times `bend`.
    fn outputs_with(&self, pre: &Matrix, outputs: &mut [Tile], factor: f32, bend: impl Fn(f32x4) -> f32x4) {
        let [leak, factor] = [self.beta, factor].map(|factor| f32x4::splat(self.scale * factor));
        let (stride, (positive, negative)) = (outputs.len(), pre.all().split_at(pre.all().len() / 2));
        for (index, output) in outputs.iter_mut().enumerate() {
            let ([mut straight, mut bent], mut at) = ([ZERO_TILE; 2], index);
            while let (Some(positive), Some(negative)) = (positive.get(at), negative.get(at)) {
                straight = from_fn(|lane| straight[lane] + (positive[lane] - negative[lane]));
                bent = from_fn(|lane| bent[lane] + (bend(positive[lane]) - bend(negative[lane])));
                at += stride;
            }
            *output = from_fn(|lane| leak * straight[lane] + factor * bent[lane]);
        }
    }
}

/// `times_slope` multiplies by φ′ at a pre-activation.
fn backward_with(
    (pre, slopes, weight, coefficients): (&Matrix, &[Tile], f32, &mut Matrix),
    times_slope: impl Fn(f32x4, f32x4) -> f32x4,
) {
    let half = pre.all().len() / 2;
    let (positive, negative) = (&pre.all()[..half], &pre.all()[half..][..half]);
    let (upper, lower) = coefficients.all_mut().split_at_mut(half);
    let (lower, weights) = (&mut lower[..half], [weight, -weight].map(f32x4::splat));
    for (index, slopes) in slopes.iter().enumerate().take(half) {
        let ([plus, minus], mut at) = (weights.map(|weight| slopes.map(|slope| weight * slope)), index);
        while at < half {
            upper[at] = from_fn(|lane| times_slope(positive[at][lane], plus[lane]));
            lower[at] = from_fn(|lane| times_slope(negative[at][lane], minus[lane]));
            at += pre.stride();
        }
    }
}
