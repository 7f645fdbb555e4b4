//! The two-layer convolutional network: `m` filters for each sign, under a fixed second layer.

use std::ops::Range;

use wide::f32x4;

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

/// Runs `$body` with `$phi` bound to the cheapest form of the activation, each compiled separately.
macro_rules! with_activation {
    ($network:expr, |$phi:ident| $body:expr) => {{
        let (beta, r) = ($network.beta, $network.r);
        if r.is_normal() {
            let $phi = Smoothed::new(beta, r);
            $body
        } else if beta > 0.0 {
            let $phi = Leaky(f32x4::splat(beta));
            $body
        } else {
            let $phi = Relu;
            $body
        }
    }};
}

impl Network {
    /// φ(t) for one number.
    pub fn activation(&self, t: f32) -> f32 {
        with_activation!(self, |phi| phi.value(f32x4::splat(t)).to_array()[0])
    }

    /// The filters that count for a label.
    pub(crate) fn filters_for(&self, label: f32) -> Range<usize> {
        if label > 0.0 { 0..self.m } else { self.m..2 * self.m }
    }

    /// Writes each patch's output z from the pre-activations. One that is not finite makes its z so too.
    pub(crate) fn outputs(&self, pre: &Matrix, outputs: &mut [Tile]) {
        let scale = f32x4::splat(self.scale);
        with_activation!(self, |phi| for (index, output) in outputs.iter_mut().enumerate() {
            let mut sum = ZERO_TILE;
            for filter in 0..self.m {
                let (positive, negative) = (&pre.tiles(filter)[index], &pre.tiles(self.m + filter)[index]);
                sum = std::array::from_fn(|lane| sum[lane] + (phi.value(positive[lane]) - phi.value(negative[lane])));
            }
            *output = sum.map(|sum| scale * sum);
        });
    }

    /// Writes the coefficients C of `factor` · ∇L = C·X, from the slopes ∂L/∂z.
    pub(crate) fn backward(&self, pre: &Matrix, slopes: &[Tile], factor: f32, coefficients: &mut Matrix) {
        let rows = pre.all().chunks_exact(slopes.len()).zip(coefficients.all_mut().chunks_exact_mut(slopes.len()));
        with_activation!(self, |phi| for (filter, (pre, coefficients)) in rows.enumerate() {
            let weight = f32x4::splat(factor * if filter < self.m { self.scale } else { -self.scale });
            for ((coefficient, pre), slope) in coefficients.iter_mut().zip(pre).zip(slopes) {
                *coefficient = std::array::from_fn(|lane| phi.times_slope(pre[lane], weight * slope[lane]));
            }
        });
    }
}

trait Activation: Copy {
    /// φ′(t) · `factor`.
    fn times_slope(self, t: f32x4, factor: f32x4) -> f32x4;

    /// φ(t).
    #[inline(always)]
    fn value(self, t: f32x4) -> f32x4 {
        t * self.times_slope(t, f32x4::ONE)
    }
}

#[derive(Clone, Copy)]
struct Relu;

impl Activation for Relu {
    #[inline(always)]
    fn times_slope(self, t: f32x4, factor: f32x4) -> f32x4 {
        t.simd_ge(f32x4::ZERO) & factor
    }
}

#[derive(Clone, Copy)]
struct Leaky(f32x4);

impl Activation for Leaky {
    #[inline(always)]
    fn times_slope(self, t: f32x4, factor: f32x4) -> f32x4 {
        t.simd_ge(f32x4::ZERO).select(factor, self.0 * factor)
    }
}

#[derive(Clone, Copy)]
struct Smoothed {
    beta: f32x4,
    r: f32x4,
    curvature: f32x4,
}

impl Smoothed {
    fn new(beta: f32, r: f32) -> Self {
        Self { beta: f32x4::splat(beta), r: f32x4::splat(r), curvature: f32x4::splat((1.0 - beta) / r) }
    }

    #[inline(always)]
    fn clipped(self, t: f32x4) -> f32x4 {
        t.fast_max(f32x4::ZERO).fast_min(self.r)
    }
}

impl Activation for Smoothed {
    #[inline(always)]
    fn times_slope(self, t: f32x4, factor: f32x4) -> f32x4 {
        (self.beta + self.curvature * self.clipped(t)) * factor
    }

    #[inline(always)]
    fn value(self, t: f32x4) -> f32x4 {
        let clipped = self.clipped(t);
        self.beta * t + self.curvature * clipped * (t - f32x4::HALF * clipped)
    }
}
