//! Deals one plan's tasks out to workers, and replaces workers that fail.
//!
//! The training of one plan is a *job*. Its tasks are dealt in batches that shrink as it nears its end, so that few
//! messages are needed and yet all workers finish together. Each worker has a *slot*, which remembers its unfinished
//! tasks. If the worker crashes, a new one in that slot trains them again; a second failure there ends the job.
//!
//! A *plan* is an experiment whose settings have been checked. A *task* is one network to train. An *asset* is a file
//! that training needs, such as the photographs.

use super::channel::{Failure, WorkerChannel, WorkerEvent};
use super::messages::Request;
use crate::experiment::{Asset, Plan, Report, Task, Work};
use crate::photos::Collection;

/// Large networks use fewer workers, so that together they stay within this many megabytes.
const SHARED_MEGABYTES: f64 = 1500.0;
/// Wasm memory never shrinks, so between jobs only as many workers are kept as have together needed no more than this.
const KEPT_MEGABYTES: f64 = 112.0;
/// A batch of the quickest tasks must outlast a worker's slice of time, or the worker would wait for the page. Larger
/// ones would fill a heatmap less evenly.
const MAX_TASKS_PER_BATCH: u64 = 240;
/// A worker's even part of the tasks that are left is dealt in this many batches. More balance the load better.
const BATCHES_PER_WORKER: u64 = 8;
/// While more tasks than this are left for each worker, it holds a spare batch, and so never waits for a busy page.
const PLENTY_OF_TASKS: u64 = 4;

/// The workers, and the job that they are on.
pub struct Schedule<C> {
    slots: Vec<WorkerSlot<C>>,
    spawn: Box<dyn Fn(usize) -> Result<C, Failure>>,
    /// It changes with every cancel, so that late replies about an earlier job can be told apart.
    job_id: u32,
    job: Option<ScheduledJob>,
}

/// The place of one worker, which outlives that worker.
struct WorkerSlot<C> {
    /// `None` until it is first needed, and after it has been terminated.
    worker: Option<LiveWorker<C>>,
    assignment: Assignment,
}

struct LiveWorker<C> {
    channel: C,
    /// The assets that it has been sent.
    assets: Vec<Asset>,
    /// The most memory that a job has needed of it.
    peak_megabytes: f64,
}

/// One slot's part of the present job.
#[derive(Default)]
struct Assignment {
    /// Whether its worker has been sent the plan.
    has_plan: bool,
    /// Its unfinished tasks.
    tasks: Vec<Task>,
    /// How many of those, at the end of the list, have yet to be sent to its worker.
    unsent: usize,
    /// Whether a worker has already failed at it.
    has_failed: bool,
}

struct ScheduledJob {
    plan: Plan,
    undealt_tasks: Box<dyn Iterator<Item = Task>>,
    undealt_count: u64,
    /// The memory that one worker needs for it.
    megabytes: f64,
}

impl<C: WorkerChannel> Schedule<C> {
    /// `spawn` starts the worker with an index below `workers`, whose events must reach [`Self::receive`].
    pub fn new(workers: usize, spawn: impl Fn(usize) -> Result<C, Failure> + 'static) -> Self {
        let slots = (0..workers).map(|_| WorkerSlot { worker: None, assignment: Assignment::default() }).collect();
        Self { slots, spawn: Box::new(spawn), job_id: 0, job: None }
    }

    /// Drops any other work, and begins this.
    pub fn start(&mut self, Work { plan, tasks, count }: Work) -> Result<(), Failure> {
        self.cancel();
        let megabytes = plan.megabytes();
        self.job = Some(ScheduledJob { plan, undealt_tasks: tasks, undealt_count: count, megabytes });
        let outcome = self.deal();
        if outcome.is_err() {
            self.cancel();
        }
        outcome
    }

    /// Ends the present job. Workers that hold too much memory are terminated, and busy ones are told to stop.
    pub fn cancel(&mut self) {
        if self.job.is_none() {
            return;
        }
        self.job = None;
        self.job_id += 1;
        let mut megabytes_left = KEPT_MEGABYTES;
        for slot in &mut self.slots {
            let assignment = std::mem::take(&mut slot.assignment);
            let Some(worker) = &mut slot.worker else { continue };
            if worker.peak_megabytes > megabytes_left {
                slot.worker = None;
                continue;
            }
            megabytes_left -= worker.peak_megabytes;
            let is_busy = assignment.has_plan && !assignment.tasks.is_empty();
            if is_busy {
                // If this cannot be sent, the worker misses its deadline and is replaced.
                worker.channel.send(&Request::Begin { job: self.job_id, plan: None }).ok();
                worker.channel.await_cancel();
            }
        }
    }

    /// Takes a worker's event, deals out more work, and gives any reports of the present job. A failure ends that job.
    pub fn receive(&mut self, index: usize, event: WorkerEvent) -> Result<Vec<Report>, Failure> {
        let outcome = self.on_event(index, event).and_then(|reports| {
            self.deal()?;
            Ok(reports)
        });
        let is_finished = self.slots.iter().all(|slot| slot.assignment.tasks.is_empty());
        if outcome.is_err() || is_finished {
            self.cancel();
        }
        outcome
    }

