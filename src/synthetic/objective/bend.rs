//! The activation as one of its straight parts plus a bend, for sums of a first and a second point's part.
//!
//! φ(t) = β·t + κ·g·(t − g/2), where the gate g is t clamped to 0..r, and κ = (1 − β)/r. Mirrored, it is the upper
//! straight part plus the same bend of r − t. Without smoothing, the gate is a step and the bend max(t, 0).

use std::array::from_fn;

use wide::f32x4;

use crate::common::kernels::lanes::{at_least, at_most, constants, set_bits};
use crate::common::kernels::matrix::{Matrix, Tile, ZERO_TILE, total};
use crate::synthetic::network::Network;

#[derive(Clone, Copy)]
pub struct Bend {
    beta: f32,
    r: f32,
    curvature: f32,
    is_mirrored: bool,
}

/// Some first points' parts, with all the second points'.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    /// At most 64 numbers.
    pub firsts: &'a [f32],
    pub seconds: &'a [Tile],
    /// The most that a second point gives.
    pub most: f32,
}

/// Runs `$body` for each first point that meets the bend, with `$at` giving the gate, and what it is multiplied by for
/// twice the bend over its curvature. Points are taken by the cheapest form that holds, so that no branch is hard to foresee.
macro_rules! for_each_met {
    ($bend:expr, $arguments:expr, |$index:ident, $first:ident, $at:ident| $body:expr) => {{
        let [zero, one, r] = constants([0.0, 1.0, $bend.r]);
        let [meet, pass] = $arguments.firsts.iter().rfold([0; 2], |[meet, pass], first| {
            [
                meet << 1 | u64::from(first + $arguments.most >= 0.0),
                pass << 1 | u64::from(first + $arguments.most > $bend.r),
            ]
        });
        let gate = |t: f32x4| at_most(at_least(t, zero), r);
        macro_rules! with {
            ($points:expr, $form:expr) => {
                for $index in set_bits($points) {
                    let ($first, $at) = (f32x4::splat($arguments.firsts[$index]), $form);
                    $body
                }
            };
        }
        if $bend.r == 0.0 {
            with!(meet, |t: f32x4| (t.simd_ge(zero) & one, t + t));
        } else {
            with!(meet & !pass, |t: f32x4| (at_least(t, zero), t));
            with!(pass, |t: f32x4| (gate(t), t + t - gate(t)));
        }
    }};
}

impl Bend {
    /// Measured from the straight part that is nearer to a typical argument.
    pub fn around(network: Network, typical: f32) -> Self {
        let (beta, r, curvature) = (network.beta, network.smoothing(), network.curvature());
        Self { beta, r, curvature, is_mirrored: r > 0.0 && typical > r / 2.0 }
    }

    /// The bend's argument is this plus [`Self::direction`] times t.
    pub fn origin(self) -> f32 {
        if self.is_mirrored { self.r } else { 0.0 }
    }

    pub fn direction(self) -> f32 {
        if self.is_mirrored { -1.0 } else { 1.0 }
    }

    /// The straight part at 0.
    pub fn intercept(self) -> f32 {
        (self.beta - 1.0) * self.origin() / 2.0
    }

    /// φ′ is the first plus the second times the gate.
    pub fn slopes(self) -> [f32; 2] {
        [if self.is_mirrored { 1.0 } else { self.beta }, self.direction() * self.curvature]
    }

    /// Adds `weight` times the bend at each pair, to a row of `sums` for each first point.
    #[inline(never)]
    pub fn add_values(self, arguments: Arguments, weight: f32, sums: &mut Matrix) {
        let weight = f32x4::splat(weight * self.curvature / 2.0);
        for_each_met!(self, arguments, |index, first, at| {
            for (sums, seconds) in sums.tiles_mut(index).iter_mut().zip(arguments.seconds) {
                *sums = from_fn(|lane| {
                    let (gate, length) = at(first + seconds[lane]);
                    sums[lane] + weight * gate * length
                });
            }
        })
    }

    /// Adds each pair's slope times its gate to its first point's sum, and to its second's.
    #[inline(never)]
    pub fn add_gated(self, arguments: Arguments, slopes: &Matrix, first_sums: &mut [f32], second_sums: &mut [Tile]) {
        for_each_met!(self, arguments, |index, first, at| {
            let mut own = ZERO_TILE;
            for ((sums, seconds), slopes) in second_sums.iter_mut().zip(arguments.seconds).zip(slopes.tiles(index)) {
                let terms: Tile = from_fn(|lane| slopes[lane] * at(first + seconds[lane]).0);
                *sums = from_fn(|lane| sums[lane] + terms[lane]);
                own = from_fn(|lane| own[lane] + terms[lane]);
            }
            first_sums[index] = total(own[0] + own[1] + own[2]);
        })
    }
}
