//! The clipboard.

use gloo::utils::window;
use wasm_bindgen_futures::JsFuture;

/// Copies a text, and tells whether the browser allowed that.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    // Without HTTPS or localhost, `navigator.clipboard` is undefined, and calling it would throw.
    clipboard.is_object() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}
