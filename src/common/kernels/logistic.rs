//! The logistic loss and its slope, four numbers at a time, for arguments of any size.

use wide::f32x4;

/// eᵗ to within two units in the last place; 0 below −87.7, and no more than e⁸⁸ above 88.
///
/// `wide`'s own spends three quarters of its time on subnormals and infinities, which training has no use for.
#[inline(always)]
pub fn exp(t: f32x4) -> f32x4 {
    // Adding this rounds to a whole number, and leaves that plus the exponent's bias in the low bits.
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    // ln 2, in a part that multiplies exactly and the rest (Cody and Waite).
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    // The largest whole power of e that an `f32` holds.
    const LIMIT: f32 = 88.0;
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let t = t.fast_max(f32x4::splat(-LIMIT)).fast_min(f32x4::splat(LIMIT));
    let shifted = t * f32x4::LOG2_E + ROUNDER;
    let power = shifted - ROUNDER;
    let rest = (t - power * LN_2[0]) - power * LN_2[1];
    let square = rest * rest;
    let series = (rest * (1.0 / 6.0) + 0.5)
        + square * ((rest * (1.0 / 120.0) + 1.0 / 24.0) + square * (rest * (1.0 / 5040.0) + 1.0 / 720.0));
    (f32x4::ONE + (rest + square * series)) * f32x4::from_bits(shifted.to_bits() << FRACTION_BITS)
}

/// 1 / (1 + e⁻ᵗ), accurate relative to its value where that is small.
#[inline(always)]
pub fn sigmoid(t: f32x4) -> f32x4 {
    let small = exp(-t.abs());
    t.simd_ge(f32x4::ZERO).select(f32x4::ONE, small) / (f32x4::ONE + small)
}

/// log(1 + eᵗ).
pub fn softplus(t: f32x4) -> f32x4 {
    t.fast_max(f32x4::ZERO) + exp(-t.abs()).ln_1p()
}

/// The 0–1 loss of a margin; a tie counts half.
#[inline(always)]
pub fn mistakes(margin: f32x4) -> f32x4 {
    (margin.simd_lt(f32x4::ZERO) & f32x4::HALF) + (margin.simd_le(f32x4::ZERO) & f32x4::HALF)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_and_sigmoid_are_accurate_to_rounding_for_any_argument() {
        let at = |function: fn(f32x4) -> f32x4, t: f32| f64::from(function(f32x4::splat(t)).to_array()[0]);
        for t in (-86_000..86_000).map(|step| step as f32 * 1.001e-3) {
            let exact = f64::from(t).exp();
            assert!((at(exp, t) / exact - 1.0).abs() < f64::from(f32::EPSILON), "exp({t})");
            assert!((at(sigmoid, t) * (1.0 + 1.0 / exact) - 1.0).abs() < 2.0 * f64::from(f32::EPSILON), "sigmoid({t})");
        }
        assert_eq!([-3e38, -88.0, 0.0, 88.0, 3e38].map(|t| at(sigmoid, t)), [0.0, 0.0, 0.5, 1.0, 1.0]);
    }
}
