//! Takes an address apart, in whatever state mail, chat and copying have left it.

use super::key::LinkKey;
use super::query::{Query, UnknownKey};
use crate::text::normalised;

/// The path of a talk.
pub const TALK_PATH: &str = "talk";

/// What may cling to a link's end in a sentence. Browsers escape the last two.
const PUNCTUATION: [&str; 14] = [".", ",", ";", ":", "!", "?", ")", "]", "'", "\"", ">", "*", "%22", "%3E"];

/// An address in its parts.
#[derive(Default)]
pub struct Pasted {
    /// What names the page.
    pub path: String,
    pub query: Query,
    pub unknown: Vec<UnknownKey>,
    /// Keys before the `#` that give way to a whole link after it.
    pub misplaced: Vec<LinkKey>,
    /// Whether it is a talk whose end is missing. The key that it was cut in is left out.
    pub is_cut: bool,
}

impl Pasted {
    /// Takes a whole address, or any end of one.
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
        // Keys before the `#` count too, unless what follows it names its own preset. Unknown ones there are the host's.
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

    /// The value of a `pin`, which is the query of some curves or their whole link.
    pub fn pin(text: &str) -> Self {
        Self::among(&LinkKey::of_a_link(), "", unescaped(text).rsplit('?').next().unwrap_or_default())
    }

    /// A talk that gives no `count` makes no promise of an `end`.
    fn talk(path: &str, text: &str) -> Self {
        let whole = Self::among(LinkKey::TALK, path, text);
        let has_end = whole.query.text(LinkKey::End).is_some_and(|end| end.starts_with('1'));
        if has_end || !whole.query.has(LinkKey::Count) {
            return whole;
        }
        let before_cut = text.rsplit_once('&').map_or("", |(before, _)| before);
        Self { is_cut: true, ..Self::among(LinkKey::TALK, path, before_cut) }
    }

    fn among(keys: &[LinkKey], path: &str, text: &str) -> Self {
        let (query, unknown) = Query::parse_among(keys, text);
        Self { path: path.into(), query, unknown, ..Self::default() }
    }

    /// Its path, in the one spelling that can be compared.
    pub fn page_name(&self) -> String {
        page_name(&self.path)
    }
}

fn page_name(path: &str) -> String {
    normalised(path.trim().trim_matches('/'))
}

/// A link or a query, however often it was escaped as a whole. It has been while it holds no `=` or `&`.
fn unescaped(text: &str) -> String {
    if text.contains(['=', '&']) {
        return text.into();
    }
    let decoded: String = form_urlencoded::parse(text.as_bytes()).map(|(decoded, _)| decoded).collect();
    if decoded.len() < text.len() { unescaped(&decoded) } else { text.into() }
}

/// An address without the punctuation of the sentence around it.
pub fn unpunctuated(mut address: &str) -> &str {
    while let Some(shorter) = PUNCTUATION.iter().find_map(|mark| address.trim_end().strip_suffix(mark)) {
        address = shorter;
    }
    address
}
