//! Links as mail, chat and copying leave them.

use super::keys;
use super::query::Query;
use crate::text::normalised;

/// The path of a talk.
pub const TALK: &str = "talk";

/// What may cling to a link's end in a sentence. Browsers escape the last two.
const PUNCTUATION: [&str; 14] = [".", ",", ";", ":", "!", "?", ")", "]", "'", "\"", ">", "*", "%22", "%3E"];

/// An address in its parts.
pub struct Pasted {
    /// What names the page.
    pub path: String,
    pub query: Query,
    /// Keys before the `#` that give way to a whole link after it.
    pub misplaced: Vec<&'static str>,
}

impl Pasted {
    /// Takes a whole address, or any end of one. Keys before the `#` count, unless what follows names its own preset.
    pub fn new(address: &str) -> Self {
        let (before, fragment) = match address.split_once('#') {
            Some(parts) => parts,
            None if address.contains("://") => (address, ""),
            None => ("", address),
        };
        let fragment = unescaped(fragment);
        let (path, text) = fragment.split_once(['?', '&']).unwrap_or((&fragment, ""));
        if normalised(path.trim().trim_matches('/')) == TALK {
            return Self { path: TALK.into(), query: Query::among(keys::TALK, text), misplaced: Vec::new() };
        }
        let (mut query, early) = (Query::parse(text), Query::parse(before.split_once('?').unwrap_or_default().1));
        let mut misplaced = Vec::new();
        if fragment.is_empty() {
            query = early;
        } else if query.has("preset") {
            misplaced.extend(early.keys());
        } else {
            query.extend(early);
        }
        Self { path: path.into(), query, misplaced }
    }
}

/// A link or a query, however often it was escaped as a whole.
pub fn unescaped(text: &str) -> String {
    let decoded = String::from_iter(form_urlencoded::parse(text.as_bytes()).map(|(decoded, _)| decoded));
    if text.contains(['=', '&']) || decoded.len() >= text.len() { text.into() } else { unescaped(&decoded) }
}

/// An address without the punctuation of the sentence around it.
pub fn unpunctuated(address: &str) -> &str {
    let shorter = PUNCTUATION.iter().find_map(|mark| address.trim_end().strip_suffix(mark));
    shorter.map_or(address, unpunctuated)
}
