//! What the browser keeps between visits. A sandboxed iframe keeps nothing.

use gloo::utils::window;

pub const THEME: &str = "featurelab-theme";
pub const TALK: &str = "featurelab-talk";

pub fn read(key: &str) -> Option<String> {
    let storage = window().local_storage().ok()??;
    storage.get_item(key).ok()?
}

/// Keeps a text or forgets it, and tells whether that worked.
pub fn write(key: &str, text: Option<&str>) -> bool {
    let Ok(Some(storage)) = window().local_storage() else { return false };
    match text {
        Some(text) => storage.set_item(key, text).is_ok(),
        None => storage.remove_item(key).is_ok(),
    }
}
