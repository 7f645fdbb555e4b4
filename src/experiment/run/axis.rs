//! The values that one swept parameter takes.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::common::ascending;
use crate::experiment::params::{Key, ParamKind, Per, Refusal, Slider, Value, Values, parse_integer};
use crate::text::{items, listed, named, normalised, rounded};

const MOST_AXIS_VALUES: u32 = 500;
const MOST_PANELS: usize = 8;

/// Evenly or geometrically spaced values of one parameter, or a few that are listed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// The parameter.
    pub key: Key,
    /// The first and the last value.
    pub ends: [f64; 2],
    /// What the values are divided by.
    pub per: Per,
    /// How many values were asked for, unless they were listed.
    pub count: Option<u32>,
    /// Whether the spacing is geometric.
    pub log: bool,
    /// The values. Whole parameters are rounded, and a repeated value stands once.
    pub values: Vec<f64>,
}

impl Axis {
    /// Reads `key:from:to:count[:log]` or `key:a,b,c`, given as the link's `name`.
    pub(crate) fn parse(name: &'static str, text: &str, values: &Values) -> Result<Self, Refusal> {
        let refuse = |allowed| Refusal::not_allowed(name, text, allowed);
        let parts = Vec::from_iter(text.split(':'));
        if parts.len() == 2 {
            return Self::listed(name, text, values);
        }
        let spacing = parts.get(4).map(|spacing| normalised(spacing)).unwrap_or_default();
        let ([key, from, to, count] | [key, from, to, count, _], "" | "log" | "lin" | "linear") =
            (&parts[..], &*spacing)
        else {
            return Err(refuse("key:from:to:count, followed by :log if wanted, or key:a,b,c"));
        };
        let key = swept_key(name, key, values, |kind| kind.range().is_some())?;
        let end = |text| values.parse(key, text).map_err(|refusal| refusal.within(name));
        let (ends, per) = match (end(from)?, end(to)?) {
            (Value::Number(from, per), Value::Number(to, other)) if per == other && (from + to).is_finite() => {
                ([from, to], per)
            }
            _ => return Err(refuse("a range between two numbers of the same form")),
        };
        let count = parse_integer("the count", count, 1..=MOST_AXIS_VALUES).map_err(|refusal| refusal.within(name))?;
        let log = spacing == "log";
        if log && !ends.iter().all(|end| *end >= 1e-200) {
            return Err(refuse("a range above zero to be logarithmic"));
        }
        let range = Slider { from: ends[0], to: ends[1], log };
        let value = |index: u32| match range.value_at(f64::from(index) / f64::from(count - 1)) {
            _ if index == 0 => ends[0],
            _ if index == count - 1 => ends[1],
            inner if key.param().kind.is_integer() => inner.round(),
            inner => rounded(inner, 10).clamp(ends[0].min(ends[1]), ends[0].max(ends[1])),
        };
        let mut values = Vec::from_iter((0..count).map(value));
        values.dedup();
        Ok(Self { key, ends, per, count: Some(count), log, values })
    }

    fn listed(name: &'static str, text: &str, values: &Values) -> Result<Self, Refusal> {
        let Panels { key, values } = Panels::listed(name, text, values)?;
        let per = if let Value::Number(_, per) = values[0] { per } else { Per::One };
        let number = |value| {
            if let Value::Number(number, own) = value
                && own == per
                && number.is_finite()
            {
                Some(number)
            } else {
                None
            }
        };
        let numbers: Option<Vec<f64>> = values.into_iter().map(number).collect();
        let values = numbers.ok_or_else(|| Refusal::not_allowed(name, text, "a list of numbers of the same form"))?;
        let values = ascending(values, |value| *value);
        Ok(Self { key, ends: [values[0], values[values.len() - 1]], per, count: None, log: false, values })
    }

    /// Its text, with this between listed values.
    pub fn text(&self, separator: &str) -> String {
        let (key, [from, to]) = (self.key.id(), self.ends.map(|end| Value::Number(end, self.per)));
        match self.count {
            Some(count) => format!("{key}:{from}:{to}:{count}{}", if self.log { ":log" } else { "" }),
            None => format!(
                "{key}:{}",
                Vec::from_iter((0..self.values.len()).map(|index| self.value(index).to_string())).join(separator)
            ),
        }
    }

    /// The value with this index.
    pub fn value(&self, index: usize) -> Value {
        Value::Number(self.values[index], self.per)
    }

    /// The index of the value that is nearest its parameter's among these, as the axis is spaced.
    pub(super) fn nearest(&self, values: &Values) -> usize {
        let Value::Number(number, per) = values.get(self.key) else { return 0 };
        let wanted = number / per.divisor(values.d) * self.per.divisor(values.d);
        let end = if (wanted > self.ends[0]) == (self.ends[1] > self.ends[0]) { self.values.len() - 1 } else { 0 };
        self.position_of(wanted).map_or(end, |position| position.round() as usize)
    }

