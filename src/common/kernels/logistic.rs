//! The exponential, the sigmoid and the softplus, four numbers at a time and safe for arguments of any size.
//!
//! The logistic loss of a margin t is softplus(−t), and its derivative is −sigmoid(−t). Both must keep their relative
//! accuracy when they are tiny, because training goes on long after the loss is.

use std::f32::consts::{LN_2, LOG2_E};
use std::hint::black_box;

use wide::f32x4;

/// A product of this many factors of at most 2 cannot overflow. More factors would save only a few logarithms.
const FACTORS_PER_LOGARITHM: usize = 64;
/// 1.5·2²³, plus the bias of an `f32`'s exponent. Floats of this size are integers, so adding it rounds a number to an
/// integer k, and leaves k + 127 in the lowest bits.
const ROUNDING_OFFSET: f32 = 12_582_912.0 + 127.0;
/// A shift by this many bits moves that k + 127 into the exponent, which makes 2ᵏ.
const MANTISSA_BITS: u32 = 23;

/// What [`exp`] needs, kept in memory: V8 would rebuild a SIMD literal, in several instructions, at every use.
struct ExpConstants {
    one: f32x4,
    min_argument: f32x4,
    max_argument: f32x4,
    log2_e: f32x4,
    rounding_offset: f32x4,
    /// The leading bits of ln 2, few enough that their product with a small integer is exact.
    ln_2_high: f32x4,
    /// The rest of ln 2.
    ln_2_low: f32x4,
    /// The Taylor coefficients 1/2! to 1/7!.
    taylor: [f32x4; 6],
}

const fn splat(value: f32) -> f32x4 {
    f32x4::from_array([value; 4])
}

static EXP_CONSTANTS: ExpConstants = ExpConstants {
    one: splat(1.0),
    min_argument: splat(-88.0),
    max_argument: splat(88.0),
    log2_e: splat(LOG2_E),
    rounding_offset: splat(ROUNDING_OFFSET),
    ln_2_high: splat(355.0 / 512.0),
    ln_2_low: splat(-2.121_944_4e-4),
    taylor: [
        splat(0.5),
        splat(1.0 / 6.0),
        splat(1.0 / 24.0),
        splat(1.0 / 120.0),
        splat(1.0 / 720.0),
        splat(1.0 / 5040.0),
    ],
};

/// eᵗ to within two units in the last place. It is 0 below t = −87.7, and stays at e⁸⁸ above t = 88.
///
/// `wide`'s own spends three quarters of its time on subnormals and infinities, which training has no use for.
#[inline(always)]
pub fn exp(t: f32x4) -> f32x4 {
    exp_with(black_box(&EXP_CONSTANTS), t)
}

/// Cody and Waite's range reduction: eᵗ = 2ᵏ·eˣ, with k the integer nearest to t/ln 2, and a Taylor series for eˣ.
#[inline(always)]
fn exp_with(constants: &ExpConstants, t: f32x4) -> f32x4 {
    let t = t.fast_max(constants.min_argument).fast_min(constants.max_argument);
    let offset_k = t * constants.log2_e + constants.rounding_offset;
    let k = offset_k - constants.rounding_offset;
    let x = (t - k * constants.ln_2_high) - k * constants.ln_2_low;

    // The terms go in pairs, which makes shorter chains of operations than Horner's rule.
    let x_squared = x * x;
    let pair = |index: usize| x * constants.taylor[index + 1] + constants.taylor[index];
    let higher_terms = pair(0) + x_squared * (pair(2) + x_squared * pair(4));
    let power_of_two = f32x4::from_bits(offset_k.to_bits() << MANTISSA_BITS);
    (constants.one + (x + x_squared * higher_terms)) * power_of_two
}

/// 1 / (1 + e⁻ᵗ), accurate relative to its value even where that is tiny.
#[inline(always)]
pub fn sigmoid(t: f32x4) -> f32x4 {
    let constants = black_box(&EXP_CONSTANTS);
    let decayed = exp_with(constants, -t.abs());
    let numerator = t.simd_ge(f32x4::ZERO).select(constants.one, decayed);
    numerator / (constants.one + decayed)
}

