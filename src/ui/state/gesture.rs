//! Which moves of a slider share an entry of the browser's history, so that Back undoes them together.

use super::effect::HistoryEntry;
use crate::link::LinkKey;

/// Moves this close together, such as presses of an arrow key, share one entry.
const GESTURE_MS: f64 = 800.0;
/// Those of a held key come faster than browsers let the address change.
const KEY_REPEAT_MS: f64 = 100.0;

/// The release of a slider that made the present entry.
#[derive(Clone, Copy)]
pub struct Gesture {
    pub slider: LinkKey,
    /// In milliseconds.
    pub time: f64,
}

impl Gesture {
    /// How to record this release, if the `previous` one made the present entry.
    pub fn entry_after(self, previous: Option<Self>) -> HistoryEntry {
        let pause =
            previous.filter(|previous| previous.slider == self.slider).map(|previous| self.time - previous.time);
        match pause {
            Some(..KEY_REPEAT_MS) => HistoryEntry::ReplaceSoon,
            Some(..GESTURE_MS) => HistoryEntry::Replace,
            _ => HistoryEntry::New,
        }
    }
}
