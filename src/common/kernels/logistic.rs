//! The logistic loss and its slope, four numbers at a time, for arguments of any size.

use std::f32::consts::{LN_2, LOG2_E};
use std::hint::black_box;

use wide::f32x4;

use super::lanes::constants;

/// This many factors of at most 2 cannot overflow.
const FACTORS: usize = 64;
/// Adding this rounds to a whole number, and leaves that plus the exponent's bias in the low bits.
const ROUNDER: f32 = 12_582_912.0 + 127.0;

/// What [`exp`] needs, in memory. V8 would build a literal anew in four instructions each time that it is used.
struct Constants {
    one: f32x4,
    range: [f32x4; 2],
    log2_e: f32x4,
    rounder: f32x4,
    /// ln 2, in a part that multiplies exactly and the rest (Cody and Waite).
    ln_2: [f32x4; 2],
    /// 1/2! to 1/7!.
    series: [f32x4; 6],
}

const fn all(value: f32) -> f32x4 {
    f32x4::from_array([value; 4])
}

static CONSTANTS: Constants = Constants {
    one: all(1.0),
    range: [all(-88.0), all(88.0)],
    log2_e: all(LOG2_E),
    rounder: all(ROUNDER),
    ln_2: [all(355.0 / 512.0), all(-2.121_944_4e-4)],
    series: [all(0.5), all(1.0 / 6.0), all(1.0 / 24.0), all(1.0 / 120.0), all(1.0 / 720.0), all(1.0 / 5040.0)],
};

/// eᵗ to within two units in the last place; 0 below −87.7, and no more than e⁸⁸ above 88.
///
/// `wide`'s own spends three quarters of its time on subnormals and infinities, which training has no use for.
#[inline(always)]
pub fn exp(t: f32x4) -> f32x4 {
    exp_with(black_box(&CONSTANTS), t)
}

#[inline(always)]
fn exp_with(Constants { one, range, log2_e, rounder, ln_2, series }: &Constants, t: f32x4) -> f32x4 {
    let t = t.fast_max(range[0]).fast_min(range[1]);
    let shifted = t * *log2_e + *rounder;
    let power = shifted - *rounder;
    let rest = (t - power * ln_2[0]) - power * ln_2[1];
    let (square, pair) = (rest * rest, |k: usize| rest * series[k + 1] + series[k]);
    let higher = pair(0) + square * (pair(2) + square * pair(4));
    (*one + (rest + square * higher)) * f32x4::from_bits(shifted.to_bits() << 23)
}

/// 1 / (1 + e⁻ᵗ), accurate relative to its value where that is small.
#[inline(always)]
pub fn sigmoid(t: f32x4) -> f32x4 {
    let constants = black_box(&CONSTANTS);
    let small = exp_with(constants, -t.abs());
    t.simd_ge(f32x4::ZERO).select(constants.one, small) / (constants.one + small)
}

/// Turns each t into the denominator of 1 / (1 + 2ᵗ), and writes its numerator. For long lists, this is faster than
/// [`sigmoid`]: 2ᵗ is a whole power times a Padé quotient, which shares the division.
pub fn falling_sigmoids(values: &mut [f32x4], numerators: &mut [f32x4]) {
    // In passes, since the processor overlaps short chains of operations better than a long one.
    let [least, most, rounder] = constants([-60.0, 128.0, ROUNDER]);
    for (value, rest) in values.iter_mut().zip(&mut *numerators) {
        let t = value.fast_max(least).fast_min(most);
        let shifted = t + rounder;
        (*value, *rest) = (f32x4::from_bits(shifted.to_bits() << 23), t - (shifted - rounder));
    }
    let [a, b, c] = constants([120.0 / LN_2.powi(3), 12.0 / LN_2, 60.0 / LN_2.powi(2)]);
    for (power, rest) in values.iter_mut().zip(numerators) {
        let square = *rest * *rest;
        let (even, odd) = (a + b * square, *rest * (c + square));
        (*power, *rest) = ((even - odd) + (even + odd) * *power, even - odd);
    }
}

/// log(1 + eᵗ).
pub fn softplus(t: f32x4) -> f32x4 {
    t.fast_max(f32x4::ZERO) + exp(-t.abs()).ln_1p()
}

/// In each lane, the sum of what [`softplus`] adds to max(t, 0), with one logarithm for many terms.
pub fn softplus_excess(terms: impl Iterator<Item = f32x4>) -> f32x4 {
    // The product of the 1 + e⁻ᵗ is kept less one, so that small terms keep their digits.
    let [mut sum, mut product] = [f32x4::ZERO; 2];
    for (index, t) in terms.enumerate() {
        let small = exp(-t.abs());
        product += small + small * product;
        if index % FACTORS == FACTORS - 1 {
            sum += std::mem::take(&mut product).ln_1p();
        }
    }
    sum + product.ln_1p()
}

/// The 0–1 loss of a margin; a tie counts half.
#[inline(always)]
pub fn mistakes(margin: f32x4) -> f32x4 {
    (margin.simd_lt(f32x4::ZERO) & f32x4::HALF) + (margin.simd_le(f32x4::ZERO) & f32x4::HALF)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn falling(t: f32x4) -> f32x4 {
        let (mut denominator, mut numerator) = ([t * LOG2_E], [t]);
        falling_sigmoids(&mut denominator, &mut numerator);
        numerator[0] / denominator[0]
    }

    #[test]
    fn a_sum_of_softpluses_is_accurate_at_any_size() {
        for centre in [-60.0, -15.0, 0.0, 3.0, 40.0] {
            let terms = (0..500).map(|index| centre + (index as f32).sin());
            let exact: f64 = terms.clone().map(f64::from).map(|t| (-t.abs()).exp().ln_1p()).sum();
            let sum = f64::from(softplus_excess(terms.map(f32x4::splat)).to_array()[0]);
            assert!((sum / exact - 1.0).abs() < 2e-6, "{sum} for {exact}");
        }
    }

    #[test]
    fn exp_and_sigmoid_are_accurate_to_rounding_for_any_argument() {
        let at = |function: fn(f32x4) -> f32x4, t: f32| f64::from(function(f32x4::splat(t)).to_array()[0]);
        for t in (-86_000..86_000).map(|step| step as f32 * 1.001e-3) {
            let exact = f64::from(t).exp();
            assert!((at(exp, t) / exact - 1.0).abs() < f64::from(f32::EPSILON), "exp({t})");
            assert!((at(sigmoid, t) * (1.0 + 1.0 / exact) - 1.0).abs() < 2.0 * f64::from(f32::EPSILON), "sigmoid({t})");
            let error = at(falling, t) * (1.0 + exact) - 1.0;
            assert!(
                t > 80.0 || error.abs() < f64::from((3.0 + t.max(0.0)) * f32::EPSILON),
                "the falling sigmoid of {t}"
            );
        }
        assert_eq!([-3e38, -88.0, 0.0, 88.0, 3e38].map(|t| at(sigmoid, t)), [0.0, 0.0, 0.5, 1.0, 1.0]);
    }
}
