//! Trains a plan's units one after another, in slices that can be interrupted.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::plan::{Plan, Unit};
use crate::common::Diverged;
use crate::experiment::models::{Shared, Snapshot, Training};

/// Multiplications between two looks at the clock, roughly.
const WORK_PER_LOOK: usize = 4_000_000;

/// What one unit has produced since its last report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The unit.
    pub unit: Unit,
    /// The index of the first record here.
    pub first_record: usize,
    /// Each record's metrics in turn; NaN from a divergence on.
    pub values: Vec<f32>,
    /// Each record's inside, for the first run of the plan's marked cell.
    pub insides: Vec<Snapshot>,
    /// The share of the unit's work that is done.
    pub share: f64,
    /// The first step whose outputs were not finite.
    pub diverged_at: Option<u32>,
    /// Whether this is the unit's last report.
    pub finished: bool,
}

/// A queue of units from one plan.
pub struct Runner {
    plan: Plan,
    /// Finding it searches the axes, which is too much to repeat for every unit.
    marked_cell: usize,
    queue: VecDeque<Unit>,
    active: Option<Active>,
    shared: Shared,
}

struct Active {
    unit: Unit,
    training: Box<dyn Training>,
    steps_taken: u32,
    recorded_steps: Vec<u32>,
    records: usize,
    steps_per_look: u32,
    looks_inside: bool,
}

impl Runner {
    /// A runner with nothing to do yet.
    pub fn new(plan: Plan) -> Self {
        Self { marked_cell: plan.marked_cell(), plan, queue: VecDeque::new(), active: None, shared: Shared::default() }
    }

    /// Adds units to the queue.
    pub fn enqueue(&mut self, units: impl IntoIterator<Item = Unit>) {
        self.queue.extend(units);
    }

    /// Whether all its units are finished.
    pub fn is_idle(&self) -> bool {
        self.active.is_none() && self.queue.is_empty()
    }

    /// Works until it is idle or `time_is_up`, and always does something. Where it pauses changes no number.
    pub fn advance(&mut self, mut time_is_up: impl FnMut() -> bool) -> Vec<Report> {
        let mut reports = Vec::new();
        while let Some(mut active) = self.active.take().or_else(|| self.queue.pop_front().map(|unit| self.start(unit)))
        {
            let report = active.advance(&self.plan, &mut time_is_up);
            self.active = (!report.finished).then_some(active);
            reports.push(report);
            if self.active.is_some() || time_is_up() {
                break;
            }
        }
        reports
    }

    fn start(&mut self, unit: Unit) -> Active {
        let settings = self.plan.cell(unit.cell);
        Active {
            unit,
            training: settings.model.start(settings.recipe(unit.method, unit.run), &mut self.shared),
            steps_taken: 0,
            recorded_steps: self.plan.recorded_steps(unit.cell),
            records: 0,
            steps_per_look: (WORK_PER_LOOK / settings.model.trainable().step_cost(unit.method.objective())).max(1)
                as u32,
            looks_inside: (unit.cell, unit.run) == (self.marked_cell, 0),
        }
    }
}

impl Active {
    fn advance(&mut self, plan: &Plan, time_is_up: &mut impl FnMut() -> bool) -> Report {
        let (unit, first_record, values, insides) = (self.unit, self.records, Vec::new(), Vec::new());
        let mut report = Report { unit, first_record, values, insides, share: 0.0, diverged_at: None, finished: false };
        if self.train(&mut report, time_is_up).is_err() {
            // A step that has been measured was still sound.
            let is_measured = self.recorded_steps[..self.records].last() == Some(&self.steps_taken);
            report.diverged_at = Some(self.steps_taken + u32::from(is_measured));
            self.records = self.recorded_steps.len();
            report.values.resize((self.records - first_record) * plan.metrics().len(), f32::NAN);
        }
        report.insides = self.training.drain_snapshots();
        report.finished = self.records == self.recorded_steps.len();
        report.share = self.share_done();
        report
    }

    fn train(&mut self, report: &mut Report, time_is_up: &mut impl FnMut() -> bool) -> Result<(), Diverged> {
        while let Some(&next) = self.recorded_steps.get(self.records) {
            let remaining = next - self.steps_taken;
            for _ in 0..remaining.min(self.steps_per_look) {
                self.training.step()?;
                self.steps_taken += 1;
            }
            if remaining <= self.steps_per_look {
                report.values.extend(self.training.measure(self.records + 1 == self.recorded_steps.len())?);
                if self.looks_inside {
                    self.training.take_snapshot()?;
                }
                self.records += 1;
            }
            if time_is_up() {
                break;
            }
        }
        Ok(())
    }

    fn share_done(&self) -> f64 {
        match self.recorded_steps[self.records..].last() {
            Some(&last) => f64::from(self.steps_taken) / f64::from(last + 1),
            None => 1.0,
        }
    }
}
