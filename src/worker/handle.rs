//! The page's end of one web worker: starts it, turns its messages and errors into events, and times its answers.
//!
//! A worker that fails to load, or is deep in a computation, sends nothing. Only a deadline can tell the page of that.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker};

use super::channel::{Failure, WorkerChannel, WorkerEvent};
use super::messages::{BUILD_ID, Request, decode, encode};

/// How long a worker's files may take to load, even on a slow connection.
const LOAD_LIMIT_MS: u32 = 30_000;
/// A worker that takes longer than this to drop old work is inside one long computation. Replacing it is then quicker
/// than waiting for it.
const CANCEL_LIMIT_MS: u32 = 60;
/// How long a missed deadline waits for an answer that is already in the page's queue.
const GRACE_MS: u32 = 20;

#[wasm_bindgen]
extern "C" {
    /// From `static/workers.js`. The worker may be sent requests at once, and takes them when it has loaded.
    #[wasm_bindgen(catch, js_name = startWorker)]
    fn start_worker(index: usize) -> Result<Worker, JsValue>;
}

/// A web worker, which is terminated when this is dropped.
pub struct WorkerHandle {
    worker: Worker,
    on_event: Rc<dyn Fn(WorkerEvent)>,
    _message_listener: EventListener,
    _error_listener: EventListener,
    deadline: Option<AnswerDeadline>,
}

/// A time by which a worker must answer. Dropping it cancels its timers.
///
/// If it is the page that was busy, a timer can fire ahead of an answer that is already waiting. So the first timer only
/// starts a second, short one, which lets that answer in.
struct AnswerDeadline {
    _timer: Timeout,
    _grace_timer: Rc<Cell<Option<Timeout>>>,
}

impl AnswerDeadline {
    fn new(milliseconds: u32, on_missed: impl FnOnce() + 'static) -> Self {
        let grace_timer = Rc::new(Cell::new(None));
        let timer = Timeout::new(milliseconds, {
            let grace_timer = grace_timer.clone();
            move || grace_timer.set(Some(Timeout::new(GRACE_MS, on_missed)))
        });
        Self { _timer: timer, _grace_timer: grace_timer }
    }
}

impl WorkerHandle {
    /// Starts the pool's worker with this index, and calls `on_event` with all that is heard of it.
    pub fn spawn(index: usize, on_event: impl Fn(WorkerEvent) + 'static) -> Result<Self, Failure> {
        let worker = start_worker(index).map_err(|_| Failure::Load)?;
        let on_event: Rc<dyn Fn(WorkerEvent)> = Rc::new(on_event);
        let message_listener = EventListener::new(&worker, "message", {
            let on_event = on_event.clone();
            move |event| on_event(read_message(&event.unchecked_ref::<MessageEvent>().data()))
        });
        let error_listener = EventListener::new(&worker, "error", {
            let on_event = on_event.clone();
            move |event| {
                // A script that fails to load gives a plain event, and one that throws gives an `ErrorEvent`.
                let failure = match event.dyn_ref::<ErrorEvent>() {
                    Some(error) => Failure::Crash(error.message()),
                    None => Failure::Load,
                };
                on_event(WorkerEvent::Failed(failure));
            }
        });
        let mut handle = Self {
            worker,
            on_event,
            _message_listener: message_listener,
            _error_listener: error_listener,
            deadline: None,
        };
        handle.set_deadline(LOAD_LIMIT_MS, WorkerEvent::Failed(Failure::Load));
        Ok(handle)
    }

    fn set_deadline(&mut self, milliseconds: u32, if_missed: WorkerEvent) {
        let on_event = self.on_event.clone();
        self.deadline = Some(AnswerDeadline::new(milliseconds, move || on_event(if_missed)));
    }
}

impl WorkerChannel for WorkerHandle {
    fn send(&self, request: &Request) -> Result<(), Failure> {
        let message = encode(request).map_err(|_| Failure::Garbled)?;
        self.worker.post_message(&message).map_err(|_| Failure::Garbled)
    }

    fn await_cancel(&mut self) {
        if self.deadline.is_none() {
            self.set_deadline(CANCEL_LIMIT_MS, WorkerEvent::Stuck);
        }
    }

    fn clear_deadline(&mut self) {
        self.deadline = None;
    }
}

impl Drop for WorkerHandle {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// A string is the worker's build id, or is empty if `worker-loader.js` could not load it. Anything else is a reply.
fn read_message(data: &JsValue) -> WorkerEvent {
    match data.as_string().as_deref() {
        Some(BUILD_ID) => WorkerEvent::Loaded,
        Some("") => WorkerEvent::Failed(Failure::Load),
        Some(_) => WorkerEvent::Failed(Failure::OtherBuild),
        None => decode(data).map_or(WorkerEvent::Failed(Failure::Garbled), WorkerEvent::Replied),
    }
}
