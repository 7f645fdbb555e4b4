//! The keys and texts after a link's question mark.

use std::fmt;

use super::keys;
use crate::experiment::Refusal;
use crate::text::{excerpt, normalised};

/// Known keys with their texts, in the order given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pairs: Vec<(&'static str, String)>,
    /// Keys that mean nothing here.
    pub unknown: Vec<UnknownKey>,
}

/// A key that the page ignores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownKey {
    /// The start of the key, as given.
    pub text: String,
    /// The known key that it may be a slip for.
    pub nearest: Option<&'static str>,
}

impl Query {
    pub fn parse(text: &str) -> Self {
        Self::among(keys::all(), text)
    }

    /// Reads a query that can have these keys.
    pub fn among(keys: impl IntoIterator<Item = &'static str>, text: &str) -> Self {
        let mut query = Self::default();
        let known = Vec::from_iter(keys.into_iter().map(|key| (key, normalised(key))));
        // Links copied out of HTML or mail often keep the escaped ampersand.
        for (key, value) in form_urlencoded::parse(text.replace("&amp;", "&").as_bytes()) {
            let wanted = normalised(&key);
            if let Some((key, _)) = known.iter().find(|(_, name)| *name == wanted) {
                query.pairs.push((key, value.into_owned()));
            } else if !wanted.is_empty() {
                let wanted = excerpt(&wanted);
                let distances = known.iter().map(|(key, name)| (strsim::osa_distance(name, &wanted), *key));
                let close = distances.filter(|(distance, key)| 3 * distance <= key.len().max(wanted.len()));
                let nearest = close.min_by_key(|(distance, _)| *distance).map(|(_, key)| key);
                query.unknown.push(UnknownKey { text: excerpt(key.trim()), nearest });
            }
        }
        query
    }

    pub fn has(&self, key: &str) -> bool {
        self.pairs.iter().any(|(known, _)| *known == key)
    }

    pub fn remove(&mut self, key: &str) {
        self.pairs.retain(|(known, _)| *known != key);
    }

    pub fn set(&mut self, key: &'static str, text: String) {
        self.remove(key);
        self.push(key, text);
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.pairs.iter().map(|(key, _)| *key)
    }

    /// Each of a key's texts, as given.
    pub fn texts(&self, key: &str) -> impl Iterator<Item = &str> {
        self.pairs.iter().filter(move |(known, _)| *known == key).map(|(_, text)| text.as_str())
    }

    pub fn push(&mut self, key: &'static str, text: String) {
        self.pairs.push((key, text));
    }

    /// Adds another's known keys.
    pub fn extend(&mut self, other: Self) {
        self.pairs.extend(other.pairs);
    }

    /// A key's value, if it is given. It may be given several times with one meaning.
    pub fn get<T: PartialEq>(
        &self,
        key: &'static str,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        let mut texts = self.texts(key);
        let Some(first) = texts.next() else { return Ok(None) };
        let value = parse(first)?;
        for second in texts {
            if parse(second)? != value {
                return Err(Refusal::Repeated { key, first: first.into(), second: second.into() });
            }
        }
        Ok(Some(value))
    }

    /// Overwrites `target` with a key's value, if it is given.
    pub fn read<T: PartialEq>(
        &self,
        key: &'static str,
        target: &mut T,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<(), Refusal> {
        if let Some(value) = self.get(key, parse)? {
            *target = value;
        }
        Ok(())
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let encoded = form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.pairs).finish();
        // These are safe in a fragment, and links are for people to read. Parentheses stay escaped, since
        // chat programs and Markdown cut a link short at one.
        f.write_str(&encoded.replace("%2C", ",").replace("%3A", ":").replace("%2F", "/"))
    }
}
