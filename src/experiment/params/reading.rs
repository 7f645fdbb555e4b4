//! Parses a parameter's value from text. The page's input fields share this one parser with *links*, the URLs that
//! encode an experiment as `key=text` pairs. A [`Key`] is a parameter, and a `key: &str` is any key of a link.
//!
//! A text can have more than one *reading*, or interpretation: `1,500` is 1500 in English and 1.5 in German. So the
//! parser lists every reading that the parameter allows, and returns a validation error (a [`Refusal`]) unless exactly
//! one is left.

use std::ops::RangeInclusive;

use super::kind::ParamKind;
use super::refusal::Refusal;
use super::table::Key;
use super::value::{Per, Value};
use crate::experiment::method::Method;
use crate::text::{count, exact, items, listed, named, normalised, readings};

/// The limit on the length of a list of frequencies, which has one for each feature of a label.
const MAX_FEATURES: usize = 12;
/// Frequencies are relative, so this only keeps their sum far from overflow.
const MAX_FREQUENCY: f64 = 1e9;

/// Parses a parameter's value. `is_plausible` only breaks ties: if it accepts some readings, the others are dropped.
pub(super) fn parse_value(key: Key, text: &str, is_plausible: impl Fn(&Value) -> bool) -> Result<Value, Refusal> {
    let kind = key.param().kind;
    let mut values = allowed_readings(kind, text);
    if values.iter().any(&is_plausible) {
        values.retain(is_plausible);
    }
    match values.as_slice() {
        [] => Err(Refusal::not_allowed(key.id(), text, describe_allowed(kind))),
        [value] => Ok(value.clone()),
        [first, second, ..] => Err(Refusal::ambiguous(key.id(), text, first.to_string(), second.to_string())),
    }
}

/// The option that a key's text names, or a refusal that lists them all.
pub fn one_of<'a, T, S: AsRef<str>>(
    key: &'static str,
    options: &'a [T],
    name: impl Fn(&'a T) -> S,
    text: &str,
) -> Result<&'a T, Refusal> {
    named(options, &name, text).ok_or_else(|| {
        let names = listed(options.iter().map(&name), "or");
        Refusal::not_allowed(key, text, names)
    })
}

/// Parses an integer within limits, for the keys of a link that are not parameters.
pub fn parse_integer(key: &'static str, text: &str, limits: RangeInclusive<u32>) -> Result<u32, Refusal> {
    let min = *limits.start();
    let max = *limits.end();
    let expects_integer = true;
    let mut numbers = readings(text, expects_integer);
    numbers.retain(|number| number.fract() == 0.0 && (f64::from(min)..=f64::from(max)).contains(number));
    match *numbers {
        [] => Err(Refusal::not_allowed(key, text, format!("a whole number from {min} to {}", count(max.into())))),
        [number] => Ok(number as u32),
        [first, second, ..] => Err(Refusal::ambiguous(key, text, exact(first), exact(second))),
    }
}

/// The distinct methods that a list names, in its order. It is `None` if the list is empty, ambiguous or misspelt.
pub fn parse_methods(text: &str) -> Option<Vec<Method>> {
    let mut methods = Vec::new();
    for item in text.split([',', ';']) {
        for method in methods_in_item(item)? {
            if !methods.contains(&method) {
                methods.push(method);
            }
        }
    }
    if methods.is_empty() { None } else { Some(methods) }
}

/// The methods between two commas: one name, which may have spaces in it, or several names with spaces between them.
fn methods_in_item(item: &str) -> Option<Vec<Method>> {
    let word_by_word: Option<Vec<Method>> = item.split_whitespace().map(method_named).collect();
    let Some(single) = method_named(item) else { return word_by_word };
    // "cutout sam" could be one method or two.
    let is_ambiguous = word_by_word.is_some_and(|methods| methods.len() > 1);
    if is_ambiguous { None } else { Some(vec![single]) }
}

