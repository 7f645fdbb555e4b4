//! Lists and names as people type them.

/// Splits a list at semicolons, commas or spaces. Gives nothing where commas may be both marks and separators.
pub fn items(text: &str) -> Option<Vec<&str>> {
    let text = text.trim().trim_start_matches('[').trim_end_matches([']', ',', ';']);
    let words =
        Vec::from_iter(text.split_whitespace().map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()));
    let items = if text.contains(';') {
        text.split(';').collect()
    } else if commas_could_be_marks(text, &words) {
        let has_fractions = words.iter().all(|word| !word.contains(',') || is_decimal_fraction(word));
        (has_fractions || words.iter().all(|word| word.contains(','))).then_some(words)?
    } else if text.contains(',') {
        text.split(',').collect()
    } else {
        words
    };
    let items = Vec::from_iter(items.into_iter().map(str::trim));
    (!items.is_empty() && !items.iter().any(|item| is_torn(item))).then_some(items)
}

/// As in "0,7 0,3": spaces part the items, and the only other signs are commas within them.
fn commas_could_be_marks(text: &str, words: &[&str]) -> bool {
    let only_digits = text.chars().all(|sign| sign.is_ascii_digit() || sign == ',' || sign.is_whitespace());
    only_digits && words.len() > 1 && words.iter().any(|word| word.contains(','))
}

fn is_decimal_fraction(word: &str) -> bool {
    word.starts_with("0,") && word.matches(',').count() == 1
}

/// As "05" is, when "0,05" has been split at its decimal comma.
fn is_torn(item: &str) -> bool {
    item.len() > 1 && item.starts_with('0') && item.chars().all(|sign| sign.is_ascii_digit())
}

/// A key or a name, without the differences in case and punctuation that people make.
pub fn normalised(name: &str) -> String {
    name.split(|c: char| c.is_whitespace() || "-_–+".contains(c)).collect::<String>().to_ascii_lowercase()
}

/// The option that a text names.
pub fn named<'a, T, S: AsRef<str>>(options: &'a [T], name: impl Fn(&'a T) -> S, text: &str) -> Option<&'a T> {
    let wanted = normalised(text);
    options.iter().find(|&option| normalised(name(option).as_ref()) == wanted)
}
