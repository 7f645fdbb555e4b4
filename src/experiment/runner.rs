//! Trains a plan's units one after another, in slices that can be interrupted.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::params::Key;
use super::plan::{Plan, Unit};
use crate::engine::{Batches, Diverged, Interior, Observer, Problem, RunSeed, TestSet, Trainer};

/// Test draws are kept for other cells while they hold fewer numbers than this.
const TEST_CACHE_NUMBERS: usize = 4_000_000;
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
    /// Each record's interior, for the first run of curves.
    pub interiors: Vec<Interior>,
    /// The share of the unit's work that this report covers.
    pub share: f64,
    /// The first step whose outputs were not finite.
    pub diverged_at: Option<u32>,
    /// Whether this is the unit's last report.
    pub finished: bool,
}

/// A queue of units from one plan.
pub struct Runner {
    plan: Plan,
    queue: VecDeque<Unit>,
    active: Option<Active>,
    /// The last cell and run's problem, which its other methods share.
    problem: Option<((usize, u32), Rc<Problem>)>,
    test_sets: HashMap<([usize; 3], RunSeed), Rc<TestSet>>,
}

struct Active {
    unit: Unit,
    trainer: Trainer,
    observer: Observer,
    recorded_steps: Vec<u32>,
    records: usize,
    steps_per_look: u32,
}

impl Runner {
    /// A runner with nothing to do yet.
    pub fn new(plan: Plan) -> Self {
        Self { plan, queue: VecDeque::new(), active: None, problem: None, test_sets: HashMap::new() }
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
        let (setup, seed) = (settings.setup(), settings.seed(unit.run));
        // Taken out first, so that the last problem is freed before the next is built.
        let known = self.problem.take().filter(|(of, _)| *of == (unit.cell, unit.run));
        let problem = known.map_or_else(|| Rc::new(Problem::sample(&setup, seed)), |(_, problem)| problem);
        self.problem = Some(((unit.cell, unit.run), problem.clone()));

        let (n, patches) = (setup.data.n, setup.data.distinct_patches());
        let work = (2 * setup.network.m * patches)
            .saturating_mul(patches)
            .saturating_add((n << setup.data.patches).saturating_mul(40));
        let objective = unit.method.objective(settings.whole(Key::Cut) as usize);
        let batches = Batches::new(n, settings.whole(Key::Batch) as usize, seed);
        Active {
            unit,
            trainer: Trainer::new(problem, setup.network, objective, settings.optimiser(unit.method), batches),
            observer: Observer::new(self.test_set(TestSet::shape(&setup), seed), setup),
            recorded_steps: self.plan.recorded_steps(unit.cell),
            records: 0,
            steps_per_look: (WORK_PER_LOOK / work).max(1) as u32,
        }
    }

    fn test_set(&mut self, shape: [usize; 3], seed: RunSeed) -> Rc<TestSet> {
        if !self.test_sets.contains_key(&(shape, seed)) {
            let held: usize = self.test_sets.keys().map(|(shape, _)| shape.iter().product::<usize>()).sum();
            if held + shape.iter().product::<usize>() > TEST_CACHE_NUMBERS {
                self.test_sets.clear();
            }
        }
        self.test_sets.entry((shape, seed)).or_insert_with(|| Rc::new(TestSet::sample(shape, seed))).clone()
    }
}

impl Active {
    fn advance(&mut self, plan: &Plan, time_is_up: &mut impl FnMut() -> bool) -> Report {
        let (unit, first_record, share_before) = (self.unit, self.records, self.share_done());
        let (values, interiors) = (Vec::new(), Vec::new());
        let mut report =
            Report { unit, first_record, values, interiors, share: 0.0, diverged_at: None, finished: false };
        if self.train(&mut report, plan.sweep().is_none() && unit.run == 0, time_is_up).is_err() {
            report.diverged_at = Some(self.trainer.steps_taken());
            self.records = self.recorded_steps.len();
            report.values.resize((self.records - first_record) * plan.metrics().len(), f32::NAN);
        }
        report.finished = self.records == self.recorded_steps.len();
        report.share = self.share_done() - share_before;
        report
    }

    fn train(
        &mut self,
        report: &mut Report,
        looks_inside: bool,
        time_is_up: &mut impl FnMut() -> bool,
    ) -> Result<(), Diverged> {
        while let Some(&next) = self.recorded_steps.get(self.records) {
            let remaining = next - self.trainer.steps_taken();
            (0..remaining.min(self.steps_per_look)).try_for_each(|_| self.trainer.step())?;
            if remaining <= self.steps_per_look {
                report.values.extend(self.observer.measure(&mut self.trainer)?);
                if looks_inside {
                    report.interiors.push(self.observer.interior(&mut self.trainer)?);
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
            Some(&last) => f64::from(self.trainer.steps_taken()) / f64::from(last + 1),
            None => 1.0,
        }
    }
}
