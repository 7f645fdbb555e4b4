//! The page's pool of web workers. It connects the [`Schedule`] to real workers, and passes their reports on.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::channel::{Failure, WorkerEvent};
use super::handle::WorkerHandle;
use super::schedule::Schedule;
use crate::experiment::{Report, Work};

/// There is a worker for each core up to this many, since each holds its own copy of the program and its data.
pub(super) const MAX_WORKERS: usize = 16;

/// Workers that start when first needed, and then stay for the next plan.
pub struct Pool {
    state: Rc<RefCell<PoolState>>,
}

/// A batch of reports, or the failure that ended the work.
type TrainingNews = Result<Vec<Report>, Failure>;

struct PoolState {
    schedule: Schedule<WorkerHandle>,
    /// Who asked for the present work.
    notify: Rc<dyn Fn(TrainingNews)>,
}

impl Default for Pool {
    fn default() -> Self {
        let cores = gloo::utils::window().navigator().hardware_concurrency() as usize;
        let state = Rc::new_cyclic(|state: &Weak<_>| {
            let state = state.clone();
            let schedule = Schedule::new(cores.clamp(1, MAX_WORKERS), move |index| spawn(index, state.clone()));
            RefCell::new(PoolState { schedule, notify: Rc::new(|_| {}) })
        });
        Self { state }
    }
}

/// Starts a worker whose events go to the pool. The pool owns the worker, so the way back is a weak reference.
fn spawn(index: usize, state: Weak<RefCell<PoolState>>) -> Result<WorkerHandle, Failure> {
    WorkerHandle::spawn(index, move |event| {
        if let Some(state) = state.upgrade() {
            Pool { state }.receive(index, event);
        }
    })
}

impl Pool {
    /// Drops any other work and trains this, calling `notify` with each batch of reports, or with the failure.
    pub fn start(&self, work: Work, notify: impl Fn(Result<Vec<Report>, Failure>) + 'static) {
        self.state.borrow_mut().notify = Rc::new(notify);
        let started = self.state.borrow_mut().schedule.start(work);
        if let Err(failure) = started {
            self.notify(Err(failure));
        }
    }

    /// Drops all work. Nothing more is heard of it.
    pub fn cancel(&self) {
        self.state.borrow_mut().schedule.cancel();
    }

    fn receive(&self, index: usize, event: WorkerEvent) {
        let news = self.state.borrow_mut().schedule.receive(index, event);
        let is_empty = news.as_ref().is_ok_and(Vec::is_empty);
        if !is_empty {
            self.notify(news);
        }
    }

    fn notify(&self, news: TrainingNews) {
        // The callback may start or cancel work, so the state must not be borrowed while it runs.
        let notify = self.state.borrow().notify.clone();
        notify(news);
    }
}
