//! The theme and the reader's talk (slide deck), kept in `localStorage`. A sandboxed iframe has no storage.

use gloo::utils::window;

pub const THEME: &str = "featurelab-theme";
pub const TALK: &str = "featurelab-talk";

pub fn read(key: &str) -> Option<String> {
    let storage = window().local_storage().ok()??;
    storage.get_item(key).ok()?
}

/// Stores a value, or removes it if `text` is `None`. Returns whether that worked.
pub fn write(key: &str, text: Option<&str>) -> bool {
    let Ok(Some(storage)) = window().local_storage() else { return false };
    match text {
        Some(text) => storage.set_item(key, text).is_ok(),
        None => storage.remove_item(key).is_ok(),
    }
}
