//! Splits a pasted URL into its path and query, tolerating the escaping and truncation that mail and chat apply.
//!
//! Both normally follow the `#`, as in `https://host/#/curves?preset=oh-yun-1&n=50`. A *key* is a name in the query.

use super::key::LinkKey;
use super::query::{Query, UnknownKey};
use crate::text::normalised;

/// The path of a talk, which is a slide deck written as one link.
pub const TALK_PATH: &str = "talk";

/// Punctuation that may trail a link copied from a sentence. The last two are `"` and `>`, percent-encoded.
const PUNCTUATION: [&str; 14] = [".", ",", ";", ":", "!", "?", ")", "]", "'", "\"", ">", "*", "%22", "%3E"];

/// A URL split into its parts.
#[derive(Default)]
pub struct Pasted {
    /// The part that names the page, such as `/curves`.
    pub path: String,
    /// The known keys, with their unvalidated values.
    pub query: Query,
    /// The unknown keys, for a warning.
    pub unknown: Vec<UnknownKey>,
    /// Keys before the `#` that are ignored because the fragment names its own preset.
    pub misplaced: Vec<LinkKey>,
    /// Whether this is a truncated talk. Its last key, which may be incomplete, is dropped.
    pub is_cut: bool,
}

impl Pasted {
    /// Splits a whole URL, or only its query or fragment.
    pub fn new(address: &str) -> Self {
        let (before_hash, fragment) = match address.split_once('#') {
            Some(parts) => parts,
            None if address.contains("://") => (address, ""),
            None => ("", address),
        };
        let fragment = unescaped(fragment);
        let (path, text) = fragment.split_once(['?', '&']).unwrap_or((&fragment, ""));
        if page_name(path) == TALK_PATH {
            return Self::talk(path, text);
        }

        let early_text = before_hash.split_once('?').map_or("", |(_, text)| text);
        if fragment.is_empty() {
            return Self::among(&LinkKey::of_a_link(), path, early_text);
        }
        // Keys before the `#` count too, as in `?n=50#/curves`, unless the fragment names a preset and so is a whole
        // link. Unknown keys there belong to the host, and get no warning.
        let mut pasted = Self::among(&LinkKey::of_a_link(), path, text);
        let early = Query::parse(early_text);
        if pasted.query.has(LinkKey::Preset) {
            pasted.misplaced = early.keys().collect();
        } else {
            for (key, text) in early.pairs() {
                pasted.query.push(*key, text);
            }
        }
        pasted
    }

    /// Parses the value of `pin` (a run kept for comparison), which is either a query string or a whole link.
    pub fn pin(text: &str) -> Self {
        Self::among(&LinkKey::of_a_link(), "", unescaped(text).rsplit('?').next().unwrap_or_default())
    }

    /// Splits a talk's link. Only one with a `count` is expected to close with `end=1`, and so can be found truncated.
    fn talk(path: &str, text: &str) -> Self {
        let whole = Self::among(LinkKey::TALK, path, text);
        // Punctuation may trail the link, as in `end=1).`
        let has_end = whole.query.text(LinkKey::End).is_some_and(|end| end.starts_with('1'));
        if has_end || !whole.query.has(LinkKey::Count) {
            return whole;
        }
        let before_cut = text.rsplit_once('&').map_or("", |(before, _)| before);
        Self { is_cut: true, ..Self::among(LinkKey::TALK, path, before_cut) }
    }

    /// Parses the query `text`, in which only `keys` are known.
    fn among(keys: &[LinkKey], path: &str, text: &str) -> Self {
        let (query, unknown) = Query::parse_among(keys, text);
        Self { path: path.into(), query, unknown, ..Self::default() }
    }

    /// The path, normalised for comparison.
    pub fn page_name(&self) -> String {
        page_name(&self.path)
    }
}

fn page_name(path: &str) -> String {
    normalised(path.trim().trim_matches('/'))
}

/// Undoes repeated percent-encoding of a whole link or query, so that `n%253D50` becomes `n=50`. Text with no `=` or
/// `&` is taken to be still encoded.
fn unescaped(text: &str) -> String {
    if text.contains(['=', '&']) {
        return text.into();
    }
    let decoded: String = form_urlencoded::parse(text.as_bytes()).map(|(decoded, _)| decoded).collect();
    if decoded.len() < text.len() { unescaped(&decoded) } else { text.into() }
}

/// A URL without trailing punctuation.
pub fn unpunctuated(mut address: &str) -> &str {
    while let Some(shorter) = PUNCTUATION.iter().find_map(|mark| address.trim_end().strip_suffix(mark)) {
        address = shorter;
    }
    address
}
