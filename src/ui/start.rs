//! Starting the page.

use gloo::utils::{body, document};

use super::app::App;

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
        wasm_bindgen_futures::JsFuture::from(document().fonts().load("1em Inter")).await.ok();
        yew::Renderer::<App>::new().render();
    });
}
