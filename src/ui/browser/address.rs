//! The address bar and the history.

use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use crate::ui::state::Entry;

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
    waiting: Option<Timeout>,
}

impl Address {
    pub fn write(&mut self, entry: Entry, link: String) {
        let present = fragment();
        self.waiting = None;
        match entry {
            Entry::New if link == present => {}
            Entry::New => drop(history().push_state_with_url(&JsValue::NULL, "", Some(&link))),
            Entry::Replace => replace(&link),
            // The reader may go elsewhere meanwhile.
            Entry::ReplaceSoon => {
                self.waiting = Some(Timeout::new(SETTLE_MS, move || {
                    if fragment() == present {
                        replace(&link);
                    }
                }))
            }
        }
    }
}

fn replace(link: &str) {
    history().replace_state_with_url(&JsValue::NULL, "", Some(link)).ok();
}
