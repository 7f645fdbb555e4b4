//! One parameter's control: its field, and its slider, which moves over whole notches.

use crate::experiment::{Key, Method, ParamKind, Per, Slider, Value};

/// A slider has this many steps, unless its parameter has fewer whole values.
const MAX_NOTCHES: u32 = 100;

#[derive(Debug, PartialEq)]
pub struct Setting {
    pub key: Key,
    pub value: Value,
    /// What a reset returns to.
    pub baseline: Value,
    pub help: &'static str,
    pub slider: Option<Slider>,
    /// Whether the preset's value is this project's, and not the paper's.
    pub is_projects_choice: bool,
    pub field: FieldText,
    /// Whether its slider has moved further than the link, while that move waits its turn.
    pub has_waiting_drag: bool,
    /// For the list of methods, each one's name.
    pub method_names: Vec<(Method, &'static str)>,
}

/// What a text field holds.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldText {
    /// What was typed, while that is refused, and otherwise the link's text.
    pub text: String,
    /// The link's text.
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

    /// The notch of its value, if it has a slider.
    pub fn notch(&self) -> Option<Notch> {
        let slider = self.slider?;
        let Value::Number(amount, _) = self.value else { return None };
        let is_stepped = self.key.param().kind.is_integer() && !slider.log;
        let last = if is_stepped { MAX_NOTCHES.min((slider.to - slider.from) as u32) } else { MAX_NOTCHES };
        let index = (slider.fraction_of(amount).clamp(0.0, 1.0) * f64::from(last)).round() as u32;
        Some(Notch { index, last })
    }

    /// The value that a notch of its slider gives.
    pub fn value_at(&self, index: u32) -> Value {
        let (Some(slider), Some(Notch { last, .. }), &Value::Number(_, per)) = (self.slider, self.notch(), &self.value)
        else {
            return self.value.clone();
        };
        let param = self.key.param();
        match param.kind {
            ParamKind::IntegerOrAll(..) if index == last => Value::Number(f64::INFINITY, per),
            // A logarithmic slider must still reach the value that turns its parameter off.
            ParamKind::Real(..) if index == 0 && param.default == "0" => Value::Number(0.0, Per::One),
            kind => kind.along(slider, f64::from(index) / f64::from(last.max(1)), per),
        }
    }

    /// The furthest notch from one, up or down, that still gives the present value. An arrow key steps on from there,
    /// so that every press changes the value.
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

    /// One of the parts that colons divide it into, of which there are at most `count`.
    pub fn part(&self, index: usize, count: usize) -> Self {
        let part_of = |whole: &str| whole.splitn(count, ':').nth(index).unwrap_or_default().to_owned();
        let text = part_of(&self.text);
        let accepted = part_of(&self.accepted);
        Self { is_refused: self.is_refused && text != accepted, text, accepted }
    }
}
