//! Maps values to the unit interval.
//!
//! A figure places its marks and its tooltips before any size is known, whereas plotters' ranges map to whole pixels.
//! They also hang or panic on the empty and infinite ranges that a diverged run gives.

use super::ticks::{round_logarithms, round_step, round_values};
use crate::text::readable;

/// On a logarithmic axis, the distance from zero to the lowest decade, as a fraction of the decades' length.
const GAP_ABOVE_ZERO: f64 = 0.2;

/// One axis of a chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    /// Finite, ascending and not empty, after warping.
    range: [f64; 2],
    warp: Warp,
    /// Positions from 0 to 1, with their labels.
    pub ticks: Vec<(f64, String)>,
    /// Whether each tick names something, so that none may be left out.
    pub are_ticks_names: bool,
    /// Its name.
    pub label: String,
    /// Whether a vertical axis rules a line at each tick.
    pub has_grid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Warp {
    None,
    Log,
    /// log(1 + step), which has room for step 0.
    Steps,
}

impl Warp {
    fn apply(self, value: f64) -> f64 {
        match self {
            Self::None => value,
            Self::Log if value < 0.0 => f64::NEG_INFINITY,
            Self::Log => value.log10(),
            Self::Steps => (1.0 + value).log10(),
        }
    }
}

/// The least and the greatest finite value.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<[f64; 2]> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    // `min` and `max` are calls in wasm, which a map of 50,000 cells would feel.
    let widen = |[low, high]: [f64; 2], [value, _]: [f64; 2]| {
        [if value < low { value } else { low }, if value > high { value } else { high }]
    };
    finite.map(|value| [value; 2]).reduce(widen)
}

impl Scale {
    fn new(warp: Warp, ends: [f64; 2], ticks: Vec<f64>) -> Self {
        let mut scale = Self {
            range: ends.map(|end| warp.apply(end)),
            warp,
            ticks: Vec::new(),
            are_ticks_names: false,
            label: String::new(),
            has_grid: true,
        };
        scale.ticks = ticks.into_iter().map(|tick| (scale.position(tick), readable(tick, 4))).collect();
        scale
    }

    /// A linear axis over exactly zero and these values.
    pub fn spanning(values: impl IntoIterator<Item = f64>) -> Self {
        let ends = Self::ends_with_zero(values);
        Self::new(Warp::None, ends, round_values(ends))
    }

    /// A linear axis over zero and these values, widened so that it seldom moves.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let [low, high] = Self::ends_with_zero(values);
        let (step, margin) = (round_step(high - low, 5.5), 0.04 * (high - low));
        let widened = |end: f64| if end < margin { margin } else { (end / step - 0.2).ceil().max(1.0) * step }.max(end);
        Self::spanning([-widened(-low), widened(high)])
    }

    fn ends_with_zero(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
        extent(values.into_iter().chain([0.0])).filter(|[low, high]| high - low > 1e-100).unwrap_or([0.0, 1.0])
    }

    /// A logarithmic axis over whole decades around the positive values. If one of the values is zero, that has a
    /// tick of its own under the others.
    pub fn logarithmic(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let powers = extent(values.iter().map(|value| value.log10())).unwrap_or([-1.0, 0.0]);
        let [low, high] = powers.map(|power| power.clamp(-200.0, 200.0));
        let top = high.ceil();
        let bottom = low.floor().min(top - 1.0);
        let ends = [bottom, top].map(|power| 10f64.powf(power));
        let mut ticks = round_logarithms(ends);
        if !values.contains(&0.0) {
            return Self::new(Warp::Log, ends, ticks);
        }
        ticks.insert(0, 0.0);
        let floor = 10f64.powf(bottom - GAP_ABOVE_ZERO * (top - bottom));
        Self::new(Warp::Log, [floor, ends[1]], ticks)
    }

    /// The step axis.
    pub fn steps(last: u32, log: bool) -> Self {
        let ends = [0.0, f64::from(last.max(1))];
        let mut ticks = if log { round_logarithms([1.0, ends[1].max(2.0)]) } else { round_values(ends) };
        ticks.retain(|tick| tick.fract() == 0.0 && *tick <= ends[1]);
        Self::new(if log { Warp::Steps } else { Warp::None }, ends, ticks).labelled("Step")
    }

    /// An axis whose ticks are already placed.
    pub fn placed(ticks: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self { ticks: ticks.into_iter().collect(), ..Self::new(Warp::None, [0.0, 1.0], Vec::new()) }
    }

    /// An axis with a tick for each of a few things, whose names are all drawn.
    pub fn named(ticks: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self { are_ticks_names: true, ..Self::placed(ticks) }
    }

    /// The same with a name.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// The same without lines across the chart.
    pub fn without_grid(self) -> Self {
        Self { has_grid: false, ..self }
    }

    /// The value at a position of a linear axis.
    pub fn linear_value(&self, position: f64) -> f64 {
        self.range[0] * (1.0 - position) + self.range[1] * position
    }

    /// Whether a value lies between its ends.
    pub fn holds(&self, value: f64) -> bool {
        value == 0.0 || (self.range[0]..=self.range[1]).contains(&self.warp.apply(value))
    }

    /// Where a value lies, from 0 to 1. One outside the axis lies on its edge, and NaN stays NaN.
    pub fn position(&self, value: f64) -> f64 {
        ((self.warp.apply(value) - self.range[0]) / (self.range[1] - self.range[0])).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_below_zero_lies_on_the_floor_of_a_logarithmic_axis() {
        let scale = Scale::logarithmic([2e-12, 1.0]);
        assert_eq!([-0.1, 0.0, 1e-6].map(|value| scale.position(value)), [0.0, 0.0, 0.5]);
    }

    #[test]
    fn zero_lies_on_no_other_tick_of_a_logarithmic_axis() {
        let scale = Scale::logarithmic([0.0, 2e-12, 1.0]);
        assert_eq!(scale.ticks[0], (scale.position(0.0), "0".into()));
        assert!(scale.ticks[1..].iter().all(|(position, _)| *position > 0.1));
    }

    #[test]
    fn any_values_give_a_finite_range_that_holds_them() {
        let extremes = [0.0, -0.0, 1e-320, 1e-40, -3e-7, 0.5, 1.0, -7.0, 3e38, -3e38, f64::INFINITY, f64::NAN];
        let pairs = extremes.into_iter().flat_map(|first| extremes.map(|second| vec![first, second]));
        for values in pairs.chain([Vec::new()]) {
            let linear = [Scale::around(values.clone()), Scale::spanning(values.clone())];
            for scale in linear.iter().chain(&[
                Scale::logarithmic(values.clone()),
                Scale::steps(0, true),
                Scale::steps(1, false),
            ]) {
                assert!(scale.range[0] < scale.range[1] && (scale.range[1] - scale.range[0]).is_finite(), "{values:?}");
                assert!(
                    (1..=12).contains(&scale.ticks.len()) && scale.ticks.iter().all(|(at, _)| at.is_finite()),
                    "{scale:?}"
                );
            }
            for (scale, value) in linear.iter().flat_map(|scale| values.iter().map(move |value| (scale, value))) {
                assert!(!value.is_finite() || (scale.range[0] - 1e-100..=scale.range[1]).contains(value), "{values:?}");
            }
        }
    }
}
