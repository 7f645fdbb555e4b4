//! A parameter's value: the one parser behind fields and links, and its inverse.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::format::{count, exact, listed};
use super::method::Method;
use super::number::{items, normalised, readings};
use super::params::{Key, Kind};
use super::refusal::Refusal;

const MOST_FEATURES: usize = 12;

/// What a number is divided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Per {
    /// Nothing.
    One,
    /// √d.
    RootD,
    /// d.
    D,
}

impl Per {
    /// The divisor at this dimension.
    pub fn divisor(self, d: f64) -> f64 {
        [1.0, d.sqrt(), d][self as usize]
    }

    /// What follows the number in a link.
    pub fn suffix(self) -> &'static str {
        ["", "/sqrt(d)", "/d"][self as usize]
    }
}

/// A value within its own parameter's limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A number; infinity stands for `all`.
    Number(f64, Per),
    /// One of the parameter's names.
    Choice(String),
    /// Relative frequencies, as given.
    Shares(Vec<f64>),
    /// Distinct methods.
    Methods(Vec<Method>),
}

impl Value {
    /// Reads a value as typed.
    pub fn parse(key: Key, text: &str) -> Result<Self, Refusal> {
        Self::parse_preferring(key, text, |_| true)
    }

    /// Reads a value as typed. Of two readings, one that is not `plausible` gives way to one that is.
    pub(super) fn parse_preferring(key: Key, text: &str, plausible: impl Fn(&Self) -> bool) -> Result<Self, Refusal> {
        let kind = key.param().kind;
        let mut values = match kind {
            Kind::Choice(names) => {
                Vec::from_iter(named(names, |name| name, text).map(|&name| Self::Choice(name.into())))
            }
            Kind::Shares => Vec::from_iter(shares(text).map(Self::Shares)),
            Kind::Methods => Vec::from_iter(methods(text).map(Self::Methods)),
            Kind::WholeOrAll(..) if ["all", "full"].contains(&normalised(text).as_str()) => {
                vec![Self::Number(f64::INFINITY, Per::One)]
            }
            _ => numbers(kind, text),
        };
        if values.iter().any(&plausible) {
            values.retain(plausible);
        }
        match values.as_slice() {
            [] => Err(Refusal::not_allowed(key.id(), text, allowed(kind))),
            [value] => Ok(value.clone()),
            [a, b, ..] => Err(Refusal::Ambiguous {
                key: key.id(),
                text: text.trim().into(),
                readings: [a, b].map(Self::to_string),
            }),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number, _) if number.is_infinite() => f.write_str("all"),
            Self::Number(number, per) => write!(f, "{}{}", exact(*number), per.suffix()),
            Self::Choice(name) => f.write_str(name),
            Self::Shares(shares) => f.write_str(&Vec::from_iter(shares.iter().copied().map(exact)).join(",")),
            Self::Methods(methods) => f.write_str(&Vec::from_iter(methods.iter().map(|method| method.id())).join(",")),
        }
    }
}

/// The option that a text names.
pub(super) fn named<'a, T, S: AsRef<str>>(options: &'a [T], name: impl Fn(&'a T) -> S, text: &str) -> Option<&'a T> {
    let wanted = normalised(text);
    options.iter().find(|&option| normalised(name(option).as_ref()) == wanted)
}

/// The option that a key's text names, or a refusal that lists them all.
pub(super) fn one_of<'a, T, S: AsRef<str>>(
    key: &'static str,
    options: &'a [T],
    name: impl Fn(&'a T) -> S,
    text: &str,
) -> Result<&'a T, Refusal> {
    named(options, &name, text).ok_or_else(|| Refusal::not_allowed(key, text, listed(options.iter().map(&name), "or")))
}

/// A whole number within limits, for keys that are not parameters.
pub(super) fn whole(key: &'static str, text: &str, [least, most]: [u32; 2]) -> Result<u32, Refusal> {
    let fitting =
        readings(text, true).into_iter().filter(|n| n.fract() == 0.0 && (least.into()..=most.into()).contains(n));
    match *Vec::from_iter(fitting) {
        [] => Err(Refusal::not_allowed(key, text, format!("a whole number from {least} to {}", count(most.into())))),
        [number] => Ok(number as u32),
        [a, b, ..] => Err(Refusal::Ambiguous { key, text: text.trim().into(), readings: [a, b].map(exact) }),
    }
}

fn numbers(kind: Kind, text: &str) -> Vec<Value> {
    let (amount, divisor) = text.split_once('/').unwrap_or((text, "1"));
    let per = match (kind, normalised(&divisor.replace(['(', ')'], "")).as_str()) {
        _ if !text.contains('/') => Per::One,
        (Kind::Scaled(..), "d") => Per::D,
        (Kind::Scaled(..), "sqrtd" | "√d") => Per::RootD,
        _ => return Vec::new(),
    };
    let fits = |number: &f64| {
        kind.range().is_some_and(|([least, most], _)| (least..=most).contains(number))
            && (!kind.is_whole() || number.fract() == 0.0)
    };
    readings(amount, kind.is_whole()).into_iter().filter(fits).map(|number| Value::Number(number, per)).collect()
}

fn shares(text: &str) -> Option<Vec<f64>> {
    let share = |item| match *readings(item, false) {
        [share] if (0.0..=1e9).contains(&share) => Some(share),
        _ => None,
    };
    let shares: Vec<f64> = items(text)?.into_iter().map(share).collect::<Option<_>>()?;
    (shares.len() <= MOST_FEATURES && shares.iter().sum::<f64>().is_normal()).then_some(shares)
}

pub(super) fn methods(text: &str) -> Option<Vec<Method>> {
    let method = |name: &str| {
        let name = if ["gd", "sgd"].contains(&normalised(name).as_str()) { "erm" } else { name };
        named(&Method::ALL, |method| method.id(), name).copied()
    };
    let mut methods = Vec::new();
    for item in text.split([',', ';']).filter(|item| !item.trim().is_empty()) {
        let words: Option<Vec<_>> = item.split_whitespace().map(method).collect();
        let meant = match (method(item), words) {
            // "cutout sam" could be one method or two.
            (Some(_), Some(words)) if words.len() > 1 => return None,
            (Some(one), _) => vec![one],
            (None, words) => words?,
        };
        for method in meant {
            methods.extend((!methods.contains(&method)).then_some(method));
        }
    }
    (!methods.is_empty()).then_some(methods)
}

/// What a parameter allows, to follow "must be".
pub fn allowed(kind: Kind) -> String {
    let range =
        kind.range().map(|([least, most], _)| format!("from {} to {}", exact(least), exact(most))).unwrap_or_default();
    match kind {
        Kind::Whole(..) => format!("a whole number {range}"),
        Kind::WholeOrAll(..) => format!("a whole number {range}, or all"),
        Kind::Real(..) => format!("a number {range}"),
        Kind::Scaled(..) => format!("a number {range}, alone or followed by /d or /sqrt(d)"),
        Kind::Choice(names) => listed(names, "or"),
        Kind::Shares => format!(
            "1 to {MOST_FEATURES} numbers from 0 to 1e9, not all zero, with commas between them (or semicolons, if they have decimal commas)"
        ),
        Kind::Methods => {
            format!("one or more of {}, with commas between them", listed(Method::ALL.map(Method::id), "and"))
        }
    }
}
