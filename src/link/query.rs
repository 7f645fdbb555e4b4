//! Unvalidated `key=text` pairs, from the query string of a link (the page's URL) or from the page's input fields.
//!
//! A text is parsed only when it is asked for, which gives a value or a [`Refusal`] (a validation error).

use std::fmt;

use super::key::LinkKey;
use crate::experiment::Refusal;
use crate::text::{excerpt, normalised};

/// An unknown key counts as a typo of a known one if they differ by at most one edit for every this many letters, as
/// `stpes` does from `steps`.
const LETTERS_PER_SLIP: usize = 3;

/// Known keys with their raw values (*texts*), in the order given. The values have not been validated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pairs: Vec<(LinkKey, String)>,
}

/// An unrecognised key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownKey {
    /// The start of the key, as given.
    pub text: String,
    /// The known key that this may be a typo of.
    pub nearest: Option<&'static str>,
}

impl Query {
    /// One key with its text.
    pub fn of(key: impl Into<LinkKey>, text: impl ToString) -> Self {
        Self { pairs: vec![(key.into(), text.to_string())] }
    }

    /// Parses the query of any link but a slide deck's, ignoring unknown keys.
    pub(super) fn parse(text: &str) -> Self {
        Self::parse_among(&LinkKey::of_a_link(), text).0
    }

    /// Parses a query that may have `keys`, and returns any unknown keys separately.
    pub(super) fn parse_among(keys: &[LinkKey], text: &str) -> (Self, Vec<UnknownKey>) {
        let spellings: Vec<String> = keys.iter().map(|key| normalised(key.id())).collect();
        let mut query = Self::default();
        let mut unknown = Vec::new();
        // Links copied out of HTML or mail often keep the escaped ampersand.
        let text = text.replace("&amp;", "&");
        for (given, value) in form_urlencoded::parse(text.as_bytes()) {
            let spelling = normalised(&given);
            if let Some(index) = spellings.iter().position(|known| *known == spelling) {
                query.push(keys[index], value);
            } else if !spelling.is_empty() {
                unknown.push(UnknownKey { text: excerpt(given.trim()), nearest: nearest(keys, &excerpt(&spelling)) });
            }
        }
        (query, unknown)
    }

    /// The keys in order, with any duplicates.
    pub fn keys(&self) -> impl Iterator<Item = LinkKey> {
        self.pairs.iter().map(|(key, _)| *key)
    }

    pub(super) fn pairs(&self) -> &[(LinkKey, String)] {
        &self.pairs
    }

    pub(super) fn has(&self, key: LinkKey) -> bool {
        self.keys().any(|given| given == key)
    }

    /// Each of a key's texts.
    pub(super) fn texts(&self, key: LinkKey) -> impl Iterator<Item = &str> {
        self.pairs.iter().filter(move |(given, _)| *given == key).map(|(_, text)| text.as_str())
    }

    /// A key's last text.
    pub fn text(&self, key: LinkKey) -> Option<&str> {
        self.texts(key).last()
    }

    pub(super) fn remove(&mut self, key: LinkKey) {
        self.pairs.retain(|(given, _)| *given != key);
    }

    /// Sets a key's text, replacing any that it had.
    pub fn set(&mut self, key: LinkKey, text: impl Into<String>) {
        self.remove(key);
        self.push(key, text);
    }

    /// Sets every key of another query.
    pub fn overlay(&mut self, other: Self) {
        for (key, text) in other.pairs {
            self.set(key, text);
        }
    }

    /// Appends a pair, keeping the key's earlier texts.
    pub(super) fn push(&mut self, key: LinkKey, text: impl Into<String>) {
        self.pairs.push((key, text.into()));
    }

    /// A key's parsed value, if it is given. A repeated key is an error unless all its values are equal.
    pub(super) fn get<T: PartialEq>(
        &self,
        key: LinkKey,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        let mut texts = self.texts(key);
        let Some(first) = texts.next() else { return Ok(None) };
        let value = parse(first)?;
        for second in texts {
            if parse(second)? != value {
                return Err(Refusal::Repeated { key: key.id(), first: first.into(), second: second.into() });
            }
        }
        Ok(Some(value))
    }

    /// Overwrites `target` with a key's value, if it is given.
    pub(super) fn read_into<T: PartialEq>(
        &self,
        key: LinkKey,
        target: &mut T,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<(), Refusal> {
        if let Some(value) = self.get(key, parse)? {
            *target = value;
        }
        Ok(())
    }
}

/// The key that a normalised spelling is most likely a typo of.
fn nearest(keys: &[LinkKey], spelling: &str) -> Option<&'static str> {
    let distance = |id: &&str| strsim::osa_distance(&normalised(id), spelling);
    let is_close = |id: &&str| LETTERS_PER_SLIP * distance(id) <= id.len().max(spelling.len());
    keys.iter().map(|key| key.id()).filter(is_close).min_by_key(distance)
}

impl FromIterator<(LinkKey, String)> for Query {
    fn from_iter<I: IntoIterator<Item = (LinkKey, String)>>(pairs: I) -> Self {
        Self { pairs: pairs.into_iter().collect() }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pairs = self.pairs.iter().map(|(key, text)| (key.id(), text));
        let encoded = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        // These characters are safe in a fragment, and keep links readable. Parentheses stay escaped, since chat
        // programs and Markdown truncate a link at one.
        f.write_str(&encoded.replace("%2C", ",").replace("%3A", ":").replace("%2F", "/"))
    }
}
