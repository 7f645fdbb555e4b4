//! The schedule, on web workers.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::handle::Handle;
use super::line::{Failure, Signal};
use super::schedule::Schedule;
use crate::experiment::{Report, Work};

const MOST_WORKERS: usize = 16;

/// Workers that start when first needed, and then stay warm.
pub struct Pool(Rc<RefCell<Inner>>);

type Notify = Rc<dyn Fn(Result<Vec<Report>, Failure>)>;

struct Inner {
    schedule: Schedule<Handle>,
    notify: Notify,
}

impl Default for Pool {
    fn default() -> Self {
        let size = (gloo::utils::window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS);
        Self(Rc::new_cyclic(|this: &Weak<_>| {
            let this = this.clone();
            let spawn = move |index| {
                let this = this.clone();
                Handle::spawn(index, move |signal| {
                    if let Some(inner) = this.upgrade() {
                        Self(inner).receive(index, signal);
                    }
                })
            };
            RefCell::new(Inner { schedule: Schedule::new(size, spawn), notify: Rc::new(drop) })
        }))
    }
}

impl Pool {
    /// Drops any other work and trains this, calling `notify` with each batch of reports, or with the failure.
    pub fn start(&self, work: Work, notify: impl Fn(Result<Vec<Report>, Failure>) + 'static) {
        self.0.borrow_mut().notify = Rc::new(notify);
        let outcome = self.0.borrow_mut().schedule.start(work);
        self.report(outcome.map(|()| Vec::new()));
    }

    /// Drops all work. Nothing more is heard of it.
    pub fn cancel(&self) {
        self.0.borrow_mut().schedule.cancel();
    }

    fn receive(&self, index: usize, signal: Signal) {
        let outcome = self.0.borrow_mut().schedule.receive(index, signal);
        self.report(outcome);
    }

    fn report(&self, outcome: Result<Vec<Report>, Failure>) {
        let notify = self.0.borrow().notify.clone();
        if !outcome.as_ref().is_ok_and(Vec::is_empty) {
            notify(outcome);
        }
    }
}
