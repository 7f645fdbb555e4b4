//! Starts the page, once its font is there.

use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::WebAssembly::RuntimeError;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsValue, throw_val};

use super::app::App;

/// After this long, the page starts without its font.
const FONT_PATIENCE_MS: u32 = 3000;

/// Starts the page.
pub fn start() {
    // A panic is thrown as an error, which static/boot.js shows in place of the page.
    std::panic::set_hook(Box::new(|panic| throw_val(RuntimeError::new(&panic.to_string()).into())));
    wasm_bindgen_futures::spawn_local(async {
        // A canvas is not redrawn when its font arrives. Without the font, it draws in another.
        let patience = Promise::new(&mut |resolve, _| {
            Timeout::new(FONT_PATIENCE_MS, move || drop(resolve.call0(&JsValue::NULL))).forget();
        });
        let font = Promise::race(&Array::of2(&document().fonts().load("1em Inter"), &patience));
        wasm_bindgen_futures::JsFuture::from(font).await.ok();
        yew::Renderer::<App>::new().render();
    });
}
