//! What a parameter can hold: its type, its limits, and the range of its slider.

use super::value::{Per, Value};
use crate::text::rounded;

/// A logarithmic slider rounds to this many significant digits, so that it gives numbers like 0.032.
const LOG_SLIDER_DIGITS: usize = 2;
/// A linear slider's notches are round already. Rounding to this many digits only removes floating-point error.
const LINEAR_SLIDER_DIGITS: usize = 8;

/// A parameter's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParamKind {
    /// An integer.
    Integer(NumberRange),
    /// An integer, or `all`.
    IntegerOrAll(NumberRange),
    /// A real number.
    Real(NumberRange),
    /// A real number, alone or divided by the dimension d or by √d, as in `0.5/sqrt(d)`.
    Scaled(NumberRange),
    /// One of these names.
    Choice(&'static [&'static str]),
    /// A list of relative frequencies.
    Frequencies,
    /// A list of methods.
    Methods,
}

/// The numbers that a parameter allows, and the narrower range of its slider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberRange {
    /// The smallest number that may be typed.
    pub min: f64,
    /// The largest number that may be typed.
    pub max: f64,
    /// The slider, unless [`Values::slider`](super::Values::slider) moves its ends.
    pub slider: Slider,
}

/// The range that is worth dragging through, which is also where a newly swept parameter's axis starts and ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    /// The left end.
    pub from: f64,
    /// The right end.
    pub to: f64,
    /// Whether equal moves multiply by equal factors.
    pub log: bool,
}

/// A slider on which equal moves add equal amounts.
pub(super) const fn linear(from: f64, to: f64) -> Slider {
    Slider { from, to, log: false }
}

/// A slider on which equal moves multiply by equal factors.
pub(super) const fn log(from: f64, to: f64) -> Slider {
    Slider { from, to, log: true }
}

impl ParamKind {
    /// The limits and the slider, if the parameter holds a single number.
    pub fn range(self) -> Option<NumberRange> {
        match self {
            Self::Integer(range) | Self::IntegerOrAll(range) | Self::Real(range) | Self::Scaled(range) => Some(range),
            Self::Choice(_) | Self::Frequencies | Self::Methods => None,
        }
    }

    /// A round value at this fraction of the way along a slider. It carries `per`, such as `/d`, unevaluated.
    pub fn along(self, slider: Slider, fraction: f64, per: Per) -> Value {
        let digits = if slider.log { LOG_SLIDER_DIGITS } else { LINEAR_SLIDER_DIGITS };
        let mut number = rounded(slider.value_at(fraction), digits);
        if self.is_integer() {
            number = number.round();
        }
        Value::Number(number, per)
    }

    /// Whether the parameter takes integers.
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Integer(_) | Self::IntegerOrAll(_))
    }
}

impl Slider {
    /// The value at this fraction of the way along, from 0 to 1.
    pub fn value_at(self, fraction: f64) -> f64 {
        if self.log {
            self.from * (self.to / self.from).powf(fraction)
        } else {
            self.from + (self.to - self.from) * fraction
        }
    }

    /// The fraction of the way along at which a value lies; the inverse of [`Self::value_at`].
    pub fn fraction_of(self, value: f64) -> f64 {
        if self.log {
            (value / self.from).ln() / (self.to / self.from).ln()
        } else {
            (value - self.from) / (self.to - self.from)
        }
    }
}
