//! The horizontal or vertical axis of a sweep: the numbers that one parameter takes along it.
//!
//! A *sweep* is a grid of settings. A *link*, the URL that encodes an experiment, gives an axis as a range, such as
//! `x=mu:0:10:21` for 21 values of `mu` from 0 to 10, or as a list, such as `y=d:100,1000`. There `x` or `y` is the
//! `link_key`, which a [`Refusal`] (a validation error) names, and `mu` or `d` is the parameter, a [`Key`].
//!
//! `base` holds every parameter's value before the sweep varies any. A [`Slider`] serves here as a plain range with
//! linear or logarithmic spacing.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::swept_values::{join, parse_key, parse_list};
use crate::experiment::params::{Key, Per, Refusal, Slider, Value, Values, parse_integer};
use crate::text::{normalised, rounded};

const MAX_AXIS_VALUES: u32 = 500;
/// With ends at least this large, the ratio of a logarithmic axis's ends cannot overflow.
const MIN_LOG_END: f64 = 1e-200;
/// Inner values are rounded to this many significant digits, so that 0.30000000000000004 is exported as 0.3.
const VALUE_DIGITS: usize = 10;
/// A value that rounding has put this small a fraction of the spacing past the end of an axis still lies on it.
const ROUNDING_SLACK: f64 = 1e-9;

/// Evenly or geometrically spaced values of one parameter, or a few that are listed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// The parameter.
    pub key: Key,
    /// The start of the range that was asked for, or the least listed value.
    pub from: f64,
    /// The end of that range, which may be below its start, or the greatest listed value.
    pub to: f64,
    /// What the values are divided by in training: 1, d or √d.
    pub per: Per,
    /// How many values were asked for, unless they were listed.
    pub count: Option<u32>,
    /// Whether the spacing is geometric.
    pub log: bool,
    /// The values. Those of an integer parameter are rounded, and a repeated value stands once.
    pub values: Vec<f64>,
}

impl Axis {
    /// Reads `key:from:to:count[:log]` or `key:a,b,c`.
    pub(crate) fn parse(link_key: &'static str, text: &str, base: &Values) -> Result<Self, Refusal> {
        let refuse = |allowed| Refusal::not_allowed(link_key, text, allowed);
        let malformed = || refuse("key:from:to:count, followed by :log if wanted, or key:a,b,c");
        let parts: Vec<&str> = text.split(':').collect();
        let (key, from, to, count) = match parts[..] {
            [_, _] => return Self::parse_listed(link_key, text, base),
            [key, from, to, count] | [key, from, to, count, _] => (key, from, to, count),
            _ => return Err(malformed()),
        };
        let spacing = parts.get(4).copied().unwrap_or_default();
        let log = match normalised(spacing).as_str() {
            "log" => true,
            "" | "lin" | "linear" => false,
            _ => return Err(malformed()),
        };
        let key = parse_key(link_key, key, base, |key| key.param().kind.range().is_some())?;

        let parse_end = |end| base.parse(key, end).map_err(|refusal| refusal.within(link_key));
        let unlike_ends = || refuse("a range between two numbers of the same form");
        let (Value::Number(from, per), Value::Number(to, per_of_to)) = (parse_end(from)?, parse_end(to)?) else {
            return Err(unlike_ends());
        };
        // `0.1/d` cannot be paired with a plain `5`, and `all`, which is stored as infinity, cannot end a range.
        if per != per_of_to || from.is_infinite() || to.is_infinite() {
            return Err(unlike_ends());
        }
        let count =
            parse_integer("the count", count, 1..=MAX_AXIS_VALUES).map_err(|refusal| refusal.within(link_key))?;
        if log && from.min(to) < MIN_LOG_END {
            return Err(refuse("a range above zero to be logarithmic"));
        }

        let values = spaced_values(key, Slider { from, to, log }, count);
        Ok(Self { key, from, to, per, count: Some(count), log, values })
    }

