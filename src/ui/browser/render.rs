//! Makes Yew handle its messages now, for events whose outcome the browser needs before their listeners return.
//!
//! Yew usually does that in a microtask. But once its work has taken more than a frame, it waits for a timer.

use std::pin::pin;
use std::task::{Context, Waker};

/// Handles every pending message, and renders. A flush does all of that on its first poll.
pub fn render_now() {
    let _ = pin!(yew::scheduler::flush()).poll(&mut Context::from_waker(Waker::noop()));
}