fn method_named(name: &str) -> Option<Method> {
    // Chen et al. name plain training after its optimiser.
    if matches!(normalised(name).as_str(), "gd" | "sgd") {
        return Some(Method::Erm);
    }
    named(Method::ALL, |method| method.id(), name).copied()
}

/// Every value that a text can mean and that a parameter of this kind allows.
fn allowed_readings(kind: ParamKind, text: &str) -> Vec<Value> {
    let only_reading = match kind {
        ParamKind::Choice(names) => named(names, |name| name, text).map(|&name| Value::Choice(name.into())),
        ParamKind::Frequencies => parse_frequencies(text).map(Value::Frequencies),
        ParamKind::Methods => parse_methods(text).map(Value::Methods),
        ParamKind::IntegerOrAll(_) if matches!(normalised(text).as_str(), "all" | "full") => {
            Some(Value::Number(f64::INFINITY, Per::One))
        }
        ParamKind::Integer(range)
        | ParamKind::IntegerOrAll(range)
        | ParamKind::Real(range)
        | ParamKind::Scaled(range) => {
            return number_readings(kind, range.min..=range.max, text);
        }
    };
    only_reading.into_iter().collect()
}

fn number_readings(kind: ParamKind, limits: RangeInclusive<f64>, text: &str) -> Vec<Value> {
    let (number_text, per) = match kind {
        ParamKind::Scaled(_) => split_divisor(text),
        _ => (text, Per::One),
    };
    let mut numbers = readings(number_text, kind.is_integer());
    numbers.retain(|number| limits.contains(number));
    if kind.is_integer() {
        numbers.retain(|number| number.fract() == 0.0);
    }
    numbers.into_iter().map(|number| Value::Number(number, per)).collect()
}

/// Splits a trailing `/d` or `/sqrt(d)` off a number. Any other slash stays, as part of a fraction such as `1/3`.
fn split_divisor(text: &str) -> (&str, Per) {
    let Some((number, divisor)) = text.rsplit_once('/') else { return (text, Per::One) };
    match normalised(&divisor.replace(['(', ')'], "")).as_str() {
        "d" => (number, Per::D),
        "sqrtd" | "√d" => (number, Per::RootD),
        _ => (text, Per::One),
    }
}

fn parse_frequencies(text: &str) -> Option<Vec<f64>> {
    let expects_integer = false;
    let mut frequencies = Vec::new();
    for item in items(text)? {
        match *readings(item, expects_integer) {
            [frequency] if (0.0..=MAX_FREQUENCY).contains(&frequency) => frequencies.push(frequency),
            _ => return None,
        }
    }
    let can_be_normalised = frequencies.iter().sum::<f64>().is_normal();
    if can_be_normalised && frequencies.len() <= MAX_FEATURES { Some(frequencies) } else { None }
}

/// What a parameter allows, in words that follow "must be".
fn describe_allowed(kind: ParamKind) -> String {
    let limits = match kind.range() {
        Some(range) => format!("from {} to {}", exact(range.min), exact(range.max)),
        None => String::new(),
    };
    match kind {
        ParamKind::Integer(_) => format!("a whole number {limits}"),
        ParamKind::IntegerOrAll(_) => format!("a whole number {limits}, or all"),
        ParamKind::Real(_) => format!("a number {limits}"),
        ParamKind::Scaled(_) => format!("a number {limits}, alone or followed by /d or /sqrt(d)"),
        ParamKind::Choice(names) => listed(names, "or"),
        ParamKind::Frequencies => format!(
            "1 to {MAX_FEATURES} numbers from 0 to {MAX_FREQUENCY:e}, not all zero, with commas between them \
             (or semicolons, if they have decimal commas)"
        ),
        ParamKind::Methods => {
            let ids = listed(Method::ALL.iter().map(|method| method.id()), "and");
            format!("one or more of {ids}, with commas between them")
        }
    }
}
