//! Tells the service worker which files make up this release.

use std::sync::Once;

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::worker::BUILD_ID;

pub fn register() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Service workers need https or localhost, and a sandboxed iframe may not even ask for them.
        let navigator = window().navigator();
        if js_sys::Reflect::get(&navigator, &"serviceWorker".into()).is_ok_and(|container| container.is_object()) {
            drop(navigator.service_worker().register(&format!("service-worker.js?{}", release())));
        }
    });
}

fn release() -> String {
    let elements = document().query_selector_all("link[href]:not([rel=icon]), script[src]").into_iter();
    let elements = elements
        .flat_map(|list| (0..list.length()).filter_map(move |index| list.item(index)?.dyn_into::<Element>().ok()));
    let mut files =
        Vec::from_iter(elements.filter_map(|element| element.get_attribute("href").or(element.get_attribute("src"))));
    // The page's wasm is named by its content, so it tells this release's HTML from another's.
    let app = files.iter().find(|file| file.ends_with(".wasm")).cloned().unwrap_or_default();
    files.push("fonts/stix-two-math.woff2".into());
    files.extend(["worker-loader.js", "worker.js", "worker_bg.wasm"].map(|file| format!("{file}?build={BUILD_ID}")));
    let pairs =
        [("build", BUILD_ID), ("app", &app)].into_iter().chain(files.iter().map(|file| ("file", file.as_str())));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}
