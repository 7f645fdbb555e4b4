//! Trains a plan's tasks one after another, in slices of time, so that a worker can report and be cancelled between them.
//!
//! A *record* is the value of every metric at one of the plan's recorded steps.
//!
//! A *task* is one network: one method and one seed, in one *cell* of the sweep's grid of settings. In the *marked
//! cell*, the one nearest the settings in the controls, the first run also takes *snapshots* for the figures.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::plan::{Plan, Task};
use crate::common::{Diverged, Probes};
use crate::experiment::models::{Snapshot, Training, TrainingCache};

/// Reading the clock costs more than a small network's step, so it is read only after about this many multiplications.
/// More would make a slice overrun its time.
const MULTIPLICATIONS_PER_CLOCK_CHECK: usize = 4_000_000;

/// What one task has produced since its last report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The task.
    pub task: Task,
    /// The index of the first record here.
    pub first_record: usize,
    /// Each record's metrics in turn; NaN from a divergence on.
    pub values: Vec<f32>,
    /// A snapshot for each record, if this is the first run of the plan's marked cell.
    pub snapshots: Vec<Snapshot>,
    /// The fraction of the task that is done.
    pub progress: f64,
    /// The first step whose outputs were not finite.
    pub diverged_at: Option<u32>,
    /// Whether this is the task's last report.
    pub finished: bool,
}

/// Trains a queue of tasks from one plan.
pub struct Runner {
    plan: Plan,
    /// Finding it searches the axes, which is too much to repeat for every task.
    marked_cell: usize,
    queue: VecDeque<Task>,
    /// The task that the last slice ended in the middle of.
    paused: Option<StartedTask>,
    cache: TrainingCache,
}

/// A task with its network.
struct StartedTask {
    task: Task,
    training: Box<dyn Training>,
    steps_taken: u32,
    recorded_steps: Vec<u32>,
    records_made: usize,
    steps_per_clock_check: u32,
    takes_snapshots: bool,
    is_for_curves: bool,
}

impl Runner {
    /// A runner with nothing to do yet.
    pub fn new(plan: Plan) -> Self {
        let marked_cell = plan.marked_cell();
        Self { plan, marked_cell, queue: VecDeque::new(), paused: None, cache: TrainingCache::default() }
    }

    /// Adds tasks to the queue.
    pub fn enqueue(&mut self, tasks: impl IntoIterator<Item = Task>) {
        self.queue.extend(tasks);
    }

    /// Whether all its tasks are finished.
    pub fn is_idle(&self) -> bool {
        self.paused.is_none() && self.queue.is_empty()
    }

    /// Trains until it is idle or `time_is_up`, and gives a report for each task that it worked on.
    ///
    /// It makes progress even if time is up from the start. Where it pauses changes no number.
    pub fn advance(&mut self, mut time_is_up: impl FnMut() -> bool) -> Vec<Report> {
        let mut reports = Vec::new();
        while let Some(mut started) = self.resume_or_start() {
            let report = started.advance(&self.plan, &mut time_is_up);
            let is_finished = report.finished;
            reports.push(report);
            if !is_finished {
                self.paused = Some(started);
                break;
            }
            if time_is_up() {
                break;
            }
        }
        reports
    }

    /// The paused task, or else the next in the queue at its initial weights.
    fn resume_or_start(&mut self) -> Option<StartedTask> {
        if self.paused.is_some() {
            return self.paused.take();
        }
        let task = self.queue.pop_front()?;
        let settings = self.plan.cell(task.cell);
        let recipe = settings.recipe(task.method, task.run);
        let step_cost = settings.model.trainable().step_cost(recipe.objective);
        Some(StartedTask {
            task,
            training: settings.model.start(recipe, &mut self.cache),
            steps_taken: 0,
            recorded_steps: self.plan.recorded_steps(task.cell),
            records_made: 0,
            steps_per_clock_check: (MULTIPLICATIONS_PER_CLOCK_CHECK / step_cost).max(1) as u32,
            takes_snapshots: task.cell == self.marked_cell && task.run == 0,
            is_for_curves: self.plan.sweep().is_none(),
        })
    }
}

impl StartedTask {
    /// Trains for one slice. A divergence finishes the task, with NaN in every record that is left.
    fn advance(&mut self, plan: &Plan, time_is_up: &mut impl FnMut() -> bool) -> Report {
        let first_record = self.records_made;
        let mut values = Vec::new();
        let mut diverged_at = None;
        if self.train(&mut values, time_is_up).is_err() {
            diverged_at = Some(self.first_diverged_step());
            self.records_made = self.recorded_steps.len();
            values.resize((self.records_made - first_record) * plan.metrics().len(), f32::NAN);
        }
        Report {
            task: self.task,
            first_record,
            values,
            snapshots: self.training.drain_snapshots(),
            progress: self.progress(),
            diverged_at,
            finished: self.records_made == self.recorded_steps.len(),
        }
    }

    /// Takes steps, and appends each record to `values`, until the last record is made or time is up.
    fn train(&mut self, values: &mut Vec<f32>, time_is_up: &mut impl FnMut() -> bool) -> Result<(), Diverged> {
        while let Some(&next_recorded_step) = self.recorded_steps.get(self.records_made) {
            let steps = (next_recorded_step - self.steps_taken).min(self.steps_per_clock_check);
            for _ in 0..steps {
                self.training.step()?;
                self.steps_taken += 1;
            }
            if self.steps_taken == next_recorded_step {
                let is_last_record = self.records_made + 1 == self.recorded_steps.len();
                let for_lemmas = self.is_for_curves || self.takes_snapshots;
                let probes = Probes { for_lemmas, for_claims: is_last_record };
                values.extend(self.training.measure(probes)?);
                if self.takes_snapshots {
                    self.training.take_snapshot()?;
                }
                self.records_made += 1;
            }
            if time_is_up() {
                break;
            }
        }
        Ok(())
    }

    /// The step to blame once training has failed. If the present weights were measured, they were still finite, so it
    /// is the update from them that diverged.
    fn first_diverged_step(&self) -> u32 {
        let last_measured_step = self.recorded_steps[..self.records_made].last();
        if last_measured_step == Some(&self.steps_taken) { self.steps_taken + 1 } else { self.steps_taken }
    }

    /// The fraction that is done. The last measurement counts as a step, so only a finished task reaches 1.
    fn progress(&self) -> f64 {
        let steps_left_to_record = &self.recorded_steps[self.records_made..];
        match steps_left_to_record.last() {
            Some(&last_step) => f64::from(self.steps_taken) / f64::from(last_step + 1),
            None => 1.0,
        }
    }
}
