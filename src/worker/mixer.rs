//! The worker that runs trained networks on mixed photographs. It is not one of the pool's, so that it answers at once
//! while those train, and outlives their cancelling.

use std::cell::RefCell;
use std::rc::Rc;

use super::channel::{Failure, WorkerChannel, WorkerEvent};
use super::handle::WorkerHandle;
use super::messages::Request;
use super::pool::MAX_WORKERS;
use super::schedule::request_to_install;
use crate::experiment::Asset;
use crate::photos::{MixRequest, MixedOutputs};

/// It takes one request at a time, and starts its worker for the first.
pub struct Mixer {
    state: Rc<RefCell<MixerState>>,
    notify: Rc<dyn Fn(Result<MixedOutputs, Failure>)>,
}

#[derive(Default)]
struct MixerState {
    worker: Option<WorkerHandle>,
    /// The request that waits for the worker to load.
    waiting: Option<Request>,
}

impl Mixer {
    /// `notify` gets each answer. After a failure, the next request starts a new worker.
    pub fn new(notify: impl Fn(Result<MixedOutputs, Failure>) + 'static) -> Self {
        Self { state: Rc::default(), notify: Rc::new(notify) }
    }

    /// The last request must have been answered.
    pub fn ask(&self, request: Box<MixRequest>) {
        if let Err(failure) = self.send(Request::Mix(request)) {
            (self.notify)(Err(failure));
        }
    }

    fn send(&self, request: Request) -> Result<(), Failure> {
        let mut state = self.state.borrow_mut();
        if let Some(worker) = &state.worker {
            return worker.send(&request);
        }
        // The state owns the worker, so the way back is a weak reference.
        let weak_state = Rc::downgrade(&self.state);
        let notify = self.notify.clone();
        let on_event = move |event| {
            let Some(state) = weak_state.upgrade() else { return };
            let outcome = state.borrow_mut().receive(event);
            if outcome.is_err() {
                state.take();
            }
            if let Some(answer) = outcome.transpose() {
                notify(answer);
            }
        };
        state.worker = Some(WorkerHandle::spawn(MAX_WORKERS, on_event)?);
        state.waiting = Some(request);
        Ok(())
    }
}

impl MixerState {
    fn receive(&mut self, event: WorkerEvent) -> Result<Option<MixedOutputs>, Failure> {
        match event {
            WorkerEvent::Loaded => {
                if let (Some(worker), Some(request)) = (&mut self.worker, self.waiting.take()) {
                    worker.clear_deadline();
                    worker.send(&request_to_install(Asset::Photos)?)?;
                    worker.send(&request)?;
                }
                Ok(None)
            }
            WorkerEvent::Replied(reply) => Ok(reply.mixed),
            WorkerEvent::Stuck => Ok(None),
            WorkerEvent::Failed(failure) => Err(failure),
        }
    }
}