/// Writes 1 / (1 + 2ᵗ) as a fraction, for each t in `values`. The denominator replaces t, and the caller divides.
///
/// On long lists this is faster than [`sigmoid`]. Split t into an integer k and a remainder x. The Padé approximant of
/// 2ˣ is (even + odd)/(even − odd), where `even` and `odd` are polynomials in x. So a single division gives
///
/// ```text
/// 1 / (1 + 2ᵗ) = (even − odd) / ((even − odd) + (even + odd)·2ᵏ).
/// ```
///
/// The loops are on plain numbers, so the compiler can give them the processor's widest vectors.
pub fn base_2_sigmoid_fractions(values: &mut [f32], numerators: &mut [f32]) {
    // There are two passes, since the processor overlaps short chains of operations better than one long chain.
    // The first leaves 2ᵏ in `values` and x in `numerators`. Hidden from the compiler, constants stay in registers.
    let min_argument = black_box(-60.0);
    let max_argument = black_box(128.0);
    let rounding_offset = black_box(ROUNDING_OFFSET);
    for (value, remainder) in values.iter_mut().zip(&mut *numerators) {
        // Unlike `f32::max` and `min`, these are one instruction each.
        let t = if *value < min_argument { min_argument } else { *value };
        let t = if max_argument < t { max_argument } else { t };
        let offset_k = t + rounding_offset;
        *value = f32::from_bits(offset_k.to_bits() << MANTISSA_BITS);
        *remainder = t - (offset_k - rounding_offset);
    }

    let degree_0 = black_box(120.0 / LN_2.powi(3));
    let degree_1 = black_box(60.0 / LN_2.powi(2));
    let degree_2 = black_box(12.0 / LN_2);
    for (value, numerator) in values.iter_mut().zip(numerators) {
        let x = *numerator;
        let x_squared = x * x;
        let even = degree_0 + degree_2 * x_squared;
        let odd = x * (degree_1 + x_squared);
        *value = (even - odd) + (even + odd) * *value;
        *numerator = even - odd;
    }
}

/// log(1 + eᵗ).
pub fn softplus(t: f32x4) -> f32x4 {
    t.fast_max(f32x4::ZERO) + exp(-t.abs()).ln_1p()
}

/// In each lane, the sum over the arguments of softplus(t) − max(t, 0), which is log(1 + e^−|t|).
///
/// A sum of logarithms is the logarithm of a product, so many terms share one.
pub fn sum_of_softplus_excess(arguments: impl Iterator<Item = f32x4>) -> f32x4 {
    let mut sum = f32x4::ZERO;
    // Without its leading 1, the product keeps the digits of tiny terms.
    let mut product_minus_one = f32x4::ZERO;
    for (index, t) in arguments.enumerate() {
        let decayed = exp(-t.abs());
        product_minus_one += decayed + decayed * product_minus_one;
        if index % FACTORS_PER_LOGARITHM == FACTORS_PER_LOGARITHM - 1 {
            sum += product_minus_one.ln_1p();
            product_minus_one = f32x4::ZERO;
        }
    }
    sum + product_minus_one.ln_1p()
}

/// 1 for a negative margin, 0 for a positive one, and ½ for a margin of exactly zero.
#[inline(always)]
pub fn zero_one_loss(margin: f32x4) -> f32x4 {
    (margin.simd_lt(f32x4::ZERO) & f32x4::HALF) + (margin.simd_le(f32x4::ZERO) & f32x4::HALF)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 1 / (1 + eᵗ), by way of [`base_2_sigmoid_fractions`].
    fn falling_sigmoid(t: f32x4) -> f32x4 {
        let mut denominators = (t * LOG2_E).to_array();
        let mut numerators = [0.0; 4];
        base_2_sigmoid_fractions(&mut denominators, &mut numerators);
        f32x4::from_array(numerators) / f32x4::from_array(denominators)
    }

    #[test]
    fn a_sum_of_softpluses_is_accurate_at_any_size() {
        for centre in [-60.0, -15.0, 0.0, 3.0, 40.0] {
            let terms = (0..500).map(|index| centre + (index as f32).sin());
            let exact: f64 = terms.clone().map(f64::from).map(|t| (-t.abs()).exp().ln_1p()).sum();
            let sum = f64::from(sum_of_softplus_excess(terms.map(f32x4::splat)).to_array()[0]);
            assert!((sum / exact - 1.0).abs() < 2e-6, "{sum} for {exact}");
        }
    }

    #[test]
    fn exp_and_sigmoid_are_accurate_to_rounding_for_any_argument() {
        let at = |function: fn(f32x4) -> f32x4, t: f32| f64::from(function(f32x4::splat(t)).to_array()[0]);
        let epsilon = f64::from(f32::EPSILON);
        for t in (-86_000..86_000).map(|step| step as f32 * 1.001e-3) {
            let exact = f64::from(t).exp();
            assert!((at(exp, t) / exact - 1.0).abs() < epsilon, "exp({t})");
            assert!((at(sigmoid, t) * (1.0 + 1.0 / exact) - 1.0).abs() < 2.0 * epsilon, "sigmoid({t})");
            if t <= 80.0 {
                // Converting t to base 2 rounds it, which costs an error in proportion to t.
                let error = at(falling_sigmoid, t) * (1.0 + exact) - 1.0;
                assert!(error.abs() < f64::from(3.0 + t.max(0.0)) * epsilon, "the falling sigmoid of {t}");
            }
        }
        assert_eq!([-3e38, -88.0, 0.0, 88.0, 3e38].map(|t| at(sigmoid, t)), [0.0, 0.0, 0.5, 1.0, 1.0]);
    }
}