    /// Reads `key:a,b,c`, and sorts the values.
    fn parse_listed(link_key: &'static str, text: &str, base: &Values) -> Result<Self, Refusal> {
        let (key, listed) = parse_list(link_key, text, base)?;
        let unlike_values = || Refusal::not_allowed(link_key, text, "a list of numbers of the same form");
        let Value::Number(_, per) = listed[0] else { return Err(unlike_values()) };
        let mut numbers = Vec::new();
        for value in listed {
            match value {
                Value::Number(number, own_per) if own_per == per && number.is_finite() => numbers.push(number),
                _ => return Err(unlike_values()),
            }
        }
        numbers.sort_by(f64::total_cmp);
        let from = numbers[0];
        let to = numbers[numbers.len() - 1];
        Ok(Self { key, from, to, per, count: None, log: false, values: numbers })
    }

    /// Its text in a link or an input field, with this separator between listed values.
    pub fn text(&self, separator: &str) -> String {
        let key = self.key.id();
        let Some(count) = self.count else { return format!("{key}:{}", join(self.each_value(), separator)) };
        let from = Value::Number(self.from, self.per);
        let to = Value::Number(self.to, self.per);
        let spacing = if self.log { ":log" } else { "" };
        format!("{key}:{from}:{to}:{count}{spacing}")
    }

    /// The value with this index.
    pub fn value(&self, index: usize) -> Value {
        Value::Number(self.values[index], self.per)
    }

    /// Every value, in order.
    pub(super) fn each_value(&self) -> impl Iterator<Item = Value> {
        (0..self.values.len()).map(|index| self.value(index))
    }

    /// The index of the value that is nearest, as the axis is spaced, to the one that its parameter has in `base`.
    pub(super) fn nearest(&self, base: &Values) -> usize {
        let Value::Number(number, per) = base.get(self.key) else { return 0 };
        // Converted to this axis's units, which may be per d or per √d.
        let wanted = number / per.divisor(base.d) * self.per.divisor(base.d);
        if let Some(position) = self.position_of(wanted) {
            return position.round() as usize;
        }
        let is_ascending = self.to > self.from;
        let is_past_the_end = (wanted > self.from) == is_ascending;
        if is_past_the_end { self.last_index() } else { 0 }
    }

    /// The fraction of the way from its first value to its last at which a value lies, as the axis is spaced. An
    /// axis with only one value puts everything in the middle.
    pub fn fraction_of(&self, value: f64) -> f64 {
        let range = self.range_between(0, self.last_index());
        if range.from == range.to { 0.5 } else { range.fraction_of(value) }
    }

    /// The value at a fractional index, interpolated as the axis is spaced.
    pub fn value_at(&self, position: f64) -> f64 {
        let below = (position as usize).min(self.last_index());
        let above = (below + 1).min(self.last_index());
        self.range_between(below, above).value_at(position.fract())
    }

    /// The fractional index of a value, if it lies within the axis; the inverse of [`Self::value_at`].
    pub fn position_of(&self, value: f64) -> Option<f64> {
        for below in 0..self.last_index() {
            let fraction = self.range_between(below, below + 1).fraction_of(value);
            if (-ROUNDING_SLACK..=1.0 + ROUNDING_SLACK).contains(&fraction) {
                return Some(below as f64 + fraction);
            }
        }
        None
    }

    fn last_index(&self) -> usize {
        self.values.len() - 1
    }

    /// The stretch of the axis between the values with these indices.
    fn range_between(&self, first: usize, second: usize) -> Slider {
        Slider { from: self.values[first], to: self.values[second], log: self.log }
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(","))
    }
}

/// Up to `count` distinct values across a range, with its ends exactly as they were given.
fn spaced_values(key: Key, range: Slider, count: u32) -> Vec<f64> {
    let least = range.from.min(range.to);
    let greatest = range.from.max(range.to);
    let mut values = vec![range.from];
    for index in 1..count - 1 {
        let value = range.value_at(f64::from(index) / f64::from(count - 1));
        if key.param().kind.is_integer() {
            values.push(value.round());
        } else {
            values.push(rounded(value, VALUE_DIGITS).clamp(least, greatest));
        }
    }
    if count > 1 {
        values.push(range.to);
    }
    values.dedup();
    values
}
