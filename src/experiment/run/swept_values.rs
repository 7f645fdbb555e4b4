//! Parses what a sweep's axes and panels have in common: the parameter that is varied, and a list of its values.
//!
//! A *link* is the URL that encodes an experiment. In its part `panels=d:100,1000`, the `link_key` is `panels`, the
//! parameter (a [`Key`]) is `d`, and the list is 100 and 1000. The other link keys that take a list are `x` and `y`.
//! A [`Refusal`] is a validation error, and names the link key at fault.
//!
//! `base` holds every parameter's value before the sweep varies any.

use crate::experiment::params::{Key, Refusal, Value, Values};
use crate::text::{items, listed, named};

const MAX_LISTED_VALUES: usize = 8;

/// The parameter that a text names, among those that `can_be_swept` and that the chosen dataset has (`fits_data`).
pub(super) fn parse_key(
    link_key: &'static str,
    text: &str,
    base: &Values,
    can_be_swept: impl Fn(Key) -> bool,
) -> Result<Key, Refusal> {
    let keys: Vec<Key> = Key::ALL.iter().copied().filter(|&key| can_be_swept(key) && base.fits_data(key)).collect();
    named(&keys, |key| key.id(), text).copied().ok_or_else(|| {
        let ids = listed(keys.iter().map(|key| key.id()), "or");
        Refusal::not_allowed(link_key, text, format!("a sweep of a parameter that {} data has ({ids})", base.data))
    })
}

/// Reads a text such as `d:100,1000` into the parameter and its distinct values, of which there is at least one.
pub(super) fn parse_list(link_key: &'static str, text: &str, base: &Values) -> Result<(Key, Vec<Value>), Refusal> {
    let malformed = || {
        let allowed = format!("key:a,b,c with 1 to {MAX_LISTED_VALUES} values (and semicolons, if they have commas)");
        Refusal::not_allowed(link_key, text, allowed)
    };
    let (key_text, list_text) = text.split_once(':').ok_or_else(malformed)?;
    // Besides numbers, panels can compare the named output scales, as in `scale:sum,patch-mean`. The remaining
    // parameters are lists themselves, or choose the dataset.
    let can_be_listed = |key: Key| key.param().kind.range().is_some() || key == Key::Scale;
    let key = parse_key(link_key, key_text, base, can_be_listed)?;

    let item_texts = match items(list_text) {
        Some(item_texts) => item_texts,
        // A text that is no list may still be one value with a decimal comma, such as `0,05`.
        None if base.parse(key, list_text).is_ok() => vec![list_text],
        None => return Err(malformed()),
    };
    if item_texts.len() > MAX_LISTED_VALUES {
        return Err(malformed());
    }

    let mut distinct = Vec::new();
    for item_text in item_texts {
        let value = base.parse(key, item_text).map_err(|refusal| refusal.within(link_key))?;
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
