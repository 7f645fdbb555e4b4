//! The worker that runs trained networks on mixed photographs. It is not one of the pool's, so that it answers at once
//! while those train, and outlives their cancelling.

use std::cell::RefCell;
use std::rc::Rc;

use super::channel::{Failure, WorkerChannel, WorkerEvent};
use super::handle::WorkerHandle;
use super::messages::{Reply, Request};
use super::pool::MAX_WORKERS;
use super::schedule::request_to_install;
use crate::experiment::Asset;
use crate::photos::{MixRequest, MixedOutputs};

/// It takes one request at a time, and starts its worker for the first.
pub struct Mixer {
    worker: Rc<RefCell<Option<WorkerHandle>>>,
    notify: Rc<dyn Fn(Result<MixedOutputs, Failure>)>,
}

impl Mixer {
    /// `notify` gets each answer. After a failure, the next request starts a new worker.
    pub fn new(notify: impl Fn(Result<MixedOutputs, Failure>) + 'static) -> Self {
        Self { worker: Rc::default(), notify: Rc::new(notify) }
    }

    /// The last request must have been answered.
    pub fn ask(&self, request: Box<MixRequest>) {
        if let Err(failure) = self.send(Request::Mix(request)) {
            (self.notify)(Err(failure));
        }
    }

    fn send(&self, request: Request) -> Result<(), Failure> {
        let mut slot = self.worker.borrow_mut();
        let worker = match &mut *slot {
            Some(worker) => worker,
            None => slot.insert(self.spawn()?),
        };
        worker.send(&request)
    }

    fn spawn(&self) -> Result<WorkerHandle, Failure> {
        // The worker owns its listener, so the way back is a weak reference.
        let own_worker = Rc::downgrade(&self.worker);
        let notify = self.notify.clone();
        let worker = WorkerHandle::spawn(MAX_WORKERS, move |event| {
            let Some(worker) = own_worker.upgrade() else { return };
            match event {
                WorkerEvent::Loaded => {
                    if let Some(worker) = &mut *worker.borrow_mut() {
                        worker.clear_deadline();
                    }
                }
                WorkerEvent::Replied(Reply { mixed: Some(outputs), .. }) => notify(Ok(outputs)),
                WorkerEvent::Replied(_) | WorkerEvent::Stuck => {}
                WorkerEvent::Failed(failure) => {
                    worker.take();
                    notify(Err(failure));
                }
            }
        })?;
        worker.send(&request_to_install(Asset::Photos)?)?;
        Ok(worker)
    }
}