    fn on_event(&mut self, index: usize, event: WorkerEvent) -> Result<Vec<Report>, Failure> {
        let slot = &mut self.slots[index];
        let Some(worker) = &mut slot.worker else { return Ok(Vec::new()) };
        match event {
            WorkerEvent::Loaded => worker.channel.clear_deadline(),
            WorkerEvent::Replied(reply) if reply.job == self.job_id => {
                worker.channel.clear_deadline();
                for report in reply.reports.iter().filter(|report| report.finished) {
                    slot.assignment.tasks.retain(|task| *task != report.task);
                }
                return Ok(reply.reports);
            }
            // A late reply about a cancelled job.
            WorkerEvent::Replied(_) => {}
            WorkerEvent::Stuck => slot.terminate_worker(),
            WorkerEvent::Failed(failure) => {
                slot.terminate_worker();
                if self.job.is_some() {
                    if slot.assignment.has_failed {
                        return Err(failure);
                    }
                    slot.assignment.has_failed = true;
                }
            }
        }
        Ok(Vec::new())
    }

    /// Gives more tasks to each slot that runs low, and sends them on, starting its worker first if need be.
    fn deal(&mut self) -> Result<(), Failure> {
        let Some(job) = &mut self.job else { return Ok(()) };
        let workers_that_fit = (SHARED_MEGABYTES / job.megabytes) as usize;
        let workers = workers_that_fit.clamp(1, self.slots.len());
        for (index, slot) in self.slots[..workers].iter_mut().enumerate() {
            job.top_up(&mut slot.assignment, workers as u64);
            if slot.assignment.unsent == 0 {
                continue;
            }
            let worker = match &mut slot.worker {
                Some(worker) => worker,
                None => slot.worker.insert(LiveWorker::new((self.spawn)(index)?)),
            };
            worker.send_tasks(&mut slot.assignment, job, self.job_id)?;
        }
        Ok(())
    }
}

impl<C> WorkerSlot<C> {
    /// Ends the worker, and keeps its unfinished tasks for the next.
    fn terminate_worker(&mut self) {
        self.worker = None;
        self.assignment.has_plan = false;
        self.assignment.unsent = self.assignment.tasks.len();
    }
}

impl<C: WorkerChannel> LiveWorker<C> {
    fn new(channel: C) -> Self {
        Self { channel, assets: Vec::new(), peak_megabytes: 0.0 }
    }

    /// Sends an assignment's unsent tasks, after any assets and plan that the worker lacks.
    fn send_tasks(&mut self, assignment: &mut Assignment, job: &ScheduledJob, job_id: u32) -> Result<(), Failure> {
        for &asset in job.plan.values().data.spec().assets {
            if !self.assets.contains(&asset) {
                self.channel.send(&request_to_install(asset)?)?;
                self.assets.push(asset);
            }
        }
        if !assignment.has_plan {
            assignment.has_plan = true;
            self.peak_megabytes = self.peak_megabytes.max(job.megabytes);
            self.channel.send(&Request::Begin { job: job_id, plan: Some(Box::new(job.plan.clone())) })?;
        }
        let first_unsent = assignment.tasks.len() - assignment.unsent;
        assignment.unsent = 0;
        self.channel.send(&Request::Train(assignment.tasks[first_unsent..].to_vec()))
    }
}

/// The request that carries an asset, which the page must have fetched before it starts the job.
pub(super) fn request_to_install(asset: Asset) -> Result<Request, Failure> {
    match asset {
        Asset::Photos => {
            let collection = Collection::get().ok_or(Failure::Garbled)?;
            Ok(Request::Photos(collection.bytes().into()))
        }
    }
}

impl ScheduledJob {
    /// Adds a batch of tasks to an assignment that is running low.
    fn top_up(&mut self, assignment: &mut Assignment, workers: u64) {
        let batch_size = self.batch_size(workers);
        let has_plenty = self.undealt_count > PLENTY_OF_TASKS * workers;
        let spare_tasks = if has_plenty { batch_size } else { 0 };
        if assignment.tasks.len() > spare_tasks {
            return;
        }
        for task in self.undealt_tasks.by_ref().take(batch_size) {
            assignment.tasks.push(task);
            assignment.unsent += 1;
            self.undealt_count -= 1;
        }
    }

    /// A batch holds all the methods of a run where it can, since one worker then draws their data once.
    fn batch_size(&self, workers: u64) -> usize {
        let size = (self.undealt_count / (BATCHES_PER_WORKER * workers)).clamp(1, MAX_TASKS_PER_BATCH) as usize;
        let methods = self.plan.methods().len();
        if size < methods { size } else { size - size % methods }
    }
}

#[cfg(test)]
mod tests;
