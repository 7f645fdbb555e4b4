//! Starting the page.

use gloo::timers::callback::Timeout;
use gloo::utils::{body, document};
use js_sys::{Array, Promise};
use wasm_bindgen::JsValue;

use super::app::App;

const FONT_PATIENCE_MS: u32 = 3000;

/// Starts the page.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        body().set_inner_html(r#"<main id="loading" data-status="error"><p role="alert"></p></main>"#);
        let text =
            format!("The page has hit a fault of its own. Reload it: the address still holds your settings. ({panic})");
        body().query_selector("p").into_iter().flatten().for_each(|message| message.set_text_content(Some(&text)));
    }));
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
