//! Numbers, lists and names: as people type them, and as the page prints them.

mod format;
mod list;
mod number;

pub use format::{count, decimals, exact, excerpt, listed, percent, readable, rounded};
pub use list::{items, named, normalised};
pub use number::readings;
