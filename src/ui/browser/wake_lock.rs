//! Keeps the screen from dimming during a presentation, where the browser allows that.

use gloo::utils::window;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

// web-sys has the Screen Wake Lock types only as an unstable API.
#[wasm_bindgen]
extern "C" {
    type WakeLock;
    type WakeLockSentinel;

    #[wasm_bindgen(method)]
    fn request(this: &WakeLock, kind: &str) -> Promise;
    #[wasm_bindgen(method)]
    fn release(this: &WakeLockSentinel) -> Promise;
}

/// The screen stays awake until this is dropped, or the tab is hidden.
pub struct AwakeScreen(Promise);

impl AwakeScreen {
    /// Requests a wake lock. Returns `None` where the API is unavailable, as it is without HTTPS.
    pub fn request() -> Option<Self> {
        let lock = js_sys::Reflect::get(&window().navigator(), &"wakeLock".into()).ok().filter(JsValue::is_object)?;
        let request = lock.unchecked_into::<WakeLock>().request("screen");
        // A refusal, as on a low battery, is no fault of the page.
        let settled = JsFuture::from(request.clone());
        spawn_local(async { drop(settled.await) });
        Some(Self(request))
    }
}

impl Drop for AwakeScreen {
    fn drop(&mut self) {
        let request = JsFuture::from(self.0.clone());
        spawn_local(async {
            if let Ok(sentinel) = request.await {
                JsFuture::from(sentinel.unchecked_into::<WakeLockSentinel>().release()).await.ok();
            }
        });
    }
}
