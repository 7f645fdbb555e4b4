//! Starts the service worker, which keeps the page for use offline.

use std::sync::Once;

use gloo::utils::window;
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

/// The pause between two attempts doubles from the first to the longest.
const FIRST_PAUSE_MS: u32 = 2000;
const MAX_PAUSE_MS: u32 = 120_000;

/// Calls `on_stored` once the page is stored. Only the first call does anything.
pub fn register(on_stored: impl FnOnce() + 'static) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Service workers need https or localhost, and a sandboxed iframe may not even ask for them.
        let navigator = window().navigator();
        if js_sys::Reflect::get(&navigator, &"serviceWorker".into()).is_ok_and(|container| container.is_object()) {
            spawn_local(async move {
                register_until_active(navigator.service_worker()).await;
                on_stored();
            });
        }
    });
}

/// The worker's script may fail to arrive, and so may any file that it stores before it becomes active. Registering
/// starts afresh after either, and does nothing while the worker is still storing.
async fn register_until_active(container: ServiceWorkerContainer) {
    let mut pause_ms = FIRST_PAUSE_MS;
    loop {
        if let Ok(registration) = JsFuture::from(container.register("service-worker.js")).await
            && let Some(registration) = registration.dyn_ref::<ServiceWorkerRegistration>()
            && registration.active().is_some()
        {
            return;
        }
        TimeoutFuture::new(pause_ms).await;
        pause_ms = MAX_PAUSE_MS.min(2 * pause_ms);
    }
}
