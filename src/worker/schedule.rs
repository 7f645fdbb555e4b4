//! Deals one plan's units out to workers, and replaces workers that fail.

use super::line::{Failure, Line, Signal};
use super::messages::Request;
use crate::experiment::{Asset, Plan, Report, Task, Work};
use crate::photos::Collection;

/// Large runs use fewer workers, so that together they stay within this many megabytes.
const SHARED_MEGABYTES: f64 = 1500.0;
/// Wasm memory never shrinks, so only as many workers are kept as have together needed no more than this.
const KEPT_MEGABYTES: f64 = 112.0;
const MOST_UNITS_DEALT: u64 = 60;
/// A deal gives a worker this small a part of its fair share of what is left, so that all finish together.
const DEALS_PER_SHARE: u64 = 8;
/// While more units than this are left for each worker, it holds a spare deal, and never waits for a busy page.
const PLENTY: u64 = 4;

pub struct Schedule<L> {
    slots: Vec<Slot<L>>,
    spawn: Box<dyn Fn(usize) -> Result<L, Failure>>,
    job_id: u32,
    job: Option<Job>,
}

struct Slot<L> {
    line: Option<L>,
    is_loaded: bool,
    has_photos: bool,
    /// The most that a job has needed of its worker.
    megabytes: f64,
    work: Assignment,
}

/// What one slot has of the present job.
#[derive(Default)]
struct Assignment {
    /// Whether its worker has the plan.
    is_briefed: bool,
    /// Its unfinished units, of which the last `unsent` have yet to reach it.
    units: Vec<Task>,
    unsent: usize,
    has_failed: bool,
}

struct Job {
    plan: Plan,
    units: Box<dyn Iterator<Item = Task>>,
    undealt: u64,
    megabytes: f64,
}

impl<L: Line> Schedule<L> {
    /// `spawn` starts the worker with an index below `workers`, whose signals must reach [`Self::receive`].
    pub fn new(workers: usize, spawn: impl Fn(usize) -> Result<L, Failure> + 'static) -> Self {
        let slots = (0..workers)
            .map(|_| Slot {
                line: None,
                is_loaded: false,
                has_photos: false,
                megabytes: 0.0,
                work: Assignment::default(),
            })
            .collect();
        Self { slots, spawn: Box::new(spawn), job_id: 0, job: None }
    }

    /// Drops any other work, and begins this.
    pub fn start(&mut self, Work { plan, tasks: units, count }: Work) -> Result<(), Failure> {
        self.cancel();
        self.job = Some(Job { units, undealt: count, megabytes: plan.megabytes(), plan });
        self.deal().inspect_err(|_| self.cancel())
    }

    pub fn cancel(&mut self) {
        if self.job.take().is_none() {
            return;
        }
        self.job_id += 1;
        let mut room = KEPT_MEGABYTES;
        for slot in &mut self.slots {
            if slot.megabytes > room {
                slot.retire();
            }
            room -= slot.megabytes;
            let work = std::mem::take(&mut slot.work);
            if let Some(line) = slot.line.as_mut().filter(|_| work.is_briefed && !work.tasks.is_empty()) {
                // A worker that this does not reach misses its deadline, and is replaced.
                line.send(&Request::Begin { job: self.job_id, plan: None }).ok();
                line.await_cancel();
            }
        }
    }

    /// Takes a worker's signal, deals out more work, and gives any reports of the present job. A failure ends that.
    pub fn receive(&mut self, index: usize, signal: Signal) -> Result<Vec<Report>, Failure> {
        let outcome = self.hear(index, signal).and_then(|reports| self.deal().map(|()| reports));
        if outcome.is_err() || self.slots.iter().all(|slot| slot.work.tasks.is_empty()) {
            self.cancel();
        }
        outcome
    }

    fn hear(&mut self, index: usize, signal: Signal) -> Result<Vec<Report>, Failure> {
        let slot = &mut self.slots[index];
        let Some(line) = &mut slot.line else { return Ok(Vec::new()) };
        match signal {
            Signal::Loaded => {
                slot.is_loaded = true;
                line.answered();
            }
            Signal::Replied(reply) if reply.job == self.job_id => {
                line.answered();
                for report in reply.reports.iter().filter(|report| report.finished) {
                    slot.work.tasks.retain(|task| *task != report.task);
                }
                return Ok(reply.reports);
            }
            Signal::Replied(_) => {}
            Signal::Stuck => slot.retire(),
            Signal::Failed(failure) => {
                slot.retire();
                if self.job.is_some() && std::mem::replace(&mut slot.work.has_failed, true) {
                    return Err(failure);
                }
            }
        }
        Ok(Vec::new())
    }

    fn deal(&mut self) -> Result<(), Failure> {
        let Some(job) = &mut self.job else { return Ok(()) };
        let workers = ((SHARED_MEGABYTES / job.megabytes) as usize).clamp(1, self.slots.len());
        for (index, Slot { line, is_loaded, has_photos, megabytes, work }) in
            self.slots.iter_mut().enumerate().take(workers)
        {
            job.top_up(work, workers as u64);
            match line {
                _ if work.unsent == 0 => {}
                None => *line = Some((self.spawn)(index)?),
                Some(_) if !*is_loaded => {}
                Some(line) => {
                    if job.plan.values().needs(Asset::Photos) && !std::mem::replace(has_photos, true) {
                        line.send(&Request::Photos(Collection::get().ok_or(Failure::Garbled)?.bytes().into()))?;
                    }
                    if !std::mem::replace(&mut work.is_briefed, true) {
                        *megabytes = megabytes.max(job.megabytes);
                        line.send(&Request::Begin { job: self.job_id, plan: Some(Box::new(job.plan.clone())) })?;
                    }
                    let sent = work.tasks.len() - std::mem::take(&mut work.unsent);
                    line.send(&Request::Train(work.tasks[sent..].to_vec()))?;
                }
            }
        }
        Ok(())
    }
}

impl<L> Slot<L> {
    /// Ends the worker, and keeps its unfinished units for the next.
    fn retire(&mut self) {
        (self.line, self.is_loaded, self.has_photos, self.megabytes) = (None, false, false, 0.0);
        (self.work.is_briefed, self.work.unsent) = (false, self.work.tasks.len());
    }
}

impl Job {
    /// Deals whole runs where it can, since a run's methods share their problem.
    fn top_up(&mut self, work: &mut Assignment, workers: u64) {
        let share = (self.undealt / (DEALS_PER_SHARE * workers)).clamp(1, MOST_UNITS_DEALT) as usize;
        let methods = self.plan.methods().len();
        let share = if share < methods { share } else { share - share % methods };
        let spare = if self.undealt > PLENTY * workers { share } else { 0 };
        if work.tasks.len() <= spare {
            let dealt = Vec::from_iter(self.units.by_ref().take(share));
            self.undealt -= dealt.len() as u64;
            work.unsent += dealt.len();
            work.tasks.extend(dealt);
        }
    }
}

#[cfg(test)]
mod tests;
