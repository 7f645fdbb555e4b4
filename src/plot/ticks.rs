//! Chooses round numbers for the ticks of linear and logarithmic axes.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::text::rounded;

const MAX_TICKS: usize = 6;
/// A logarithmic axis of fewer decades than this takes a linear axis's ticks.
const NEARLY_LINEAR_DECADES: f64 = 0.8;
/// A logarithmic axis of fewer decades than this has ticks at 2 and 5 times each power of ten too.
const FEW_DECADES: f64 = 2.5;
/// A logarithmic axis of more decades than this skips some powers of ten.
const MANY_DECADES: f64 = 8.0;
/// A tick that lies outside a range by this relative error is meant to be on its end.
const TOLERANCE: f64 = 1e-9;

/// Evenly spaced round values within a finite range.
pub fn round_values([low, high]: [f64; 2]) -> Vec<f64> {
    // plotters compares with an absolute ε, so the range is given to it in a unit that makes it 10 to 100 long.
    let unit = 10f64.powf((high - low).log10().floor() - 1.0);
    // The range is empty, or too short to divide.
    if !unit.is_normal() {
        return vec![low];
    }
    // Rounding to 15 or 14 digits removes the error of the change of unit.
    let range = RangedCoordf64::from(rounded(low / unit, 15)..rounded(high / unit, 15));
    range.key_points(MAX_TICKS).into_iter().map(|tick| rounded(tick.round() * unit, 14)).collect()
}

/// Round values within a positive range, spread evenly on a logarithmic axis. plotters' own ticks start at a power of
/// ten, and so leave a short range with one tick or none.
pub fn round_logarithms([low, high]: [f64; 2]) -> Vec<f64> {
    let decades = (high / low).log10();
    if decades < NEARLY_LINEAR_DECADES {
        return round_values([low, high]);
    }
    let mantissas: &[f64] = if decades < FEW_DECADES { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let exponents = low.log10().floor() as i32..=high.log10().ceil() as i32;
    let stride = (decades / MANY_DECADES).ceil() as usize;

    let mut ticks = Vec::new();
    for exponent in exponents.step_by(stride) {
        ticks.extend(mantissas.iter().map(|mantissa| rounded(mantissa * 10f64.powi(exponent), 3)));
    }
    ticks.retain(|tick| (low * (1.0 - TOLERANCE)..=high * (1.0 + TOLERANCE)).contains(tick));
    ticks
}

/// The least step of 1, 2 or 5 times a power of ten that cuts a span into at most this many parts: 2 for a span of 7 in
/// 5 parts.
pub fn round_step(span: f64, parts: f64) -> f64 {
    let power = 10f64.powf((span / parts).log10().floor());
    let candidates = [power, 2.0 * power, 5.0 * power];
    candidates.into_iter().find(|step| span / step <= parts).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_reach_the_ends_at_any_magnitude() {
        assert_eq!(round_values([0.0, 0.5]), [0.0, 0.1, 0.2, 0.3, 0.4, 0.5]);
        assert_eq!(round_values([-0.3, 0.3]), [-0.2, 0.0, 0.2]);
        assert_eq!(round_values([-2e-41, 3e-40]), [0.0, 1e-40, 2e-40, 3e-40]);
        assert_eq!(round_values([0.0, 3e38]), [0.0, 1e38, 2e38, 3e38]);
        assert_eq!(round_values([3.0, 3.0]), [3.0]);
        assert!(round_values([1.0, 1.0 + 4e-16]).len() <= MAX_TICKS);
    }
}
