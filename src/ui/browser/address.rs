//! The address bar and the History API. Each entry's state holds the back stack of its *aside* (a detour to another
//! run), so that the way back survives a reload.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};

use crate::ui::state::{HistoryEntry, Visit};

/// The debounce delay. Safari allows only a few URL changes a second, and scrubbing or a held key would make dozens.
const SETTLE_MS: u32 = 200;
/// The delay before retrying a write that the browser refused.
const RETRY_MS: u32 = 1000;

/// The present entry of the history.
pub fn visit() -> Visit {
    let origins = history().state().ok().and_then(|state| state.dyn_into::<Array>().ok()).unwrap_or_default();
    Visit { address: query_and_hash(), origins: origins.iter().filter_map(|origin| origin.as_string()).collect() }
}

fn query_and_hash() -> String {
    let location = window().location();
    location.search().unwrap_or_default() + &location.hash().unwrap_or_default()
}

/// The address before its `?` or `#`.
pub fn page() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['#', '?']).next().unwrap_or_default().into()
}

/// Writes to the history in order, which fires no event. Writes that the browser refuses are retried.
#[derive(Default)]
pub struct AddressBar(Rc<RefCell<Unwritten>>);

#[derive(Default)]
struct Unwritten {
    writes: VecDeque<Write>,
    /// The address when the first pending write was queued, or when the last write succeeded.
    starting_from: String,
    /// The timer for the next attempt. Dropping it would cancel it.
    timer: Option<Timeout>,
}

struct Write {
    visit: Visit,
    is_new_entry: bool,
}

impl AddressBar {
    pub fn write(&self, entry: HistoryEntry, visit: Visit) {
        let mut unwritten = self.0.borrow_mut();
        unwritten.drop_if_overtaken();
        match unwritten.writes.back_mut() {
            // A replacement overwrites the write that is still waiting, which would be replaced at once anyway.
            Some(last) if entry != HistoryEntry::New => last.visit = visit,
            _ => unwritten.writes.push_back(Write { visit, is_new_entry: entry == HistoryEntry::New }),
        }
        drop(unwritten);
        if entry == HistoryEntry::ReplaceSoon { self.flush_after(SETTLE_MS) } else { self.flush() }
    }

    fn flush(&self) {
        let mut unwritten = self.0.borrow_mut();
        unwritten.drop_if_overtaken();
        while unwritten.writes.front().is_some_and(Write::try_now) {
            unwritten.writes.pop_front();
        }
        unwritten.starting_from = query_and_hash();
        let is_refused = !unwritten.writes.is_empty();
        drop(unwritten);
        if is_refused {
            self.flush_after(RETRY_MS);
        }
    }

    fn flush_after(&self, milliseconds: u32) {
        let this = Self(self.0.clone());
        self.0.borrow_mut().timer = Some(Timeout::new(milliseconds, move || this.flush()));
    }
}

impl Unwritten {
    /// Discards the pending writes if the reader has navigated elsewhere meanwhile.
    fn drop_if_overtaken(&mut self) {
        let present = query_and_hash();
        if present != self.starting_from {
            self.writes.clear();
            self.starting_from = present;
        }
    }
}

impl Write {
    /// Attempts the write, and returns whether it succeeded. Safari refuses with an error, and Chromium silently.
    fn try_now(&self) -> bool {
        let before = query_and_hash();
        let is_same_address = self.visit.address == before;
        let origins: Array = self.visit.origins.iter().map(JsValue::from).collect();
        let url = page() + &self.visit.address;
        let outcome = if self.is_new_entry && !is_same_address {
            history().push_state_with_url(&origins, "", Some(&url))
        } else {
            history().replace_state_with_url(&origins, "", Some(&url))
        };
        outcome.is_ok() && (is_same_address || query_and_hash() != before)
    }
}
