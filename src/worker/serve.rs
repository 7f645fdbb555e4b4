//! The program of a web worker: train for a slice of time, report, let new messages in, and repeat.
//!
//! A worker hears the page only when it returns to its event loop. So after each slice it posts a message to itself and
//! returns, and that message starts the next slice. A timer would do the same, but browsers delay timers by 4 ms.
//!
//! A *job* is the training of one experiment, and a *task* is one of its networks.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Date, Function};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent, MessagePort};

use super::messages::{BUILD_ID, Reply, Request, decode, encode};
use crate::experiment::{Report, Runner};
use crate::photos::{Collection, MixedOutputs};

/// Short enough for a drag's first picture, and for a cancel to be heard soon. Shorter slices cost more messages.
const SLICE_MS: f64 = 14.0;
/// A slice that has made no record moves only the progress bar, which needs news no more often than this.
const PROGRESS_MS: f64 = 200.0;

struct WorkerState {
    scope: DedicatedWorkerGlobalScope,
    /// A message posted here comes back to this worker, and starts a slice.
    wake_up_port: MessagePort,
    is_wake_up_posted: bool,
    /// The page's number for the present plan.
    job: u32,
    runner: Option<Runner>,
    /// When it last reported on a slice, in milliseconds.
    last_report_time: f64,
}

/// Serves the page that started this worker. An error is thrown, so that the page's pool hears of it.
pub fn serve() -> Result<(), JsValue> {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let wake_up_channel = MessageChannel::new()?;
    let state = Rc::new(RefCell::new(WorkerState {
        scope: scope.clone(),
        wake_up_port: wake_up_channel.port1(),
        is_wake_up_posted: false,
        job: 0,
        runner: None,
        last_report_time: 0.0,
    }));
    scope.set_onmessage(Some(&listener(state.clone(), WorkerState::on_request)));
    wake_up_channel.port2().set_onmessage(Some(&listener(state, WorkerState::on_wake_up)));
    scope.post_message(&BUILD_ID.into())
}

/// A JavaScript function that handles a message, and then asks for another slice if there is work left.
fn listener(
    state: Rc<RefCell<WorkerState>>,
    handle: fn(&mut WorkerState, MessageEvent) -> Result<(), JsValue>,
) -> Function {
    let closure = Closure::<dyn Fn(_) -> Result<(), JsValue>>::new(move |event| {
        let mut state = state.borrow_mut();
        handle(&mut state, event)?;
        state.wake_up_if_busy()
    });
    closure.into_js_value().unchecked_into()
}

impl WorkerState {
    fn on_request(&mut self, event: MessageEvent) -> Result<(), JsValue> {
        let request = decode(&event.data()).ok_or("the page sent an unreadable message")?;
        match request {
            Request::Begin { job, plan } => {
                self.job = job;
                self.runner = plan.map(|plan| Runner::new(*plan));
                self.reply(Vec::new(), None)?;
            }
            Request::Photos(bytes) => {
                if !Collection::install(bytes) {
                    return Err("the page sent damaged photos".into());
                }
            }
            Request::Train(tasks) => {
                let runner = self.runner.as_mut().ok_or("the page sent work without a plan")?;
                runner.enqueue(tasks);
            }
            Request::Mix(request) => {
                let collection = Collection::get().ok_or("the page sent no photos to mix")?;
                self.reply(Vec::new(), Some(request.answer(collection)))?;
            }
        }
        Ok(())
    }

    /// Trains for one slice, and reports.
    fn on_wake_up(&mut self, _: MessageEvent) -> Result<(), JsValue> {
        self.is_wake_up_posted = false;
        let start = Date::now();
        // The absolute value ends the slice even if the system's clock is set back.
        let time_is_up = || (Date::now() - start).abs() >= SLICE_MS;
        let reports = match &mut self.runner {
            Some(runner) => runner.advance(time_is_up),
            None => Vec::new(),
        };
        let has_records = reports.iter().any(|report| !report.values.is_empty());
        if !has_records && (start - self.last_report_time).abs() < PROGRESS_MS {
            return Ok(());
        }
        self.last_report_time = start;
        self.reply(reports, None)
    }

    fn wake_up_if_busy(&mut self) -> Result<(), JsValue> {
        let is_busy = self.runner.as_ref().is_some_and(|runner| !runner.is_idle());
        if is_busy && !self.is_wake_up_posted {
            self.is_wake_up_posted = true;
            self.wake_up_port.post_message(&JsValue::NULL)?;
        }
        Ok(())
    }

    /// Hands the encoded reply's buffer over to the page, without a copy.
    fn reply(&self, reports: Vec<Report>, mixed: Option<MixedOutputs>) -> Result<(), JsValue> {
        let message = encode(&Reply { job: self.job, reports, mixed })?;
        self.scope.post_message_with_transfer(&message, &Array::of1(&message.buffer()))
    }
}
