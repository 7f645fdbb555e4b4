//! The third dimension of a sweep: a few listed values of one parameter, each of which gets a panel of its own.
//!
//! A *sweep* is a grid of settings, and a *panel* is one of its charts. A *link*, the URL that encodes an experiment,
//! asks for two panels with `panels=d:100,1000`. There `panels` is the `link_key`, and `d` is the parameter, a [`Key`].
//!
//! `base` holds every parameter's value before the sweep varies any.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::swept_values::{join, parse_list};
use crate::experiment::params::{Key, Refusal, Value, Values};
use crate::text::normalised;

/// The parameter that differs between panels. Unlike an [`Axis`](super::Axis), it may take names, as in
/// `scale:sum,patch-mean`, or `all`, as in `batch:10,all`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PanelAxis {
    /// The parameter.
    pub key: Key,
    /// Its distinct values, in the order in which they were listed.
    pub values: Vec<Value>,
}

impl PanelAxis {
    /// Reads `key:a,b,c`, or `none`.
    pub(crate) fn parse(text: &str, base: &Values) -> Result<Option<Self>, Refusal> {
        if matches!(normalised(text).as_str(), "" | "none") {
            return Ok(None);
        }
        let (key, values) = parse_list("panels", text, base)?;
        Ok(Some(Self { key, values }))
    }

    /// Refuses a list, typed for an axis or the panels, that could as well be one number, as `2,500` could. Links are
    /// not checked, since there such a text always means the list. Other faults are left for parsing to find.
    pub(crate) fn check_typed(link_key: &'static str, text: &str, base: &Values) -> Result<(), Refusal> {
        let Some((_, list_text)) = text.split_once(':') else { return Ok(()) };
        let Ok((key, as_list)) = parse_list(link_key, text, base) else { return Ok(()) };
        let Ok(as_one_value) = base.parse(key, list_text) else { return Ok(()) };
        if as_list == std::slice::from_ref(&as_one_value) {
            return Ok(());
        }
        Err(Refusal::ambiguous(link_key, list_text, as_one_value.to_string(), format!("“{}”", join(as_list, ", "))))
    }

    /// The index of the value that is nearest the one that its parameter has in `base`: in ratio if all are positive,
    /// and otherwise in difference. Names have no distance, so the first stands in for one that is missing.
    pub(super) fn nearest(&self, base: &Values) -> usize {
        let wanted = base.get(self.key);
        if let Some(equal) = self.values.iter().position(|value| *value == wanted) {
            return equal;
        }
        let Some(wanted) = effective_number(self.key, &wanted, base) else { return 0 };
        let numbers: Vec<f64> =
            self.values.iter().filter_map(|value| effective_number(self.key, value, base)).collect();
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
fn effective_number(key: Key, value: &Value, base: &Values) -> Option<f64> {
    let Value::Number(number, per) = value else { return None };
    Some(match key {
        // Only these two take `all`, which is stored as infinity.
        Key::Batch => number.min(base.n.into()),
        Key::SamUntil => number.min(base.steps.into()),
        _ => number / per.divisor(base.d),
    })
}
