//! Parses a number as people type it: with a decimal point or comma, grouped thousands, a power of ten, a percent
//! sign, or as a fraction.
//!
//! The locale is unknown, so a text can be ambiguous. The parser gives every reading, and its caller either rules all
//! but one out by the parameter's range, or asks the user.

use super::format::SUPERSCRIPTS;

/// The numbers that a text can mean. There are several if a separator could be a decimal mark or group thousands.
///
/// "1,500" always has both readings. "1.500" has both only if the caller `expects_integer` and there is no exponent,
/// since it is otherwise plainly 1.5.
///
/// ```
/// use featurelab::text::readings;
///
/// assert_eq!(readings("2.5×10⁻³", false), [0.0025]);
/// assert_eq!(readings("0,25", false), [0.25]);
/// assert_eq!(readings("1/8", false), [0.125]);
/// assert_eq!(readings("1,500", false), [1500.0, 1.5]);
/// assert!(readings("many", false).is_empty());
/// ```
pub fn readings(text: &str, expects_integer: bool) -> Vec<f64> {
    let text = to_ascii_notation(text);
    let Some((numerator, denominator)) = text.split_once('/') else {
        return decimal_readings(&text, expects_integer);
    };
    // The parts of a fraction need not be integers, even if their quotient must be.
    let part_readings = |part: &str| decimal_readings(part.trim(), false);
    let mut quotients = Vec::new();
    for numerator in part_readings(numerator) {
        for denominator in part_readings(denominator) {
            quotients.push(without_negative_zero(numerator / denominator));
        }
    }
    quotients.retain(|quotient| quotient.is_finite());
    quotients
}

/// The readings of a text that is not a fraction. The reading with a decimal point comes before the one with a decimal
/// comma.
fn decimal_readings(text: &str, expects_integer: bool) -> Vec<f64> {
    let percent_exponent = if text.ends_with('%') { -2 } else { 0 };
    let text = text.strip_suffix('%').unwrap_or(text);
    let Some((mantissa, exponent)) = split_exponent(text) else { return Vec::new() };
    let (sign, digits) = split_sign(mantissa);

    let read_with = |decimal_mark: char| {
        let digits = without_grouping(digits, decimal_mark)?;
        let exponent = exponent.unwrap_or(0) + percent_exponent;
        format!("{sign}{digits}e{exponent}").parse().ok().map(without_negative_zero)
    };
    let mut numbers: Vec<f64> = ['.', ','].into_iter().filter_map(read_with).collect();
    let can_be_ambiguous = digits.contains(',') || (expects_integer && exponent.is_none());
    if !can_be_ambiguous {
        numbers.truncate(1);
    }
    numbers.dedup();
    numbers
}

fn without_negative_zero(number: f64) -> f64 {
    // In IEEE 754, −0 + 0 is +0.
    number + 0.0
}

/// Rewrites the text in lower case, with `-` for every minus, `x` for every multiplication sign, and `^` before an
/// exponent.
fn to_ascii_notation(text: &str) -> String {
    let mut text: String = text.trim().chars().map(from_full_width).collect();
    text.make_ascii_lowercase();
    let base = text.trim_end_matches(SUPERSCRIPTS);
    let exponent: String = text[base.len()..].chars().filter_map(from_superscript).collect();
    if !exponent.is_empty() {
        text = format!("{base}^{exponent}");
    }
    text.replace(['−', '–', '‐'], "-").replace("**", "^").replace(['×', '*', '·'], "x").replace('⁄', "/")
}

fn from_superscript(character: char) -> Option<char> {
    let index = SUPERSCRIPTS.iter().position(|&superscript| superscript == character)?;
    Some(char::from(b"0123456789-"[index]))
}

/// The ASCII character for one of the full-width forms that East Asian keyboards type. Other characters are unchanged.
fn from_full_width(character: char) -> char {
    if !('！'..='～').contains(&character) {
        return character;
    }
    let offset = character as u32 - '！' as u32;
    char::from(b'!' + offset as u8)
}

/// Splits `2e3`, `2x10^3` or `10^3` into the mantissa and the exponent, if there is one. Gives `None` if the text is
/// malformed.
fn split_exponent(text: &str) -> Option<(&str, Option<i32>)> {
    let (mantissa, exponent) = match text.split_once("10^") {
        Some(("", exponent)) => ("1", exponent),
        Some(("-", exponent)) => ("-1", exponent),
        Some((factor, exponent)) => (factor.trim_end().strip_suffix('x')?, exponent),
        None if text.contains('e') => text.split_once('e')?,
        None => return Some((text, None)),
    };
    // As an `i16`, the exponent cannot overflow when a percent sign shifts it.
    let exponent: i16 = exponent.trim().parse().ok()?;
    Some((mantissa, Some(exponent.into())))
}

/// Splits a mantissa into its sign, which is "-" or "", and its digits.
fn split_sign(text: &str) -> (&'static str, &str) {
    let text = text.trim();
    match text.strip_prefix('-') {
        Some(digits) => ("-", digits.trim()),
        None => ("", text.strip_prefix('+').unwrap_or(text).trim()),
    }
}

/// The digits with a decimal point and no group separators, if they are well formed under this decimal mark.
fn without_grouping(text: &str, decimal_mark: char) -> Option<String> {
    let (integer, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
    let groups: Vec<&str> = integer.split(|c: char| c.is_whitespace() || ",.'’_".contains(c)).collect();
    if groups.len() > 1 && !are_thousands(&groups) {
        return None;
    }
    let integer = groups.concat();
    let has_only_digits = integer.chars().chain(fraction.chars()).all(|c| c.is_ascii_digit());
    has_only_digits.then(|| format!("{integer}.{fraction}"))
}

/// Whether these are the groups of a number such as 12,345,678.
fn are_thousands(groups: &[&str]) -> bool {
    let first_is_valid = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    first_is_valid && groups[1..].iter().all(|group| group.len() == 3)
}