    /// How far along its range a value lies, from 0 to 1, as the axis is spaced.
    pub fn fraction_of(&self, value: f64) -> f64 {
        let [from, to] = [self.values[0], self.values[self.values.len() - 1]];
        if from == to { 0.5 } else { Slider { from, to, log: self.log }.fraction_of(value) }
    }

    /// The value at a fractional index, interpolated as the axis is spaced.
    pub fn value_at(&self, position: f64) -> f64 {
        let last = self.values.len() - 1;
        let below = (position as usize).min(last);
        Slider { from: self.values[below], to: self.values[last.min(below + 1)], log: self.log }
            .value_at(position.fract())
    }

    /// The fractional index of a value within the axis.
    pub fn position_of(&self, value: f64) -> Option<f64> {
        let shares =
            self.values.windows(2).map(|pair| Slider { from: pair[0], to: pair[1], log: self.log }.fraction_of(value));
        shares
            .enumerate()
            .find(|(_, share)| (-1e-9..=1.0 + 1e-9).contains(share))
            .map(|(index, share)| index as f64 + share)
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(","))
    }
}

/// A heatmap for each of a few values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panels {
    /// The parameter.
    pub key: Key,
    /// Its distinct values.
    pub values: Vec<Value>,
}

impl Panels {
    /// Reads `key:a,b,c`, or `none`.
    pub(crate) fn parse(text: &str, values: &Values) -> Result<Option<Self>, Refusal> {
        (!["", "none"].contains(&normalised(text).as_str())).then(|| Self::listed("panels", text, values)).transpose()
    }

    fn listed(name: &'static str, text: &str, values: &Values) -> Result<Self, Refusal> {
        let refuse = || {
            let allowed = format!("key:a,b,c with 1 to {MOST_PANELS} values (and semicolons, if they have commas)");
            Refusal::not_allowed(name, text, allowed)
        };
        let (key, list) = text.split_once(':').ok_or_else(refuse)?;
        let key = swept_key(name, key, values, |kind| kind.range().is_some() || kind == Key::Scale.param().kind)?;
        let list = items(list).or_else(|| values.parse(key, list).ok().map(|_| vec![list]));
        let list = list.filter(|items| items.len() <= MOST_PANELS).ok_or_else(refuse)?;
        let mut distinct = Vec::new();
        for item in list {
            let value = values.parse(key, item).map_err(|refusal| refusal.within(name))?;
            if !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        Ok(Self { key, values: distinct })
    }

    /// Refuses a typed list that could as well be one number, as `2,500` could. In a link, a comma always parts values.
    pub(crate) fn check_typed(name: &'static str, text: &str, values: &Values) -> Result<(), Refusal> {
        let (Ok(panels), Some((_, list))) = (Self::listed(name, text, values), text.split_once(':')) else {
            return Ok(());
        };
        match values.parse(panels.key, list) {
            Ok(single) if panels.values != [single.clone()] => {
                Err(Refusal::ambiguous(name, list, single.to_string(), format!("“{}”", panels.list(", "))))
            }
            _ => Ok(()),
        }
    }

    /// The index of the value that is nearest its parameter's among `values`: in ratio if all are positive, and
    /// otherwise in difference. Names have no distance, so the first stands in for one that is missing.
    pub(super) fn nearest(&self, values: &Values) -> usize {
        let wanted = values.get(self.key);
        if let Some(equal) = self.values.iter().position(|value| *value == wanted) {
            return equal;
        }
        let Some(wanted) = effective_number(self.key, &wanted, values) else { return 0 };
        let numbers: Vec<f64> =
            self.values.iter().filter_map(|value| effective_number(self.key, value, values)).collect();
        let in_ratio = wanted > 0.0 && numbers.iter().all(|&number| number > 0.0);
        let distance = |index: &usize| {
            let number = numbers[*index];
            if in_ratio { (number / wanted).ln().abs() } else { (number - wanted).abs() }
        };
        (0..numbers.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }

    /// Its values, with this between them.
    pub fn list(&self, separator: &str) -> String {
        Vec::from_iter(self.values.iter().map(Value::to_string)).join(separator)
    }
}

impl fmt::Display for Panels {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.key.id(), self.list(","))
    }
}

/// The number that a parameter's value amounts to in training, with `/d`, `/sqrt(d)` and `all` worked out.
fn effective_number(key: Key, value: &Value, values: &Values) -> Option<f64> {
    let Value::Number(number, per) = value else { return None };
    Some(match key {
        Key::Batch => number.min(values.n.into()),
        Key::SamUntil => number.min(values.steps.into()),
        _ => number / per.divisor(values.d),
    })
}

fn swept_key(
    name: &'static str,
    text: &str,
    values: &Values,
    suits: impl Fn(ParamKind) -> bool,
) -> Result<Key, Refusal> {
    let keys = Vec::from_iter(Key::ALL.iter().copied().filter(|&key| suits(key.param().kind) && values.fits_data(key)));
    named(&keys, |key| key.id(), text).copied().ok_or_else(|| {
        let names = listed(keys.iter().map(|key| key.id()), "or");
        Refusal::not_allowed(name, text, format!("a sweep of a parameter that {} data has ({names})", values.data))
    })
}
