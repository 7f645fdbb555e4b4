//! The address bar and the history.

use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use js_sys::Date;
use wasm_bindgen::JsValue;

/// Slider moves this close together, such as presses of an arrow key, share one entry of the history.
const GESTURE_MS: f64 = 800.0;
const KEY_REPEAT_MS: f64 = 100.0;
/// Safari refuses more than a few changes of the address a second, and a scrub or a held key would make dozens.
const SETTLE_MS: u32 = 200;

/// What follows the `#`, or an ordinary query where someone has left the `#/curves` out.
pub fn fragment() -> String {
    let location = window().location();
    location.hash().ok().filter(|hash| !hash.is_empty()).or(location.search().ok()).unwrap_or_default()
}

/// The address up to the `#`.
pub fn page() -> String {
    window().location().href().unwrap_or_default().split(['#', '?']).next().unwrap_or_default().into()
}

/// Writes links to the address bar, which fires no event.
#[derive(Default)]
pub struct Address {
    /// The slider that made the present entry, and when.
    gesture: Option<(&'static str, f64)>,
    waiting: Option<Timeout>,
}

impl Address {
    /// Forgets what was under way, because the address has changed.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    pub fn push(&mut self, link: &str) {
        self.reset();
        if link != fragment() {
            history().push_state_with_url(&JsValue::NULL, "", Some(link)).ok();
        }
    }

    /// Records where a slider was let go.
    pub fn release(&mut self, key: &'static str, link: &str) {
        match self.gesture {
            Some((last, time)) if last == key && Date::now() - time < KEY_REPEAT_MS => self.replace_soon(link.into()),
            Some((last, time)) if last == key && Date::now() - time < GESTURE_MS => self.replace(link),
            _ => self.push(link),
        }
        self.gesture = Some((key, Date::now()));
    }

    pub fn replace(&mut self, link: &str) {
        self.waiting = None;
        replace(link);
    }

    /// Replaces the link once it has stopped changing.
    pub fn replace_soon(&mut self, link: String) {
        let present = fragment();
        self.waiting = Some(Timeout::new(SETTLE_MS, move || {
            if fragment() == present {
                replace(&link);
            }
        }));
    }
}

fn replace(link: &str) {
    history().replace_state_with_url(&JsValue::NULL, "", Some(link)).ok();
}
