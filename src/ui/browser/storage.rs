//! What the browser keeps between visits. A sandboxed iframe keeps nothing.

use gloo::utils::window;

pub const THEME: &str = "featurelab-theme";
pub const TALK: &str = "featurelab-talk";

pub fn recall(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

/// Keeps a text or forgets it, and tells whether that worked.
pub fn keep(key: &str, text: Option<&str>) -> bool {
    let Ok(Some(storage)) = window().local_storage() else { return false };
    text.map_or_else(|| storage.remove_item(key), |text| storage.set_item(key, text)).is_ok()
}
