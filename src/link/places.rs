//! A set of *places*: the positions of patches within one data point.
//!
//! The figure that explains the augmentations lets the reader tap patches, to blank them for Cutout or to swap them for
//! CutMix. The page's URL stores the choice as `blank=1,3` or `swap=none`.

use std::fmt;

use crate::experiment::{Refusal, parse_integer};
use crate::text::items;

/// A point has at most this many patches.
const MAX_PLACES: u32 = 16;
const NO_PLACES: &str = "none";

/// A set of places, which count from 0 here and from 1 in a URL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places {
    /// One bit for each place.
    bits: u32,
}

impl Places {
    /// Parses `1,3` or `none`. A [`Refusal`] (a validation error) names `key`, the URL's field that held the text.
    pub(super) fn parse(key: &'static str, text: &str) -> Result<Self, Refusal> {
        if text.trim().eq_ignore_ascii_case(NO_PLACES) {
            return Ok(Self::default());
        }
        let refusal = || Refusal::not_allowed(key, text, format!("a list of places from 1 to {MAX_PLACES}, or none"));
        let place = |item| parse_integer(key, item, 1..=MAX_PLACES).map(|number| number as usize - 1);
        items(text).ok_or_else(refusal)?.into_iter().map(|item| place(item).map_err(|_| refusal())).collect()
    }

    /// Whether the set contains a place.
    pub fn contains(self, place: usize) -> bool {
        self.bits & (1 << place) != 0
    }

    /// The number of places in the set.
    pub fn count(self) -> usize {
        self.bits.count_ones() as usize
    }

    /// The places that exist in a point with this many patches.
    pub fn within(self, patches: usize) -> Self {
        (0..patches).filter(|&place| self.contains(place)).collect()
    }

    /// The set with one place added or removed.
    pub fn toggled(self, place: usize) -> Self {
        Self { bits: self.bits ^ (1 << place) }
    }
}

impl FromIterator<usize> for Places {
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Self {
        Self { bits: places.into_iter().fold(0, |bits, place| bits | (1 << place)) }
    }
}

impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let places = (0..MAX_PLACES as usize).filter(|&place| self.contains(place));
        let numbers: Vec<String> = places.map(|place| (place + 1).to_string()).collect();
        if numbers.is_empty() { f.write_str(NO_PLACES) } else { f.write_str(&numbers.join(",")) }
    }
}
