//! Numbers as people type them.

use super::format::RAISED;

/// The numbers that a text can mean: none, one, or two when a lone separator could be a decimal mark or group
/// thousands. A point counts as such a separator only in a `whole` number without an exponent, where it has no other use.
pub fn readings(text: &str, whole: bool) -> Vec<f64> {
    let text = in_ascii(text);
    let Some((above, below)) = text.split_once('/') else { return decimal_readings(&text, whole) };
    let [above, below] = [above, below].map(|part| decimal_readings(part.trim(), false));
    let quotients = above.iter().flat_map(|above| below.iter().map(move |below| above / below + 0.0));
    quotients.filter(|quotient| quotient.is_finite()).collect()
}

fn decimal_readings(text: &str, whole: bool) -> Vec<f64> {
    let (text, percent_shift) = text.strip_suffix('%').map_or((text, 0), |text| (text, -2));
    let Some((mantissa, exponent)) = split_exponent(text) else { return Vec::new() };
    let (sign, digits) = split_sign(mantissa);
    let read = |decimal_mark| {
        let plain = with_decimal_mark(digits, decimal_mark)?;
        let number: f64 = format!("{sign}{plain}e{}", exponent.unwrap_or(0) + percent_shift).parse().ok()?;
        // Adding zero turns −0 into 0.
        Some(number + 0.0)
    };
    let may_group = digits.contains(',') || whole && exponent.is_none();
    let mut numbers = Vec::from_iter(['.', ','].into_iter().filter_map(read).take(if may_group { 2 } else { 1 }));
    numbers.dedup();
    numbers
}

/// In lower case, with `-` for every minus, `x` for every sign of multiplication, and `^` before a raised power.
fn in_ascii(text: &str) -> String {
    let text = String::from_iter(text.trim().chars().map(narrowed)).to_ascii_lowercase();
    let lowered = |sign| RAISED.iter().position(|&raised| raised == sign).map(|at| char::from(b"0123456789-"[at]));
    let base = text.trim_end_matches(RAISED);
    let power = String::from_iter(text[base.len()..].chars().filter_map(lowered));
    let text = if power.is_empty() { text } else { format!("{base}^{power}") };
    text.replace(['−', '–', '‐'], "-").replace("**", "^").replace(['×', '*', '·'], "x").replace('⁄', "/")
}

/// Parts `2e3`, `2x10^3` or `10^3` into what stands before the power of ten, and that power if there is one.
fn split_exponent(text: &str) -> Option<(&str, Option<i32>)> {
    let (mantissa, power) = match (text.split_once("10^"), text.split_once('e')) {
        (Some(("", power)), _) => ("1", power),
        (Some(("-", power)), _) => ("-1", power),
        (Some((lead, power)), _) => (lead.trim_end().strip_suffix('x')?, power),
        (None, Some(parts)) => parts,
        (None, None) => return Some((text, None)),
    };
    Some((mantissa, Some(power.trim().parse::<i16>().ok()?.into())))
}

fn split_sign(text: &str) -> (&'static str, &str) {
    let text = text.trim();
    match text.strip_prefix('-') {
        Some(digits) => ("-", digits.trim()),
        None => ("", text.strip_prefix('+').unwrap_or(text).trim()),
    }
}

/// The ASCII character for one of the full-width forms that East Asian keyboards type.
fn narrowed(sign: char) -> char {
    if ('！'..='～').contains(&sign) { char::from((sign as u32 - '！' as u32) as u8 + b'!') } else { sign }
}

/// The digits without group separators, if they are well formed with this decimal mark.
fn with_decimal_mark(text: &str, mark: char) -> Option<String> {
    let (integer, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let groups = Vec::from_iter(integer.split(|c: char| c.is_whitespace() || ",.'’_".contains(c)));
    let grouped = |first: &str| (1..=3).contains(&first.len()) && !first.starts_with('0');
    let well_grouped = groups.len() == 1 || grouped(groups[0]) && groups[1..].iter().all(|group| group.len() == 3);
    let integer = groups.concat();
    let all_digits = integer.chars().chain(fraction.chars()).all(|c| c.is_ascii_digit());
    (well_grouped && all_digits).then(|| format!("{integer}.{fraction}"))
}
