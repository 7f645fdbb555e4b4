//! The worker's loop: train for a slice, report, and let new messages in.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Date};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent, MessagePort};

use super::messages::{BUILD_ID, Reply, Request, decode, encode};
use crate::experiment::{Report, Runner};
use crate::photos::Collection;

const SLICE_MS: f64 = 14.0;

struct Server {
    scope: DedicatedWorkerGlobalScope,
    /// A message to itself yields to the event loop without the delay that timers add.
    alarm: MessagePort,
    alarm_set: bool,
    job: u32,
    runner: Option<Runner>,
}

/// Serves the page that started this worker. An error is thrown, so that the page's pool hears of it.
pub fn serve() -> Result<(), JsValue> {
    let (scope, channel) = (js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>(), MessageChannel::new()?);
    let server = Server { scope: scope.clone(), alarm: channel.port1(), alarm_set: false, job: 0, runner: None };
    let server = Rc::new(RefCell::new(server));
    let handler = |method: fn(&mut Server, MessageEvent) -> Result<(), JsValue>| {
        let server = server.clone();
        let closure = Closure::<dyn Fn(_) -> Result<(), JsValue>>::new(move |event| {
            let mut server = server.borrow_mut();
            method(&mut server, event)?;
            server.set_alarm()
        });
        closure.into_js_value().unchecked_into()
    };
    scope.set_onmessage(Some(&handler(Server::receive)));
    channel.port2().set_onmessage(Some(&handler(Server::train)));
    scope.post_message(&BUILD_ID.into())
}

impl Server {
    fn receive(&mut self, event: MessageEvent) -> Result<(), JsValue> {
        match decode(&event.data()).ok_or("the page sent an unreadable message")? {
            Request::Begin { job, plan } => {
                (self.job, self.runner) = (job, plan.map(|plan| Runner::new(*plan)));
                self.reply(Vec::new())
            }
            Request::Photos(bytes) => {
                Collection::install(bytes).then_some(()).ok_or("the page sent damaged photos".into())
            }
            Request::Train(units) => {
                self.runner.as_mut().ok_or("the page sent work without a plan")?.enqueue(units);
                Ok(())
            }
        }
    }

    fn train(&mut self, _: MessageEvent) -> Result<(), JsValue> {
        self.alarm_set = false;
        let start = Date::now();
        // The clock can be set back, too.
        let reports = self.runner.as_mut().map(|runner| runner.advance(|| (Date::now() - start).abs() >= SLICE_MS));
        self.reply(reports.unwrap_or_default())
    }

    fn set_alarm(&mut self) -> Result<(), JsValue> {
        if !self.alarm_set && self.runner.as_ref().is_some_and(|runner| !runner.is_idle()) {
            self.alarm_set = true;
            self.alarm.post_message(&JsValue::NULL)?;
        }
        Ok(())
    }

    fn reply(&self, reports: Vec<Report>) -> Result<(), JsValue> {
        let message = encode(&Reply { job: self.job, reports })?;
        self.scope.post_message_with_transfer(&message, &Array::of1(&message.buffer()))
    }
}
