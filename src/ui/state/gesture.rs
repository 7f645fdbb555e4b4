//! Which moves of a slider share an entry of the browser's history, so that Back undoes them together.

use super::effect::HistoryEntry;
use crate::link::LinkKey;

/// Slider moves less than this far apart, such as presses of an arrow key, share one history entry.
const GESTURE_MS: f64 = 800.0;
/// Moves less than this far apart are key repeats, which come faster than browsers let the URL change.
const KEY_REPEAT_MS: f64 = 100.0;

/// The slider release that made the current history entry.
#[derive(Clone, Copy)]
pub struct Gesture {
    pub slider: LinkKey,
    /// In milliseconds.
    pub time: f64,
}

impl Gesture {
    /// How to record this release in the history, given the `previous` one if that made the current entry.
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
