//! Writes numbers and lists as text, for labels, captions, messages and links.

use std::ops::Range;

/// The superscript forms of the digits 0 to 9, and then of the minus sign.
pub(super) const SUPERSCRIPTS: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];
const SUPERSCRIPT_MINUS: char = SUPERSCRIPTS[10];
/// Magnitudes in this range are written without a power of ten.
const PLAIN_MAGNITUDES: Range<f64> = 1e-4..1e6;
/// How much of a user's text a message quotes.
const EXCERPT_CHARACTERS: usize = 60;

fn needs_power_of_ten(magnitude: f64) -> bool {
    magnitude != 0.0 && !PLAIN_MAGNITUDES.contains(&magnitude)
}

/// A short text that parses back to exactly this number, such as `0.25` or `1e-7`.
pub fn exact(value: f64) -> String {
    let plain = format!("{value}");
    let scientific = format!("{value:e}");
    if needs_power_of_ten(value.abs()) && scientific.len() < plain.len() { scientific } else { plain }
}

/// The number rounded to this many significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// The number rounded to three decimals, so that a value that is nearly zero prints as 0 and not as a power of ten.
pub fn nearest_thousandth(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

/// A number for people to read, to this many significant digits: `0.123`, `12,345` or `2.5×10⁻⁷`.
///
/// Integers below a million keep all their digits. A number that is not finite is a dash.
pub fn readable(value: f64, digits: usize) -> String {
    let mut magnitude = value.abs();
    let is_small_integer = magnitude.fract() == 0.0 && magnitude < PLAIN_MAGNITUDES.end;
    if !is_small_integer {
        magnitude = rounded(magnitude, digits);
    }
    let scientific = format!("{magnitude:e}");
    // "inf" and "NaN" have no exponent.
    let Some((mantissa, exponent)) = scientific.split_once('e') else { return "–".into() };

    let text = if needs_power_of_ten(magnitude) {
        let power = format!("10{}", superscript(exponent));
        if mantissa == "1" { power } else { format!("{mantissa}×{power}") }
    } else if magnitude.fract() == 0.0 {
        count(magnitude as u64)
    } else {
        magnitude.to_string()
    };
    if value < 0.0 { format!("−{text}") } else { text }
}

/// A number for a table's column: two decimals, or three significant digits from 100 on.
pub fn decimals(value: f64) -> String {
    match value.abs() {
        // A tiny negative number would otherwise print as "−0.00".
        ..0.005 => "0.00".into(),
        ..100.0 => format!("{value:.2}").replace('-', "−"),
        _ => readable(rounded(value, 3), 3),
    }
}

/// An integer with commas between its thousands.
pub fn count(value: u64) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", count(value / 1000), value % 1000) }
}

/// A fraction as a percentage, to three significant digits.
pub fn percent(fraction: f64) -> String {
    format!("{}%", readable(100.0 * fraction, 3))
}

/// A list in a sentence: "a, b or c".
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Shortens a list to at most `limit` entries, of which the last counts those left out: "a", "b", "3 more settings".
///
/// A list that fits is unchanged, so the count is never 1 and `plural_noun` always agrees with it. The noun may be
/// empty.
pub fn abridged(items: impl IntoIterator<Item = String>, limit: usize, plural_noun: &str) -> Vec<String> {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > limit {
        let left_out = items.split_off(limit.saturating_sub(1)).len();
        items.push(format!("{left_out} more {plural_noun}").trim_end().to_owned());
    }
    items
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// An exponent such as `-7` in superscript characters.
fn superscript(exponent: &str) -> String {
    let raise = |character: char| match character.to_digit(10) {
        Some(digit) => SUPERSCRIPTS[digit as usize],
        None => SUPERSCRIPT_MINUS,
    };
    exponent.chars().map(raise).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        let cases = [
            (0.0, "0"),
            (-0.0, "0"),
            (0.123456, "0.123"),
            (-2.5, "−2.5"),
            (12345.0, "12,345"),
            (1e9, "10⁹"),
            (2.5e-7, "2.5×10⁻⁷"),
            (999.99, "1,000"),
            (f64::NAN, "–"),
        ];
        for (value, text) in cases {
            assert_eq!(readable(value, 3), text);
        }
        assert_eq!([1e6, 1234567.0, 0.25, 1e-7].map(exact), ["1e6", "1234567", "0.25", "1e-7"]);
    }

    #[test]
    fn a_list_is_abridged_only_past_its_limit() {
        let letters = |count: usize| ('a'..='z').take(count).map(String::from);
        assert!(abridged(letters(0), 3, "keys").is_empty());
        assert_eq!(abridged(letters(3), 3, "keys"), ["a", "b", "c"]);
        assert_eq!(abridged(letters(4), 3, "keys"), ["a", "b", "2 more keys"]);
        assert_eq!(abridged(letters(9), 2, ""), ["a", "8 more"]);
    }
}
