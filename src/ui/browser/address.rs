//! The address bar and the history.

use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use crate::ui::state::HistoryEntry;

/// Safari refuses more than a few changes of the address a second, and a scrub or a held key would make dozens.
const SETTLE_MS: u32 = 200;

/// The address from its `?` or `#` on.
pub fn link() -> String {
    let location = window().location();
    location.search().unwrap_or_default() + &location.hash().unwrap_or_default()
}

/// The address up to there.
pub fn page() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['#', '?']).next().unwrap_or_default().into()
}

/// Writes links to the address bar, which fires no event.
#[derive(Default)]
pub struct AddressBar {
    waiting: Option<Timeout>,
}

impl AddressBar {
    pub fn write(&mut self, entry: HistoryEntry, link: String) {
        let present = self::link();
        self.waiting = None;
        match entry {
            HistoryEntry::New if link == present => {}
            HistoryEntry::New => {
                history().push_state_with_url(&JsValue::NULL, "", Some(&(page() + &link))).ok();
            }
            HistoryEntry::Replace => replace(&link),
            // The reader may go elsewhere meanwhile.
            HistoryEntry::ReplaceSoon => {
                self.waiting = Some(Timeout::new(SETTLE_MS, move || {
                    if self::link() == present {
                        replace(&link);
                    }
                }))
            }
        }
    }
}

fn replace(link: &str) {
    history().replace_state_with_url(&JsValue::NULL, "", Some(&(page() + link))).ok();
}
