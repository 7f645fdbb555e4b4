//! The keys that a link can have.

use crate::experiment::Key;

/// Those that choose what is swept.
pub const SWEEP: [&str; 3] = ["x", "y", "panels"];
/// Those that choose what is shown.
pub const VIEWING: [&str; 12] =
    ["metric", "diff", "at", "axis", "pin", "mode", "figure", "sliders", "point", "theme", "title", "pair"];
/// Those of a talk.
pub const TALK: [&str; 4] = ["slide", "number", "now", "mode"];

pub fn all() -> impl Iterator<Item = &'static str> {
    ["preset"].into_iter().chain(SWEEP).chain(Key::ALL.iter().map(|key| key.id())).chain(VIEWING)
}
