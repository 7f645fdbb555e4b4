//! Converts numbers, lists and names to and from text.
//!
//! `number` and `list` parse what people type into fields and links, in the notations of many locales. `format` writes
//! what the page prints. Nothing here knows of the models.

mod format;
mod list;
mod number;

pub use format::{abridged, count, decimals, exact, excerpt, listed, nearest_thousandth, percent, readable, rounded};
pub use list::{items, named, normalised};
pub use number::readings;
