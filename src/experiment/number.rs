//! Numbers and lists as people type them.

/// The numbers that a text can mean: none, one, or two when a lone separator could be a decimal mark or group
/// thousands. A point counts as such a separator only in a `whole` number without an exponent, where it has no other use.
pub fn readings(text: &str, whole: bool) -> Vec<f64> {
    let text = String::from_iter(text.trim().chars().map(narrowed));
    let text = text.to_lowercase().replace(['−', '–', '‐'], "-").replace(['×', '*', '·'], "x");
    let (text, shift) = text.strip_suffix('%').map_or((text.as_str(), 0), |text| (text, -2));
    let (mantissa, exponent) = match (text.split_once("10^"), text.split_once('e')) {
        (Some(("", power)), _) => ("1", power),
        (Some((lead, power)), _) => (lead.trim_end().strip_suffix('x').unwrap_or_default(), power),
        (None, parts) => parts.unwrap_or((text, "0")),
    };
    let Ok(exponent) = exponent.trim().parse::<i16>() else { return Vec::new() };
    let (sign, digits) = match mantissa.trim().strip_prefix('-') {
        Some(digits) => ("-", digits),
        None => ("", mantissa.trim().strip_prefix('+').unwrap_or(mantissa)),
    };
    let mut numbers = Vec::new();
    for decimal_mark in ['.', ','] {
        let plain = with_decimal_mark(digits.trim(), decimal_mark);
        // Adding zero turns −0 into 0.
        let number =
            plain.and_then(|plain| format!("{sign}{plain}e{}", i32::from(exponent) + shift).parse::<f64>().ok());
        numbers.extend(number.map(|number| number + 0.0));
        if !numbers.is_empty() && (!whole || mantissa != text) && !digits.contains(',') {
            break;
        }
    }
    numbers.dedup();
    numbers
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

/// Splits a list at semicolons, commas or spaces. Gives nothing where commas may be both marks and separators.
pub fn items(text: &str) -> Option<Vec<&str>> {
    let text = text.trim().trim_start_matches('[').trim_end_matches([']', ',', ';']);
    let words =
        Vec::from_iter(text.split_whitespace().map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()));
    let only_digits = text.chars().all(|c| c.is_ascii_digit() || c == ',' || c.is_whitespace());
    let items = if text.contains(';') {
        text.split(';').collect()
    } else if only_digits && words.len() > 1 && words.iter().any(|word| word.contains(',')) {
        let is_decimal = |word: &&str| word.matches(',').count() == 1 && word.starts_with("0,");
        words.iter().filter(|word| word.contains(',')).all(is_decimal).then_some(words)?
    } else if text.contains(',') {
        text.split(',').collect()
    } else {
        words
    };
    let items = Vec::from_iter(items.into_iter().map(str::trim));
    let torn = |item: &&str| item.len() > 1 && item.starts_with('0') && item.chars().all(|c| c.is_ascii_digit());
    (!items.is_empty() && !items.iter().any(torn)).then_some(items)
}

/// A key or a name, without the differences in case and punctuation that people make.
pub fn normalised(name: &str) -> String {
    name.split(|c: char| c.is_whitespace() || "-_–+".contains(c)).collect::<String>().to_lowercase()
}
