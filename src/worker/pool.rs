//! Deals one plan's units out to workers, and replaces workers that fail.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use thiserror::Error;

use super::handle::{Handle, Signal};
use super::messages::Request;
use crate::experiment::{Results, Unit};

const MOST_WORKERS: usize = 16;
/// Large runs use fewer workers, so that together they stay within this many megabytes.
const SHARED_MEGABYTES: f64 = 1500.0;
/// Wasm memory never shrinks, so workers that ran anything larger than this are replaced.
const KEPT_MEGABYTES: f64 = 64.0;
const MOST_UNITS_DEALT: u64 = 60;

/// Why work could not be finished.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Failure {
    /// A worker's files did not load.
    #[error("A training worker failed to load. Check the connection.")]
    Load,
    /// A worker came from another build.
    #[error("A training worker comes from another release of this page. Reload the page to get matching files.")]
    OtherBuild,
    /// A worker panicked or ran out of memory.
    #[error("A training worker crashed twice, perhaps for lack of memory ({0}).")]
    Crash(String),
    /// A message could not be sent or read.
    #[error("The page and a training worker could not understand each other.")]
    Garbled,
}

/// Workers that start when first needed, and then stay warm.
pub struct Pool(Rc<RefCell<State>>);

type Notify = Rc<dyn Fn(Result<(), Failure>)>;

struct State {
    this: Weak<RefCell<State>>,
    slots: Vec<Slot>,
    job_id: u32,
    job: Option<Job>,
}

#[derive(Default)]
struct Slot {
    handle: Option<Handle>,
    /// The job whose plan the worker has.
    briefed: Option<u32>,
    /// Its unfinished units, of which the last `unsent` have yet to reach it.
    units: Vec<Unit>,
    unsent: usize,
    has_failed: bool,
}

struct Job {
    results: Rc<RefCell<Results>>,
    units: Box<dyn Iterator<Item = Unit>>,
    undealt: u64,
    megabytes: f64,
    notify: Notify,
}

impl Default for Pool {
    fn default() -> Self {
        let size = (gloo::utils::window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS);
        let slots = (0..size).map(|_| Slot::default()).collect();
        Self(Rc::new_cyclic(|this| RefCell::new(State { this: this.clone(), slots, job_id: 0, job: None })))
    }
}

impl Pool {
    /// Drops any other work and fills these results, calling `notify` whenever they grow or the work fails.
    pub fn start(&self, results: Rc<RefCell<Results>>, notify: impl Fn(Result<(), Failure>) + 'static) {
        self.cancel();
        let plan = results.borrow().plan().clone();
        let (units, undealt, megabytes) = (Box::new(plan.units()), plan.unit_count(), plan.megabytes());
        self.0.borrow_mut().job = Some(Job { results, units, undealt, megabytes, notify: Rc::new(notify) });
        State::run(&self.0, |_| Ok(false));
    }

    /// Drops all work. Nothing more is added to its results.
    pub fn cancel(&self) {
        self.0.borrow_mut().end_job();
    }
}

impl State {
    /// Makes a change, which tells whether the results grew, and deals out more work.
    fn run(state: &RefCell<Self>, change: impl FnOnce(&mut Self) -> Result<bool, Failure>) {
        let mut this = state.borrow_mut();
        let outcome = change(&mut this).and_then(|grew| this.deal().map(|()| grew));
        let Some(job) = &this.job else { return };
        let notify = job.notify.clone();
        if outcome.is_err() || job.results.borrow().is_complete() {
            this.end_job();
        }
        drop(this);
        if outcome != Ok(false) {
            notify(outcome.map(drop));
        }
    }

    fn end_job(&mut self) {
        let Some(job) = self.job.take() else { return };
        self.job_id += 1;
        for slot in &mut self.slots {
            let Slot { handle, briefed, units, .. } = std::mem::take(slot);
            slot.handle = handle.filter(|_| job.megabytes <= KEPT_MEGABYTES);
            if let (Some(handle), Some(_), false) = (&mut slot.handle, briefed, units.is_empty()) {
                // A worker that this does not reach misses its deadline, and is replaced.
                handle.send(&Request::Begin { job: self.job_id, plan: None }).ok();
                handle.await_cancel();
            }
        }
    }

    fn receive(&mut self, index: usize, signal: Signal) -> Result<bool, Failure> {
        let slot = &mut self.slots[index];
        let Some(handle) = &mut slot.handle else { return Ok(false) };
        match signal {
            Signal::Loaded => {
                handle.is_loaded = true;
                handle.answered();
            }
            Signal::Replied(reply) if reply.job == self.job_id => {
                handle.answered();
                let Some(job) = self.job.as_ref().filter(|_| !reply.reports.is_empty()) else { return Ok(false) };
                for report in reply.reports {
                    slot.units.retain(|unit| !(report.finished && *unit == report.unit));
                    job.results.borrow_mut().add(report);
                }
                return Ok(true);
            }
            Signal::Replied(_) => {}
            Signal::Stuck => slot.retire(),
            Signal::Failed(failure) => {
                slot.retire();
                if self.job.is_some() && std::mem::replace(&mut slot.has_failed, true) {
                    return Err(failure);
                }
            }
        }
        Ok(false)
    }

    fn deal(&mut self) -> Result<(), Failure> {
        let Some(job) = &mut self.job else { return Ok(()) };
        let workers = ((SHARED_MEGABYTES / job.megabytes) as usize).clamp(1, self.slots.len());
        for (index, slot) in self.slots.iter_mut().enumerate().take(workers) {
            let share = job.next_share(workers);
            // While much is left, a worker holds a spare share, so that it never waits for a busy page.
            let spare = if job.undealt > 4 * workers as u64 { share } else { 0 };
            if slot.units.len() <= spare {
                let dealt = Vec::from_iter(job.units.by_ref().take(share));
                job.undealt -= dealt.len() as u64;
                slot.unsent += dealt.len();
                slot.units.extend(dealt);
            }
            if slot.unsent == 0 {
                continue;
            }
            match &slot.handle {
                Some(handle) if handle.is_loaded => {
                    if slot.briefed.replace(self.job_id) != Some(self.job_id) {
                        let plan = Some(Box::new(job.results.borrow().plan().clone()));
                        handle.send(&Request::Begin { job: self.job_id, plan })?;
                    }
                    handle.send(&Request::Train(
                        slot.units[slot.units.len() - std::mem::take(&mut slot.unsent)..].to_vec(),
                    ))?;
                }
                Some(_) => {}
                None => {
                    let this = self.this.clone();
                    let forward = move |signal| {
                        if let Some(state) = this.upgrade() {
                            Self::run(&state, |state| state.receive(index, signal));
                        }
                    };
                    slot.handle = Some(Handle::spawn(forward)?);
                }
            }
        }
        Ok(())
    }
}

impl Slot {
    /// Ends the worker, and keeps its unfinished units for the next.
    fn retire(&mut self) {
        (self.handle, self.briefed, self.unsent) = (None, None, self.units.len());
    }
}

impl Job {
    /// Shares shrink towards the end, so that workers finish together. They hold whole runs where they can,
    /// since a run's methods share their problem.
    fn next_share(&self, workers: usize) -> usize {
        let share = (self.undealt / (8 * workers as u64)).clamp(1, MOST_UNITS_DEALT) as usize;
        let methods = self.results.borrow().plan().settings().methods().len();
        if share < methods { share } else { share - share % methods }
    }
}
