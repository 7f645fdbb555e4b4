//! The page's end of one worker.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent, Worker};

use super::line::{Failure, Line, Signal};
use super::messages::{BUILD_ID, Request, decode, encode};

const LOAD_LIMIT_MS: u32 = 30_000;
/// A worker that takes longer than this to drop old work is inside one long computation.
const CANCEL_LIMIT_MS: u32 = 60;
const GRACE_MS: u32 = 20;

/// A worker that ends when this is dropped.
pub struct Handle {
    worker: Worker,
    signal: Rc<dyn Fn(Signal)>,
    _listeners: [EventListener; 2],
    deadline: Option<(Timeout, Rc<Cell<Option<Timeout>>>)>,
}

impl Handle {
    pub fn spawn(index: usize, signal: impl Fn(Signal) + 'static) -> Result<Self, Failure> {
        // Trunk does not hash the worker's files, so the build id keeps caches from mixing releases.
        // Of workers that start together from one address, WebKit lets only the first use the offline copy.
        let worker =
            Worker::new(&format!("worker-loader.js?build={BUILD_ID}&index={index}")).map_err(|_| Failure::Load)?;
        let signal: Rc<dyn Fn(Signal)> = Rc::new(signal);
        let (on_message, on_error) = (signal.clone(), signal.clone());
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                on_message(read(&event.unchecked_ref::<MessageEvent>().data()))
            }),
            EventListener::new(&worker, "error", move |event| {
                let failure =
                    event.dyn_ref::<ErrorEvent>().map_or(Failure::Load, |error| Failure::Crash(error.message()));
                on_error(Signal::Failed(failure));
            }),
        ];
        let mut handle = Self { worker, signal, _listeners: listeners, deadline: None };
        handle.set_deadline(LOAD_LIMIT_MS, Signal::Failed(Failure::Load));
        Ok(handle)
    }

    fn set_deadline(&mut self, milliseconds: u32, missed: Signal) {
        let signal = self.signal.clone();
        // If it is the page that was busy, the first timer can overtake an answer that is already waiting.
        let grace = Rc::new(Cell::new(None));
        let timer = grace.clone();
        let first = Timeout::new(milliseconds, move || timer.set(Some(Timeout::new(GRACE_MS, move || signal(missed)))));
        self.deadline = Some((first, grace));
    }
}

impl Line for Handle {
    fn send(&self, request: &Request) -> Result<(), Failure> {
        encode(request).and_then(|message| self.worker.post_message(&message)).map_err(|_| Failure::Garbled)
    }

    fn await_cancel(&mut self) {
        if self.deadline.is_none() {
            self.set_deadline(CANCEL_LIMIT_MS, Signal::Stuck);
        }
    }

    fn answered(&mut self) {
        self.deadline = None;
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn read(data: &JsValue) -> Signal {
    match data.as_string().as_deref() {
        Some(BUILD_ID) => Signal::Loaded,
        Some("") => Signal::Failed(Failure::Load),
        Some(_) => Signal::Failed(Failure::OtherBuild),
        None => decode(data).map_or(Signal::Failed(Failure::Garbled), Signal::Replied),
    }
}
