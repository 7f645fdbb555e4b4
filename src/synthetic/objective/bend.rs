//! The activation as one of its straight parts plus a bend, for sums of a first and a second point's part.
//!
//! φ(t) = β·t + κ·g·(t − g/2), where the gate g is t clamped to 0..r, and κ = (1 − β)/r. Mirrored, it is the upper
//! straight part plus the same bend of r − t. Without smoothing, the gate is a step and the bend max(t, 0).

use std::array::from_fn;
use std::hint::black_box;

use bytemuck::cast;
use wide::{f32x4, i32x4};

use crate::common::kernels::matrix::{Tile, ZERO_TILE, total};
use crate::synthetic::network::Network;

#[derive(Clone, Copy)]
pub struct Bend {
    beta: f32,
    r: f32,
    curvature: f32,
    is_mirrored: bool,
}

/// The cheapest form of the bend that holds up to some argument.
#[derive(Clone, Copy)]
pub enum Piece {
    Step,
    Square,
    Whole,
}

/// Runs `$body` with `$at` giving the gate, and what it is multiplied by for twice the bend over its curvature. Each
/// form is compiled separately.
macro_rules! with_piece {
    ($bend:expr, $piece:expr, |$at:ident| $body:expr) => {{
        let [r, one] = black_box([$bend.r, 1.0]).map(f32x4::splat);
        match $piece {
            Piece::Step => {
                let $at = |t: f32x4| (t.simd_ge(f32x4::ZERO) & one, t + t);
                $body
            }
            Piece::Square => {
                let $at = |t: f32x4| (above(t), t);
                $body
            }
            Piece::Whole => {
                let gate = |t: f32x4| above(t).fast_min(r);
                let $at = |t: f32x4| (gate(t), t + t - gate(t));
                $body
            }
        }
    }};
}

/// max(t, 0), on the bits: the units that add and compare numbers are the busy ones here.
#[inline(always)]
fn above(t: f32x4) -> f32x4 {
    cast(cast::<_, i32x4>(t).max(i32x4::ZERO))
}

impl Bend {
    /// Measured from the straight part that is nearer to a typical argument.
    pub fn around(Network { beta, r, .. }: Network, typical: f32) -> Self {
        let r = if r.is_normal() { r } else { 0.0 };
        let curvature = (1.0 - beta) / if r > 0.0 { r } else { 1.0 };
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

    /// Nothing, if the bend is zero up to this argument.
    pub fn piece(self, most: f32) -> Option<Piece> {
        match most {
            ..0.0 => None,
            _ if self.r == 0.0 => Some(Piece::Step),
            _ if most <= self.r => Some(Piece::Square),
            _ => Some(Piece::Whole),
        }
    }

    /// Adds `weight` times the bend at `first` plus each of `seconds`.
    pub fn add_values(self, piece: Piece, weight: f32, first: f32, seconds: &[Tile], sums: &mut [Tile]) {
        let [weight, first] = [weight * self.curvature / 2.0, first].map(f32x4::splat);
        with_piece!(self, piece, |at| for (sums, seconds) in sums.iter_mut().zip(seconds) {
            *sums = from_fn(|lane| {
                let (gate, length) = at(first + seconds[lane]);
                sums[lane] + weight * gate * length
            });
        })
    }

    /// Adds each slope times its gate there, and gives the sum of those terms.
    pub fn add_gated(self, piece: Piece, first: f32, seconds: &[Tile], slopes: &[Tile], sums: &mut [Tile]) -> f32 {
        let (first, mut own) = (f32x4::splat(first), ZERO_TILE);
        with_piece!(self, piece, |at| for ((sums, seconds), slopes) in sums.iter_mut().zip(seconds).zip(slopes) {
            let terms: Tile = from_fn(|lane| slopes[lane] * at(first + seconds[lane]).0);
            *sums = from_fn(|lane| sums[lane] + terms[lane]);
            own = from_fn(|lane| own[lane] + terms[lane]);
        });
        total(own[0] + own[1] + own[2])
    }
}
