//! Bounds how far coefficients that have not been multiplied out yet could shift any pre-activation.
//!
//! Let r be a row of such coefficients, and Ĝ the Gram matrix without its diagonal. The pre-activation of patch j then
//! lags by (r·Ĝ)ⱼ. Patches differ greatly in size, so each is scaled by its *coupling* sᵢ = maxⱼ |Ĝᵢⱼ|. With r̃ᵢ =
//! rᵢ·sᵢ,
//!
//! ```text
//! |(r·Ĝ)ⱼ| = |Σᵢ r̃ᵢ·Ĝᵢⱼ/sᵢ|  ≤  gain · ‖r̃‖₂,      where gain = maxⱼ ‖(Ĝᵢⱼ/sᵢ)ᵢ‖₂      by Cauchy–Schwarz,
//! |(r·Ĝ)ⱼ|                   ≤  ‖r̃‖₁                                                since |Ĝᵢⱼ/sᵢ| ≤ 1.
//! ```
//!
//! The first is better for an r̃ that is spread evenly, and the second for one with a few large entries.

use std::array::from_fn;

use wide::f32x4;

use crate::common::kernels::matrix::{Matrix, ZERO_TILE};
use crate::common::kernels::simd::{at_most, sum_lanes};
use crate::synthetic::data::geometry::Geometry;

/// The least coupling, as a fraction of the patch's squared norm. Without it, a patch that is orthogonal to all others
/// could build up so large a remainder that it cancels badly.
const MIN_RELATIVE_COUPLING: f32 = 1.0 / 1024.0;
/// The coupling of a zero patch and of the padding, since couplings are divided by.
const MIN_COUPLING: f32 = 1e-30;
/// Entries of r̃ are clipped at this multiple of ‖r̃‖₂/gain, to split it between the two bounds. Any value would be
/// valid; it only affects how tight the sum is.
const CLIPPING_LEVEL: f32 = 0.5;

pub struct Coupling {
    /// The sᵢ, as one row.
    scales: Matrix,
    gain: f32,
}

impl Coupling {
    pub fn new(geometry: &Geometry) -> Self {
        let scales = largest_off_diagonal_entries(geometry);
        let gain = gain(geometry, &scales);
        Self { scales, gain }
    }

    /// Each patch's coupling sᵢ.
    pub fn scales(&self) -> &[f32x4] {
        self.scales.simd_row(0)
    }

    /// Whether a scaled remainder r̃, which has this norm, is certain to shift no pre-activation by more than
    /// `allowed`.
    pub fn lag_is_within(&self, allowed: f32, scaled_remainder: &[f32x4], norm: f32) -> bool {
        self.gain * norm <= allowed || self.split_bound(scaled_remainder, norm) <= allowed
    }

    /// Clips r̃, and adds the 2-norm bound of the clipped vector to the 1-norm bound of what was clipped off.
    fn split_bound(&self, scaled_remainder: &[f32x4], norm: f32) -> f32 {
        let level = f32x4::splat(CLIPPING_LEVEL * norm / self.gain);
        let mut excess = f32x4::ZERO;
        let mut clipped_squares = f32x4::ZERO;
        for value in scaled_remainder {
            let magnitude = value.abs();
            let clipped = at_most(magnitude, level);
            excess += magnitude - clipped;
            clipped_squares += clipped * clipped;
        }
        sum_lanes(excess) + self.gain * sum_lanes(clipped_squares).sqrt()
    }
}

/// Each patch's largest absolute inner product with another, as one row.
fn largest_off_diagonal_entries(geometry: &Geometry) -> Matrix {
    let mut scales = Matrix::zeros(1, geometry.patch_count());
    for (panel, squared_norms) in geometry.squared_norms().all_tiles().iter().enumerate() {
        let floor = |squared_norm: f32x4| (squared_norm * MIN_RELATIVE_COUPLING).fast_max(f32x4::splat(MIN_COUPLING));
        let mut largest = squared_norms.map(floor);
        for products in geometry.gram().panel_without_diagonal(panel) {
            largest = from_fn(|k| largest[k].fast_max(products[k].abs()));
        }
        scales.all_tiles_mut()[panel] = largest;
    }
    scales
}

/// The largest norm of a column of Ĝ, once each row is divided by its scale.
fn gain(geometry: &Geometry, scales: &Matrix) -> f32 {
    let mut largest_squared_norm = f32x4::ZERO;
    for panel in 0..scales.tiles_per_row() {
        let mut squared_norms = ZERO_TILE;
        for (products, scale) in geometry.gram().panel_without_diagonal(panel).zip(scales.row(0)) {
            let scaled = products.map(|product| product * (1.0 / scale));
            squared_norms = from_fn(|k| squared_norms[k] + scaled[k] * scaled[k]);
        }
        largest_squared_norm = squared_norms.into_iter().fold(largest_squared_norm, f32x4::fast_max);
    }
    largest_squared_norm.fast_reduce_max().sqrt()
}
