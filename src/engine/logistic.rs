//! The logistic loss and its slope, four numbers at a time, for arguments of any size.

use wide::f32x4;

/// 1 / (1 + e⁻ᵗ), accurate relative to its value where that is small.
#[inline(always)]
pub fn sigmoid(t: f32x4) -> f32x4 {
    f32x4::ONE / (f32x4::ONE + (-t).exp())
}

/// log(1 + eᵗ).
pub fn softplus(t: f32x4) -> f32x4 {
    t.fast_max(f32x4::ZERO) + (-t.abs()).exp().ln_1p()
}

/// The 0–1 loss of a margin; a tie counts half.
#[inline(always)]
pub fn mistakes(margin: f32x4) -> f32x4 {
    (margin.simd_lt(f32x4::ZERO) & f32x4::HALF) + (margin.simd_le(f32x4::ZERO) & f32x4::HALF)
}
