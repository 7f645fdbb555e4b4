//! Means and spreads over runs, the same to the last bit in whatever order the reports arrive.

use std::collections::BTreeMap;

use super::plan::{Plan, Unit};
use super::runner::{Report, Runner};
use crate::common::Metric;
use crate::experiment::method::Method;
use crate::experiment::models::Inside;

/// One metric over the runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// The mean; NaN once any run has diverged, or where the metric does not apply.
    pub mean: f64,
    /// The sample standard deviation; NaN for one run.
    pub sd: f64,
}

/// The runs of one cell and method that left the range of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// The earliest step at which one did.
    pub step: u32,
    /// How many did.
    pub runs: u32,
}

/// Everything known of a plan so far.
#[derive(Clone, Debug)]
pub struct Results {
    plan: Plan,
    metrics: Vec<Metric>,
    steps: Vec<u32>,
    series: Vec<Series>,
    marked_cell: usize,
    units: u64,
    finished_units: u64,
    /// How far each unit in training has got.
    under_way: Vec<(Unit, f64)>,
}

/// One cell and method. Runs are folded in strictly in order, and early ones wait their turn.
#[derive(Clone, Debug, Default)]
struct Series {
    /// Welford's running mean and sum of squared deviations, record by record.
    tallies: Vec<[f64; 2]>,
    runs: u32,
    whole_runs: u32,
    /// Values of the next run that are in the tallies.
    folded: usize,
    waiting: BTreeMap<u32, Vec<f32>>,
    insides: Vec<Inside>,
    divergence: Option<Divergence>,
}

impl Results {
    /// No results yet.
    pub fn new(plan: Plan) -> Self {
        let of_cell = |cell| vec![Series { runs: plan.cell(cell).runs, ..Series::default() }; plan.methods().len()];
        let series = (0..plan.cells()).flat_map(of_cell).collect();
        let (metrics, steps, units) = (plan.metrics(), plan.recorded_steps(0), plan.unit_count());
        Self {
            marked_cell: plan.marked_cell(),
            plan,
            metrics,
            steps,
            series,
            units,
            finished_units: 0,
            under_way: Vec::new(),
        }
    }

    /// Trains the whole plan on this thread.
    pub fn compute(plan: Plan) -> Self {
        let mut runner = Runner::new(plan.clone());
        runner.enqueue(plan.units());
        let mut results = Self::new(plan);
        runner.advance(|| false).into_iter().for_each(|report| results.add(report));
        results
    }

    /// Takes a report. An unfinished unit may start again from its first record, as after a worker's crash.
    pub fn add(&mut self, report: Report) {
        let (width, whole) = (self.metrics.len(), self.metrics.len() * self.steps.len());
        let Some(index) = self.index(report.unit.cell, report.unit.method) else { return };
        let series = &mut self.series[index];
        self.under_way.retain(|(unit, _)| *unit != report.unit);
        self.under_way.extend((!report.finished).then_some((report.unit, report.share)));
        self.finished_units += u64::from(report.finished);
        if let Some(step) = report.diverged_at {
            let earlier = series.divergence.unwrap_or(Divergence { step, runs: 0 });
            series.divergence = Some(Divergence { step: step.min(earlier.step), runs: earlier.runs + 1 });
        }
        let known = series.insides.len().saturating_sub(report.first_record);
        series.insides.extend(report.insides.into_iter().skip(known));
        let values = series.waiting.entry(report.unit.run).or_default();
        values.extend(report.values.iter().skip(values.len() - report.first_record * width));
        series.fold(whole);
    }

    /// The plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The steps of the curves' records.
    pub fn steps(&self) -> &[u32] {
        &self.steps
    }

    /// The last record at or before a step; the very last without one.
    pub fn record_at(&self, step: Option<u32>) -> usize {
        self.steps.partition_point(|&recorded| recorded <= step.unwrap_or(u32::MAX)).saturating_sub(1)
    }

