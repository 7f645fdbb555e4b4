//! Reads what axes and panels have in common: the parameter that is swept, and a list of its values, `key:a,b,c`.
//!
//! `link_key` is the key of the link that held the text, which is `x`, `y` or `panels`. Refusals name it.

use crate::experiment::params::{Key, Refusal, Value, Values};
use crate::text::{items, listed, named};

const MAX_LISTED_VALUES: usize = 8;

/// The parameter that a text names, among those that the data model has and that `can_be_swept`.
pub(super) fn parse_key(
    link_key: &'static str,
    text: &str,
    values: &Values,
    can_be_swept: impl Fn(Key) -> bool,
) -> Result<Key, Refusal> {
    let keys: Vec<Key> = Key::ALL.iter().copied().filter(|&key| can_be_swept(key) && values.fits_data(key)).collect();
    named(&keys, |key| key.id(), text).copied().ok_or_else(|| {
        let ids = listed(keys.iter().map(|key| key.id()), "or");
        Refusal::not_allowed(link_key, text, format!("a sweep of a parameter that {} data has ({ids})", values.data))
    })
}

/// Reads `key:a,b,c` into the parameter and its distinct values, of which there is at least one.
pub(super) fn parse_list(link_key: &'static str, text: &str, values: &Values) -> Result<(Key, Vec<Value>), Refusal> {
    let malformed = || {
        let allowed = format!("key:a,b,c with 1 to {MAX_LISTED_VALUES} values (and semicolons, if they have commas)");
        Refusal::not_allowed(link_key, text, allowed)
    };
    let (key_text, list_text) = text.split_once(':').ok_or_else(malformed)?;
    let can_be_listed = |key: Key| key.param().kind.range().is_some() || key == Key::Scale;
    let key = parse_key(link_key, key_text, values, can_be_listed)?;

    let item_texts = match items(list_text) {
        Some(item_texts) => item_texts,
        // A text that is no list, such as `0,05`, may still be one value.
        None if values.parse(key, list_text).is_ok() => vec![list_text],
        None => return Err(malformed()),
    };
    if item_texts.len() > MAX_LISTED_VALUES {
        return Err(malformed());
    }

    let mut distinct = Vec::new();
    for item_text in item_texts {
        let value = values.parse(key, item_text).map_err(|refusal| refusal.within(link_key))?;
        if !distinct.contains(&value) {
            distinct.push(value);
        }
    }
    Ok((key, distinct))
}

/// Values as a link writes them, with a separator between them.
pub(super) fn join(values: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    let texts: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    texts.join(separator)
}
