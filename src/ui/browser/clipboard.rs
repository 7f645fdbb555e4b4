//! The clipboard.

use gloo::utils::window;
use wasm_bindgen_futures::JsFuture;

/// Copies a text, and says how that went, with a noun for what it is.
pub async fn copy(text: &str, noun: &str) -> String {
    let clipboard = window().navigator().clipboard();
    if clipboard.is_object() && JsFuture::from(clipboard.write_text(text)).await.is_ok() {
        format!("{noun} copied.")
    } else {
        format!("The browser refused to copy this: {text}")
    }
}
