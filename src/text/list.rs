//! Parses lists and names as people type them.
//!
//! The hard case is the comma, which separates the items in "0.7,0.3" but is a decimal mark in "0,7 0,3". Where it
//! could be either, the list is rejected rather than guessed at.

/// Splits a list at its semicolons, or else at its commas, or else at its spaces. Decimal commas, as in "0,7 0,3", do
/// not split it, and Python's brackets around it are ignored.
///
/// Gives `None` if the list is empty, if its commas are ambiguous, or if an item is like "05".
pub fn items(text: &str) -> Option<Vec<&str>> {
    let text = text.trim().trim_start_matches('[').trim_end_matches([']', ',', ';']);
    let words: Vec<&str> =
        text.split_whitespace().map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect();

    let items = if text.contains(';') {
        text.split(';').collect()
    } else if may_have_decimal_commas(text, &words) {
        if !commas_are_clearly_decimal(&words) {
            return None;
        }
        words
    } else if text.contains(',') {
        text.split(',').collect()
    } else {
        words
    };

    let items: Vec<&str> = items.into_iter().map(str::trim).collect();
    if items.is_empty() || items.iter().any(|item| is_split_off_fraction(item)) {
        return None;
    }
    Some(items)
}

/// Whether the text is like "0,7 0,3": several words of digits, some with a comma inside.
fn may_have_decimal_commas(text: &str, words: &[&str]) -> bool {
    let has_only_digits_and_commas = text.chars().all(|c| c.is_ascii_digit() || c == ',' || c.is_whitespace());
    has_only_digits_and_commas && words.len() > 1 && words.iter().any(|word| word.contains(','))
}

/// True for "1,5 2,5", where every word has a comma, and for "1 0,5", where each comma follows a leading zero.
/// False for "1,2 3", which could as well be three items.
fn commas_are_clearly_decimal(words: &[&str]) -> bool {
    let is_fraction_below_one = |word: &str| word.starts_with("0,") && word.matches(',').count() == 1;
    let all_have_commas = words.iter().all(|word| word.contains(','));
    all_have_commas || words.iter().all(|word| !word.contains(',') || is_fraction_below_one(word))
}

/// Whether an item is like "05", which is what remains when "0,05" is split at its decimal comma.
fn is_split_off_fraction(item: &str) -> bool {
    item.len() > 1 && item.starts_with('0') && item.chars().all(|c| c.is_ascii_digit())
}

/// A key or a name in lower case and without separators, so that "Cutout + SAM" equals "cutout-sam".
pub fn normalised(name: &str) -> String {
    let is_separator = |c: char| c.is_whitespace() || "-_–+".contains(c);
    name.replace(is_separator, "").to_ascii_lowercase()
}

/// The first option whose `name` equals the text, once both are [`normalised`].
pub fn named<'a, T, S: AsRef<str>>(options: &'a [T], name: impl Fn(&'a T) -> S, text: &str) -> Option<&'a T> {
    let wanted = normalised(text);
    options.iter().find(|&option| normalised(name(option).as_ref()) == wanted)
}
