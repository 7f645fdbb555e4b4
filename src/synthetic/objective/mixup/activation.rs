//! Mixup's inner loops: the nonlinear part of one unit's activation, and of its derivative, over many pairs of points.
//!
//! The smoothed leaky ReLU φ is straight below 0 and above r. It equals either of those two lines plus a *correction*
//! that is exactly zero along that line. With the *gate* g = clamp(u, 0, r) and κ = (1 − β)/r, the correction is
//! ψ(u) = κ·g·(u − g/2), and
//!
//! ```text
//! φ(t) = β·t + ψ(t)                          φ′(t) = β + κ·g       with u = t
//! φ(t) = t − (1 − β)·r/2 + ψ(r − t)          φ′(t) = 1 − κ·g       with u = r − t, the mirrored form
//! ```
//!
//! Without smoothing, only the first form is used: the gate is a unit step, κ = 1 − β, and ψ(u) = κ·max(u, 0).
//!
//! For a mixed point, u = uᵢ + uⱼ is the sum of a term from each of its two points. If uᵢ + maxⱼ uⱼ < 0, the correction
//! vanishes on all of point i's pairs, and they are skipped with no error. Choosing the line on which a typical
//! pre-activation lies makes that the common case.
//!
//! A *tile* is twelve neighbouring numbers of a matrix's row, as three SIMD vectors.

use std::array::from_fn;

use wide::f32x4;

use crate::common::kernels::matrix::{Matrix, Tile, ZERO_TILE};
use crate::common::kernels::simd::{at_least, at_most, opaque_splat, set_bits, sum_lanes};
use crate::synthetic::network::Network;

/// The activation, as a line plus a correction.
#[derive(Clone, Copy)]
pub struct SplitActivation {
    beta: f32,
    r: f32,
    /// κ.
    curvature: f32,
    is_mirrored: bool,
}

/// The terms of the correction's argument u = uᵢ + uⱼ, for some first points i and all the second points j.
#[derive(Clone, Copy)]
pub struct PairTerms<'a> {
    /// The uᵢ. There are at most 64, so that a mask can select among them.
    pub first: &'a [f32],
    /// The uⱼ.
    pub second: &'a [Tile],
    /// The largest uⱼ.
    pub max_second: f32,
}

/// The two factors of the correction at some u: ψ(u) = κ/2 · `gate` · `cofactor`.
struct CorrectionFactors {
    gate: f32x4,
    cofactor: f32x4,
}

/// Runs `$body` for each first point whose correction is not zero on all its pairs. In it, `$index` is that point's
/// index, `$first` is its uᵢ, and `$factors` is a function from u to the [`CorrectionFactors`].
///
/// The points are sorted by the cheapest formula that holds on all their pairs, and each formula gets its own copy of
/// the loop, which then has no branch. It is a macro because a closure cannot be generic over the formula.
macro_rules! for_each_corrected_point {
    ($activation:expr, $terms:expr, |$index:ident, $first:ident, $factors:ident| $body:expr) => {{
        let zero = opaque_splat(0.0);
        let one = opaque_splat(1.0);
        let r = opaque_splat($activation.r);

        // Masks of the first points whose largest u reaches 0, and of those whose largest u exceeds r.
        let mut reaches_zero = 0;
        let mut exceeds_r = 0;
        for first in $terms.first.iter().rev() {
            let largest = first + $terms.max_second;
            reaches_zero = reaches_zero << 1 | u64::from(largest >= 0.0);
            exceeds_r = exceeds_r << 1 | u64::from(largest > $activation.r);
        }

        macro_rules! run {
            ($points:expr, $formula:expr) => {
                for $index in set_bits($points) {
                    let $first = f32x4::splat($terms.first[$index]);
                    let $factors = $formula;
                    $body
                }
            };
        }
        if $activation.r == 0.0 {
            run!(reaches_zero, |u: f32x4| CorrectionFactors { gate: u.simd_ge(zero) & one, cofactor: u + u });
        } else {
            run!(reaches_zero & !exceeds_r, |u: f32x4| CorrectionFactors { gate: at_least(u, zero), cofactor: u });
            run!(exceeds_r, |u: f32x4| {
                let gate = at_most(at_least(u, zero), r);
                CorrectionFactors { gate, cofactor: u + u - gate }
            });
        }
    }};
}

impl SplitActivation {
    /// The split along the line that is nearer to a typical pre-activation.
    pub fn around(network: Network, typical: f32) -> Self {
        let r = if network.is_smooth() { network.r } else { 0.0 };
        Self { beta: network.beta, r, curvature: network.curvature(), is_mirrored: r > 0.0 && typical > r / 2.0 }
    }

    /// The correction's argument is u = `argument_offset` + `argument_sign` · t.
    pub fn argument_offset(self) -> f32 {
        if self.is_mirrored { self.r } else { 0.0 }
    }

    pub fn argument_sign(self) -> f32 {
        if self.is_mirrored { -1.0 } else { 1.0 }
    }

    /// The line is `line_intercept` + `line_slope` · t.
    pub fn line_intercept(self) -> f32 {
        (self.beta - 1.0) * self.argument_offset() / 2.0
    }

    pub fn line_slope(self) -> f32 {
        if self.is_mirrored { 1.0 } else { self.beta }
    }

    /// The derivative φ′ is `line_slope` + `gate_weight` · gate.
    pub fn gate_weight(self) -> f32 {
        self.argument_sign() * self.curvature
    }

    /// The forward kernel: `margins[i][j] += weight · ψ(uᵢ + uⱼ)`.
    #[inline(never)]
    pub fn add_corrections(self, terms: PairTerms, weight: f32, margins: &mut Matrix) {
        let weight = f32x4::splat(weight * self.curvature / 2.0);
        for_each_corrected_point!(self, terms, |index, first, factors| {
            for (margins, second) in margins.tiles_mut(index).iter_mut().zip(terms.second) {
                *margins = from_fn(|k| {
                    let CorrectionFactors { gate, cofactor } = factors(first + second[k]);
                    margins[k] + weight * gate * cofactor
                });
            }
        })
    }

    /// The backward kernel: sums `gradients[i][j] · gate(uᵢ + uⱼ)` over j into `first_sums[i]`, which must start at
    /// zero, and adds its sum over i to `second_sums[j]`.
    #[inline(never)]
    pub fn sum_gated_gradients(
        self,
        terms: PairTerms,
        gradients: &Matrix,
        first_sums: &mut [f32],
        second_sums: &mut [Tile],
    ) {
        for_each_corrected_point!(self, terms, |index, first, factors| {
            let mut row_sum = ZERO_TILE;
            for ((sums, second), gradients) in second_sums.iter_mut().zip(terms.second).zip(gradients.tiles(index)) {
                let gated: Tile = from_fn(|k| gradients[k] * factors(first + second[k]).gate);
                *sums = from_fn(|k| sums[k] + gated[k]);
                row_sum = from_fn(|k| row_sum[k] + gated[k]);
            }
            first_sums[index] = sum_lanes(row_sum[0] + row_sum[1] + row_sum[2]);
        })
    }
}
