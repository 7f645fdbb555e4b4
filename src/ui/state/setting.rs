//! One parameter's control: its text field, and its slider, whose discrete positions are called *notches*.
//!
//! The *link* is the last valid configuration, as the URL encodes it.

use crate::experiment::{Key, Method, ParamKind, Per, Slider, Value};

/// A slider has this many intervals, unless it is linear over fewer whole numbers.
const MAX_NOTCHES: u32 = 100;

#[derive(Debug, PartialEq)]
pub struct Setting {
    /// Which parameter this is.
    pub key: Key,
    pub value: Value,
    /// What a reset returns to.
    pub baseline: Value,
    pub help: &'static str,
    pub slider: Option<Slider>,
    /// Whether the preset's value is this project's, and not the paper's.
    pub is_projects_choice: bool,
    pub field: FieldText,
    /// Whether the slider has a deferred move that the link does not reflect yet.
    pub has_waiting_drag: bool,
    /// Each method's display name. Empty except for the `methods` parameter.
    pub method_names: Vec<(Method, &'static str)>,
}

/// What a text field holds.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldText {
    /// What was typed, while that is invalid, and otherwise the link's value.
    pub text: String,
    /// The link's value, which is the last valid one.
    pub accepted: String,
    pub is_refused: bool,
}

/// Where a slider's thumb belongs.
#[derive(Clone, Copy)]
pub struct Notch {
    /// From 0.
    pub index: u32,
    pub last: u32,
}

impl Setting {
    pub fn is_changed(&self) -> bool {
        self.value != self.baseline
    }

    /// The notch of the current value, or `None` without a slider.
    pub fn notch(&self) -> Option<Notch> {
        let slider = self.slider?;
        let Value::Number(amount, _) = self.value else { return None };
        let is_stepped = self.key.param().kind.is_integer() && !slider.log;
        let last = if is_stepped { MAX_NOTCHES.min((slider.to - slider.from) as u32) } else { MAX_NOTCHES };
        let index = (slider.fraction_of(amount).clamp(0.0, 1.0) * f64::from(last)).round() as u32;
        Some(Notch { index, last })
    }

    /// The value at a notch of the slider.
    pub fn value_at(&self, index: u32) -> Value {
        let (Some(slider), Some(Notch { last, .. }), &Value::Number(_, per)) = (self.slider, self.notch(), &self.value)
        else {
            return self.value.clone();
        };
        let param = self.key.param();
        match param.kind {
            // The last notch means "all", as for a full batch, which is stored as infinity.
            ParamKind::IntegerOrAll(..) if index == last => Value::Number(f64::INFINITY, per),
            // A logarithmic slider must still reach the value that turns its parameter off.
            ParamKind::Real(..) if index == 0 && param.default == "0" => Value::Number(0.0, Per::One),
            kind => kind.along(slider, f64::from(index) / f64::from(last.max(1)), per),
        }
    }

    /// The furthest notch from `index`, up or down, that still gives the current value. An arrow key steps on from
    /// there, so that every press changes the value.
    pub fn furthest_alike(&self, mut index: u32, is_up: bool) -> u32 {
        let last = self.notch().map_or(0, |notch| notch.last);
        while let Some(next) = index.checked_add_signed(if is_up { 1 } else { -1 })
            && next <= last
            && self.value_at(next) == self.value
        {
            index = next;
        }
        index
    }
}

impl FieldText {
    pub fn accepted(text: &str) -> Self {
        Self { text: text.into(), accepted: text.into(), is_refused: false }
    }

    /// The part at `index` of a colon-separated text, split into at most `count` parts. Part 1 of the axis `mu:0:1:2`
    /// is `0`. It counts as refused only if it differs from the accepted text's part.
    pub fn part(&self, index: usize, count: usize) -> Self {
        let part_of = |whole: &str| whole.splitn(count, ':').nth(index).unwrap_or_default().to_owned();
        let text = part_of(&self.text);
        let accepted = part_of(&self.accepted);
        Self { is_refused: self.is_refused && text != accepted, text, accepted }
    }
}
