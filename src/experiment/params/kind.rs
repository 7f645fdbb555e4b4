//! What a parameter can hold, and the range of its slider.

use super::value::{Per, Value};
use crate::text::rounded;

/// A parameter's type. Numbers carry their limits, ends included, and their slider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A whole number.
    Whole([f64; 2], Slider),
    /// A whole number, or `all`.
    WholeOrAll([f64; 2], Slider),
    /// A number.
    Real([f64; 2], Slider),
    /// A number, alone or divided by d or √d.
    Scaled([f64; 2], Slider),
    /// One of these names.
    Choice(&'static [&'static str]),
    /// A list of relative frequencies.
    Shares,
    /// A list of methods.
    Methods,
}

/// The range that is worth dragging through, which is also a new axis's range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    /// The left end.
    pub from: f64,
    /// The right end.
    pub to: f64,
    /// Whether equal moves multiply by equal factors.
    pub log: bool,
}

pub(super) const fn linear(from: f64, to: f64) -> Slider {
    Slider { from, to, log: false }
}

pub(super) const fn log(from: f64, to: f64) -> Slider {
    Slider { from, to, log: true }
}

impl Kind {
    /// The limits and the slider, if it holds one number.
    pub fn range(self) -> Option<([f64; 2], Slider)> {
        match self {
            Self::Whole(limits, slider)
            | Self::WholeOrAll(limits, slider)
            | Self::Real(limits, slider)
            | Self::Scaled(limits, slider) => Some((limits, slider)),
            Self::Choice(_) | Self::Shares | Self::Methods => None,
        }
    }

    /// A round value this far along a slider, divided by `per`.
    pub fn along(self, slider: Slider, share: f64, per: Per) -> Value {
        let value = rounded(slider.value_at(share), if slider.log { 2 } else { 8 });
        Value::Number(if self.is_whole() { value.round() } else { value }, per)
    }

    /// Whether its numbers are whole.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Whole(..) | Self::WholeOrAll(..))
    }
}

impl Slider {
    /// The value this far along, from 0 to 1.
    pub fn value_at(self, share: f64) -> f64 {
        if self.log { self.from * (self.to / self.from).powf(share) } else { self.from + (self.to - self.from) * share }
    }

    /// How far along a value is; the inverse of [`Self::value_at`].
    pub fn share_of(self, value: f64) -> f64 {
        if self.log {
            (value / self.from).ln() / (self.to / self.from).ln()
        } else {
            (value - self.from) / (self.to - self.from)
        }
    }
}
