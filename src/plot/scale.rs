//! An axis: it maps data values to positions from 0 to 1, and has ticks and a label.
//!
//! plotters' own ranges would not do. A figure places its marks and its tooltips before any size is known, whereas
//! plotters' ranges map to whole pixels. They also hang or panic on the empty and infinite ranges that a diverged run
//! gives.

use super::ticks::{round_logarithms, round_step, round_values};
use crate::text::readable;

/// On a logarithmic axis, the distance from zero to the lowest decade, as a fraction of the decades' length.
const GAP_ABOVE_ZERO: f64 = 0.2;
/// A logarithmic axis stays within these powers of ten either way, so that its length is finite.
const MAX_EXPONENT: f64 = 200.0;
/// Values that are closer together than this count as all zero.
const MIN_SPAN: f64 = 1e-100;
/// Values that differ by less than this fraction would give ticks that read alike.
const MIN_RELATIVE_SPAN: f64 = 0.01;
/// A widened axis grows in round steps, of which it has about this many.
const WIDENING_STEPS: f64 = 5.5;
/// A value that passes a round step by less than this fraction of it does not add a whole step. With steps of 1, the
/// axis ends at 3.1 for the value 3.1, but at 4 for 3.3.
const STEP_OVERSHOOT: f64 = 0.2;
/// The least room on either side of zero on a widened axis, as a fraction of the values' span.
const ZERO_MARGIN: f64 = 0.04;

/// One axis of a chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    /// The transformed values at positions 0 and 1. Both are finite, and `low < high`.
    low: f64,
    high: f64,
    transform: Transform,
    /// The ticks. A layout leaves some out if their labels would collide.
    pub ticks: Vec<Tick>,
    /// Whether each tick names a category, so that none may be left out.
    pub is_categorical: bool,
    /// The axis's name.
    pub label: String,
    /// Whether a vertical axis draws a grid line at each tick.
    pub has_grid: bool,
}

/// A labelled place on an axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    /// The tick's position along the axis, from 0 to 1.
    pub position: f64,
    /// The tick's number or name.
    pub label: String,
}

impl Tick {
    /// A tick at a position from 0 to 1.
    pub fn new(position: f64, label: impl Into<String>) -> Self {
        Self { position, label: label.into() }
    }
}

/// The function of a value in which an axis is linear.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Transform {
    Identity,
    Log,
    /// log(1 + value), which has room for step 0.
    LogOnePlus,
}

impl Transform {
    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Identity => value,
            // Like zero, a negative value lies on the axis's floor. Its logarithm would be NaN, and would not be drawn.
            Self::Log if value < 0.0 => f64::NEG_INFINITY,
            Self::Log => value.log10(),
            Self::LogOnePlus => (1.0 + value).log10(),
        }
    }
}

/// The least and the greatest finite value, as `[low, high]`, if there is one.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<[f64; 2]> {
    let mut low = f64::INFINITY;
    let mut high = f64::NEG_INFINITY;
    for value in values.into_iter().filter(|value| value.is_finite()) {
        // `min` and `max` are function calls in wasm, which would slow a map of 50,000 cells.
        if value < low {
            low = value;
        }
        if value > high {
            high = value;
        }
    }
    low.is_finite().then_some([low, high])
}

/// The extent of the values and zero, or the unit interval if that is empty.
fn extent_with_zero(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    match extent(values.into_iter().chain([0.0])) {
        Some([low, high]) if high - low > MIN_SPAN => [low, high],
        _ => [0.0, 1.0],
    }
}

impl Scale {
    fn new(transform: Transform, [low, high]: [f64; 2], tick_values: &[f64]) -> Self {
        let mut scale = Self {
            low: transform.apply(low),
            high: transform.apply(high),
            transform,
            ticks: Vec::new(),
            is_categorical: false,
            label: String::new(),
            has_grid: true,
        };
        scale.ticks = tick_values.iter().map(|&value| Tick::new(scale.position(value), readable(value, 4))).collect();
        scale
    }

    /// A linear axis over exactly zero and these values.
    pub fn spanning(values: impl IntoIterator<Item = f64>) -> Self {
        let ends = extent_with_zero(values);
        Self::new(Transform::Identity, ends, &round_values(ends))
    }