    /// Whether every unit is finished.
    pub fn is_complete(&self) -> bool {
        self.finished_units == self.units
    }

    /// Whether there is anything to draw.
    pub fn has_begun(&self) -> bool {
        self.series.iter().any(|series| !series.tallies.is_empty())
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        (self.finished_units as f64 + self.under_way.iter().map(|(_, share)| share).sum::<f64>()) / self.units as f64
    }

    /// A metric over the whole runs, or in the first if it has reached this record.
    pub fn summary(&self, cell: usize, method: Method, record: usize, metric: Metric) -> Option<Summary> {
        let series = &self.series[self.index(cell, method)?];
        let position = record * self.metrics.len() + self.metrics.iter().position(|&known| known == metric)?;
        let [mean, squares] = *series.tallies.get(position)?;
        Some(Summary { mean, sd: (squares / f64::from(series.whole_runs.saturating_sub(1))).sqrt() })
    }

    /// A metric's mean, where it is a number.
    pub fn mean(&self, cell: usize, method: Method, record: usize, metric: Metric) -> Option<f64> {
        self.summary(cell, method, record, metric).map(|summary| summary.mean).filter(|mean| mean.is_finite())
    }

    /// A metric's mean over all cells, where each has a number.
    pub fn grand_mean(&self, method: Method, record: usize, metric: Metric) -> Option<f64> {
        let sum: Option<f64> = (0..self.plan.cells()).map(|cell| self.mean(cell, method, record, metric)).sum();
        Some(sum? / self.plan.cells() as f64)
    }

    /// Whether all of a cell's runs with this method are in.
    pub fn is_settled(&self, cell: usize, method: Method) -> bool {
        self.index(cell, method).is_some_and(|index| self.series[index].whole_runs == self.series[index].runs)
    }

    /// How many of a cell's runs with this method are whole. A summary is of these, or of the first so far.
    pub fn whole_runs(&self, cell: usize, method: Method) -> u32 {
        self.index(cell, method).map_or(0, |index| self.series[index].whole_runs)
    }

    /// How many units there are.
    pub fn units(&self) -> u64 {
        self.units
    }

    /// How many units are finished.
    pub fn finished_units(&self) -> u64 {
        self.finished_units
    }

    /// The inside of the marked cell's first run, record by record.
    pub fn insides(&self, method: Method) -> &[Inside] {
        self.index(self.marked_cell, method).map_or(&[], |index| &self.series[index].insides)
    }

    /// Whether and when a cell's runs diverged.
    pub fn divergence(&self, cell: usize, method: Method) -> Option<Divergence> {
        self.series[self.index(cell, method)?].divergence
    }

    fn index(&self, cell: usize, method: Method) -> Option<usize> {
        let methods = self.plan.methods();
        Some(cell * methods.len() + methods.iter().position(|&known| known == method)?)
    }
}

impl Series {
    fn fold(&mut self, whole: usize) {
        // Only the first run shows as it goes, so that every step of a curve is a mean over the same runs.
        while let Some(values) =
            self.waiting.get(&self.whole_runs).filter(|run| self.whole_runs == 0 || run.len() == whole)
        {
            self.tallies.resize(self.tallies.len().max(values.len()), [0.0; 2]);
            for ([mean, squares], &value) in self.tallies.iter_mut().zip(values).skip(self.folded) {
                let deviation = f64::from(value) - *mean;
                *mean += deviation / f64::from(self.whole_runs + 1);
                *squares += deviation * (f64::from(value) - *mean);
            }
            self.folded = values.len();
            if self.folded < whole {
                return;
            }
            self.waiting.remove(&self.whole_runs);
            (self.whole_runs, self.folded) = (self.whole_runs + 1, 0);
        }
        if self.waiting.is_empty() {
            // An emptied map keeps its node, which thousands of cells would add up.
            self.waiting = BTreeMap::new();
        }
    }
}
