//! Which moves of a slider share an entry of the history.

use super::effect::Entry;

/// Slider moves this close together, such as presses of an arrow key, share one entry.
const GESTURE_MS: f64 = 800.0;
const KEY_REPEAT_MS: f64 = 100.0;

/// The slider that made the present entry, and when.
#[derive(Default)]
pub struct Gesture(Option<(&'static str, f64)>);

impl Gesture {
    /// How to record where a slider was let go.
    pub fn release(&mut self, key: &'static str, now: f64) -> Entry {
        match self.0.replace((key, now)).filter(|(last, _)| *last == key).map(|(_, then)| now - then) {
            Some(..KEY_REPEAT_MS) => Entry::ReplaceSoon,
            Some(..GESTURE_MS) => Entry::Replace,
            _ => Entry::New,
        }
    }
}
