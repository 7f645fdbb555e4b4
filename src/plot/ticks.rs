//! Round values for an axis.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::text::rounded;

const MOST_TICKS: usize = 6;

/// Round values within a finite range.
pub fn round_values([low, high]: [f64; 2]) -> Vec<f64> {
    // plotters compares with an absolute ε, so it is given a span of between 10 and 100.
    let unit = 10f64.powf((high - low).log10().floor() - 1.0);
    if !unit.is_normal() {
        return vec![low];
    }
    let [from, to] = [low, high].map(|end| rounded(end / unit, 15));
    RangedCoordf64::from(from..to)
        .key_points(MOST_TICKS)
        .into_iter()
        .map(|tick| rounded(tick.round() * unit, 14))
        .collect()
}

/// Round values within a positive range, spread evenly on a logarithmic axis. plotters' own start at a power of
/// ten, and so leave a short range with one tick or none.
pub fn round_logarithms([low, high]: [f64; 2]) -> Vec<f64> {
    let decades = (high / low).log10();
    if decades < 0.8 {
        return round_values([low, high]);
    }
    let leads: &[f64] = if decades < 2.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let powers = (low.log10().floor() as i32..=high.log10().ceil() as i32).step_by((decades / 8.0).ceil() as usize);
    let values = powers.flat_map(|power| leads.iter().map(move |lead| rounded(lead * 10f64.powi(power), 3)));
    values.filter(|value| (low * (1.0 - 1e-9)..=high * (1.0 + 1e-9)).contains(value)).collect()
}

/// A round step that cuts a span into about this many parts, for widening a range, which plotters does not do.
pub fn round_step(span: f64, parts: f64) -> f64 {
    let power = 10f64.powf((span / parts).log10().floor());
    [1.0, 2.0, 5.0].map(|lead| lead * power).into_iter().find(|step| span / step <= parts).unwrap_or(10.0 * power)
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
        assert!(round_values([1.0, 1.0 + 4e-16]).len() <= MOST_TICKS);
    }
}
