//! Starts the service worker, which keeps the page for use offline.

use std::sync::Once;

use gloo::utils::window;

pub fn register() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Service workers need https or localhost, and a sandboxed iframe may not even ask for them.
        let navigator = window().navigator();
        if js_sys::Reflect::get(&navigator, &"serviceWorker".into()).is_ok_and(|container| container.is_object()) {
            drop(navigator.service_worker().register("service-worker.js"));
        }
    });
}
