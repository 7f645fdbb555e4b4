//! Registers the service worker, which caches the page for use offline.

use std::sync::Once;

use gloo::utils::window;
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

/// The pause between attempts starts at this and doubles up to [`MAX_PAUSE_MS`].
const FIRST_PAUSE_MS: u32 = 2000;
const MAX_PAUSE_MS: u32 = 120_000;

/// Calls `on_stored` once the page is cached. Only the first call does anything.
pub fn register(on_stored: impl FnOnce() + 'static) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Service workers need HTTPS or localhost, and in a sandboxed iframe even reading the property throws.
        let navigator = window().navigator();
        if js_sys::Reflect::get(&navigator, &"serviceWorker".into()).is_ok_and(|container| container.is_object()) {
            spawn_local(async move {
                register_until_active(navigator.service_worker()).await;
                on_stored();
            });
        }
    });
}

/// Retries until the service worker is active. Its script may fail to download, and so may any file that it caches
/// while installing. Registering again restarts it after either, and does nothing while it is still installing.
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