    /// A linear axis over zero and these values, widened to round numbers so that it seldom moves as they change.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let [low, high] = extent_with_zero(values);
        let step = round_step(high - low, WIDENING_STEPS);
        let margin = ZERO_MARGIN * (high - low);
        let widened = |distance_from_zero: f64| {
            if distance_from_zero < margin {
                return margin;
            }
            let steps = (distance_from_zero / step - STEP_OVERSHOOT).ceil().max(1.0);
            (steps * step).max(distance_from_zero)
        };
        Self::spanning([-widened(-low), widened(high)])
    }

    /// A linear axis over these values, out to round numbers. It need not include zero, so that small differences show.
    /// Values that are nearly equal get [`Self::around`] instead.
    pub fn fitted(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let has_span =
            |&[low, high]: &[f64; 2]| high - low > MIN_SPAN.max(MIN_RELATIVE_SPAN * low.abs().max(high.abs()));
        let Some([low, high]) = extent(values.iter().copied()).filter(has_span) else { return Self::around(values) };
        let step = round_step(high - low, WIDENING_STEPS);
        let ends = [((low / step).floor() * step).min(low), ((high / step).ceil() * step).max(high)];
        Self::new(Transform::Identity, ends, &round_values(ends))
    }

    /// A logarithmic axis over whole decades around the positive values. If one of the values is zero, zero gets its
    /// own tick below the lowest decade.
    pub fn logarithmic(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        // Without any positive value, the axis runs from 0.1 to 1.
        let exponents = extent(values.iter().map(|value| value.log10())).unwrap_or([-1.0, 0.0]);
        let [least, greatest] = exponents.map(|exponent| exponent.clamp(-MAX_EXPONENT, MAX_EXPONENT));
        let top_exponent = greatest.ceil();
        let bottom_exponent = least.floor().min(top_exponent - 1.0);

        let mut low = 10f64.powf(bottom_exponent);
        let high = 10f64.powf(top_exponent);
        let mut ticks = round_logarithms([low, high]);
        if values.contains(&0.0) {
            // Zero lies on the lower end, wherever that is, so the end moves down to make room.
            low = 10f64.powf(bottom_exponent - GAP_ABOVE_ZERO * (top_exponent - bottom_exponent));
            ticks.insert(0, 0.0);
        }
        Self::new(Transform::Log, [low, high], &ticks)
    }

    /// The axis of training steps, from 0 to `last`.
    pub fn steps(last: u32, is_logarithmic: bool) -> Self {
        // A run of no steps still needs an axis of some length.
        let last = f64::from(last.max(1));
        let transform = if is_logarithmic { Transform::LogOnePlus } else { Transform::Identity };
        let mut ticks = if is_logarithmic { round_logarithms([1.0, last.max(2.0)]) } else { round_values([0.0, last]) };
        ticks.retain(|&tick| tick.fract() == 0.0 && tick <= last);
        Self::new(transform, [0.0, last], &ticks).labelled("Step")
    }

    /// A numerical axis whose caller places the values, and gives the ticks.
    pub fn with_ticks(ticks: Vec<Tick>) -> Self {
        Self { ticks, ..Self::new(Transform::Identity, [0.0, 1.0], &[]) }
    }

    /// An axis with a tick for each of a few categories, whose names are all drawn.
    pub fn categorical(ticks: Vec<Tick>) -> Self {
        Self { is_categorical: true, ..Self::with_ticks(ticks) }
    }

    /// This axis with a name.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// A copy for one of several panels that share this axis. Only the first shows its name.
    pub fn for_panel(&self, index: usize) -> Self {
        if index == 0 { self.clone() } else { self.clone().labelled("") }
    }

    /// This axis without grid lines.
    pub fn without_grid(self) -> Self {
        Self { has_grid: false, ..self }
    }

    /// The value at a position of a linear axis.
    pub fn linear_value(&self, position: f64) -> f64 {
        self.low * (1.0 - position) + self.high * position
    }

    /// Whether a value lies between the axis's ends. Zero always counts, even on a logarithmic axis.
    pub fn contains(&self, value: f64) -> bool {
        value == 0.0 || (self.low..=self.high).contains(&self.transform.apply(value))
    }

    /// Where a value lies, from 0 to 1. A value outside the axis is clamped to its edge, and NaN stays NaN.
    pub fn position(&self, value: f64) -> f64 {
        ((self.transform.apply(value) - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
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
        assert_eq!(scale.ticks[0], Tick::new(scale.position(0.0), "0"));
        assert!(scale.ticks[1..].iter().all(|tick| tick.position > 0.1));
    }

    #[test]
    fn a_fitted_axis_shows_a_dip_of_two_points() {
        let scale = Scale::fitted([0.26, 0.24, 0.25]);
        assert!(scale.position(0.26) - scale.position(0.24) > 0.6);
    }

    #[test]
    fn any_values_give_a_finite_range_that_holds_them() {
        let extremes = [0.0, -0.0, 1e-320, 1e-40, -3e-7, 0.5, 1.0, -7.0, 3e38, -3e38, f64::INFINITY, f64::NAN];
        let pairs = extremes.into_iter().flat_map(|first| extremes.map(|second| vec![first, second]));
        for values in pairs.chain([Vec::new()]) {
            let linear =
                [Scale::around(values.clone()), Scale::fitted(values.clone()), Scale::spanning(values.clone())];
            let others = [Scale::logarithmic(values.clone()), Scale::steps(0, true), Scale::steps(1, false)];
            for scale in linear.iter().chain(&others) {
                assert!(scale.low < scale.high && (scale.high - scale.low).is_finite(), "{values:?}");
                assert!(
                    (1..=12).contains(&scale.ticks.len()) && scale.ticks.iter().all(|tick| tick.position.is_finite()),
                    "{scale:?}"
                );
            }
            for (scale, value) in linear.iter().flat_map(|scale| values.iter().map(move |value| (scale, value))) {
                assert!(!value.is_finite() || (scale.low - 1e-100..=scale.high).contains(value), "{values:?}");
            }
        }
    }
}
