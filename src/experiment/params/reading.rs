//! The one parser behind fields and links.

use super::kind::Kind;
use super::refusal::Refusal;
use super::table::Key;
use super::value::{Per, Value};
use crate::experiment::method::Method;
use crate::text::{count, exact, items, listed, named, normalised, readings};

const MOST_FEATURES: usize = 12;

/// Reads a value as typed. Of two readings, one that is not `plausible` gives way to one that is.
pub(super) fn read(key: Key, text: &str, plausible: impl Fn(&Value) -> bool) -> Result<Value, Refusal> {
    let mut values = meanings(key.param().kind, text);
    if values.iter().any(&plausible) {
        values.retain(plausible);
    }
    match values.as_slice() {
        [] => Err(Refusal::not_allowed(key.id(), text, allowed(key.param().kind))),
        [value] => Ok(value.clone()),
        [a, b, ..] => {
            Err(Refusal::Ambiguous { key: key.id(), text: text.trim().into(), readings: [a, b].map(Value::to_string) })
        }
    }
}

/// Every allowed value that a text can mean.
fn meanings(kind: Kind, text: &str) -> Vec<Value> {
    match kind {
        Kind::Choice(names) => Vec::from_iter(named(names, |name| name, text).map(|&name| Value::Choice(name.into()))),
        Kind::Shares => Vec::from_iter(shares(text).map(Value::Shares)),
        Kind::Methods => Vec::from_iter(methods(text).map(Value::Methods)),
        Kind::WholeOrAll(..) if ["all", "full"].contains(&normalised(text).as_str()) => {
            vec![Value::Number(f64::INFINITY, Per::One)]
        }
        Kind::Whole(..) | Kind::WholeOrAll(..) | Kind::Real(..) | Kind::Scaled(..) => numbers(kind, text),
    }
}

/// The option that a key's text names, or a refusal that lists them all.
pub fn one_of<'a, T, S: AsRef<str>>(
    key: &'static str,
    options: &'a [T],
    name: impl Fn(&'a T) -> S,
    text: &str,
) -> Result<&'a T, Refusal> {
    named(options, &name, text).ok_or_else(|| Refusal::not_allowed(key, text, listed(options.iter().map(&name), "or")))
}

/// A whole number within limits, for keys that are not parameters.
pub fn whole(key: &'static str, text: &str, [least, most]: [u32; 2]) -> Result<u32, Refusal> {
    let fitting =
        readings(text, true).into_iter().filter(|n| n.fract() == 0.0 && (least.into()..=most.into()).contains(n));
    match *Vec::from_iter(fitting) {
        [] => Err(Refusal::not_allowed(key, text, format!("a whole number from {least} to {}", count(most.into())))),
        [number] => Ok(number as u32),
        [a, b, ..] => Err(Refusal::Ambiguous { key, text: text.trim().into(), readings: [a, b].map(exact) }),
    }
}

fn numbers(kind: Kind, text: &str) -> Vec<Value> {
    let (amount, divisor) = text.rsplit_once('/').unwrap_or((text, ""));
    let (amount, per) = match (kind, normalised(&divisor.replace(['(', ')'], "")).as_str()) {
        (Kind::Scaled(..), "d") => (amount, Per::D),
        (Kind::Scaled(..), "sqrtd" | "√d") => (amount, Per::RootD),
        _ => (text, Per::One),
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

/// The distinct methods that a list names.
pub fn methods(text: &str) -> Option<Vec<Method>> {
    let method = |name: &str| {
        let name = if ["gd", "sgd"].contains(&normalised(name).as_str()) { "erm" } else { name };
        named(Method::ALL, |method| method.id(), name).copied()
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
fn allowed(kind: Kind) -> String {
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
            format!(
                "one or more of {}, with commas between them",
                listed(Method::ALL.iter().map(|method| method.id()), "and")
            )
        }
    }
}
