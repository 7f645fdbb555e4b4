//! The third dimension of a sweep: a few listed values of one parameter, each of which gets a panel of its own.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::swept_values::{join, parse_list};
use crate::experiment::params::{Key, Refusal, Value, Values};
use crate::text::normalised;

/// The parameter that differs between panels. Unlike an [`Axis`](super::Axis), it may take names, or `all`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PanelAxis {
    /// The parameter.
    pub key: Key,
    /// Its distinct values, in the order in which they were listed.
    pub values: Vec<Value>,
}

impl PanelAxis {
    /// Reads `key:a,b,c`, or `none`.
    pub(crate) fn parse(text: &str, values: &Values) -> Result<Option<Self>, Refusal> {
        if matches!(normalised(text).as_str(), "" | "none") {
            return Ok(None);
        }
        let (key, values) = parse_list("panels", text, values)?;
        Ok(Some(Self { key, values }))
    }

    /// Refuses a list, typed for an axis or the panels, that could as well be one number, as `2,500` could. Links are
    /// not checked, since there a comma always separates values. Other faults are left for parsing to find.
    pub(crate) fn check_typed(link_key: &'static str, text: &str, values: &Values) -> Result<(), Refusal> {
        let Some((_, list_text)) = text.split_once(':') else { return Ok(()) };
        let Ok((key, as_list)) = parse_list(link_key, text, values) else { return Ok(()) };
        let Ok(as_one_value) = values.parse(key, list_text) else { return Ok(()) };
        if as_list == std::slice::from_ref(&as_one_value) {
            return Ok(());
        }
        Err(Refusal::ambiguous(link_key, list_text, as_one_value.to_string(), format!("“{}”", join(as_list, ", "))))
    }

    /// The index of the value that is nearest the one that its parameter has in `values`: in ratio if all are positive,
    /// and otherwise in difference. Names have no distance, so the first stands in for one that is missing.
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

    /// Its values, with this separator between them.
    pub fn list(&self, separator: &str) -> String {
        join(&self.values, separator)
    }
}

impl fmt::Display for PanelAxis {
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
