//! Numbers and lists as text.

/// The digits and the minus of a power.
pub(super) const RAISED: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];

/// The shortest text that reads back as exactly this number.
pub fn exact(value: f64) -> String {
    let (plain, scientific) = (format!("{value}"), format!("{value:e}"));
    if value != 0.0 && !(1e-4..1e6).contains(&value.abs()) && scientific.len() < plain.len() {
        scientific
    } else {
        plain
    }
}

/// The number rounded to this many significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// For reading: a few significant digits, grouped thousands, and powers of ten at the extremes.
pub fn readable(value: f64, digits: usize) -> String {
    let size = value.abs();
    let size = if size.fract() == 0.0 && size < 1e6 { size } else { rounded(size, digits) };
    let text = match format!("{size:e}").split_once('e') {
        None => return "–".into(),
        Some(("1", power)) if !(1e-4..1e6).contains(&size) => format!("10{}", superscript(power)),
        Some((lead, power)) if size != 0.0 && !(1e-4..1e6).contains(&size) => {
            format!("{lead}×10{}", superscript(power))
        }
        _ if size.fract() == 0.0 => count(size as u64),
        _ => size.to_string(),
    };
    if value < 0.0 { format!("−{text}") } else { text }
}

/// For a column of outputs: two decimals, or three significant digits where those are too many.
pub fn decimals(value: f64) -> String {
    match value.abs() {
        ..0.005 => "0.00".into(),
        ..100.0 => format!("{value:.2}").replace('-', "−"),
        _ => readable(rounded(value, 3), 3),
    }
}

/// A whole number with its thousands grouped.
pub fn count(value: u64) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", count(value / 1000), value % 1000) }
}

/// A share as a percentage.
pub fn percent(share: f64) -> String {
    format!("{}%", readable(100.0 * share, 3))
}

/// A list in a sentence: "a, b or c".
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.as_ref().to_owned()));
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The start of a user's text, short enough for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

fn superscript(power: &str) -> String {
    power.chars().map(|sign| RAISED[sign.to_digit(10).unwrap_or(10) as usize]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        let cases = [(0.0, "0"), (-0.0, "0"), (0.123456, "0.123"), (-2.5, "−2.5"), (12345.0, "12,345"), (1e9, "10⁹")];
        for (value, text) in cases.into_iter().chain([(2.5e-7, "2.5×10⁻⁷"), (999.99, "1,000"), (f64::NAN, "–")])
        {
            assert_eq!(readable(value, 3), text);
        }
        assert_eq!([1e6, 1234567.0, 0.25, 1e-7].map(exact), ["1e6", "1234567", "0.25", "1e-7"]);
    }
}
