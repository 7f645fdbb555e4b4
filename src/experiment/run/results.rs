//! Means and spreads over runs, the same to the last bit in whatever order the reports arrive.

use std::ops::Range;

use super::plan::{Plan, Unit};
use super::runner::{Report, Runner};
use super::series::{Divergence, Series, Shape, Summary};
use super::sweep::Sweep;
use crate::common::{Metric, ascending};
use crate::experiment::method::Method;
use crate::experiment::models::Snapshot;
use crate::experiment::params::Key;

/// Past this many numbers, only the runs' means and spreads are kept.
const MOST_KEPT_VALUES: u64 = 25_000_000;

/// Everything known of a plan so far.
#[derive(Clone, Debug)]
pub struct Results {
    plan: Plan,
    metrics: Vec<Metric>,
    steps: Vec<u32>,
    shape: Shape,
    series: Vec<Series>,
    /// For each method, each cell's series.
    indices: Vec<Vec<usize>>,
    marked_cell: usize,
    units: u64,
    finished_units: u64,
    has_diverged: bool,
    /// How far each unit in training has got.
    under_way: Vec<(Unit, f64)>,
}

/// What is left to train of a plan.
pub struct Work {
    /// The plan.
    pub plan: Plan,
    /// Coarse cells before fine ones, and within a run the slowest method first.
    pub units: Box<dyn Iterator<Item = Unit> + Send>,
    /// How many those are.
    pub count: u64,
}

impl Results {
    /// No results yet. Cells that differ only in what a method ignores share that method's runs.
    pub fn new(plan: Plan) -> Self {
        let (marked_cell, runs) = (plan.marked_cell(), plan.each_number(Key::Runs));
        let mut series = Vec::with_capacity(plan.cells() * plan.methods().len());
        let indices = Vec::from_iter(plan.methods().iter().map(|&method| {
            let mut indices = Vec::with_capacity(plan.cells());
            for (cell, first) in plan.representatives(method).into_iter().enumerate() {
                indices.push(if cell == first { series.len() } else { indices[first] });
                series.extend((cell == first).then(|| Series::new(cell, method, runs[cell] as u32)));
            }
            // Only the marked cell is looked into.
            series[indices[marked_cell]].cell = marked_cell;
            indices
        }));
        series.shrink_to_fit();
        let (metrics, steps) = (plan.metrics(), plan.recorded_steps(0));
        let units = series.iter().map(|series| u64::from(series.runs)).sum();
        let keeps_runs = units * (metrics.len() * steps.len()) as u64 <= MOST_KEPT_VALUES;
        let shape = Shape { metrics: metrics.len(), records: steps.len(), keeps_runs };
        let (finished_units, has_diverged, under_way) = Default::default();
        Self {
            plan,
            metrics,
            steps,
            shape,
            series,
            indices,
            marked_cell,
            units,
            finished_units,
            has_diverged,
            under_way,
        }
    }

    /// Trains the whole plan on this thread.
    pub fn compute(plan: Plan) -> Self {
        let mut results = Self::new(plan);
        results.finish();
        results
    }

    /// Trains what is left, on this thread.
    pub fn finish(&mut self) {
        let Work { plan, units, .. } = self.work();
        let mut runner = Runner::new(plan);
        runner.enqueue(units);
        runner.advance(|| false).into_iter().for_each(|report| self.add(report));
    }

    /// The units that are not finished.
    pub fn work(&self) -> Work {
        let by_objective =
            ascending(0..self.indices.len(), |&at| -f64::from(self.plan.methods()[at].objective() as u8));
        let slowest_first = ascending(by_objective, |&at| -f64::from(self.plan.methods()[at].optimiser() as u8));
        let (mut left, mut is_listed) = (Vec::with_capacity(self.series.len()), vec![false; self.series.len()]);
        for cell in self.plan.sweep().map_or(vec![0], Sweep::coarse_to_fine) {
            for index in slowest_first.iter().map(|&method| self.indices[method][cell]) {
                let series = &self.series[index];
                if series.whole_runs < series.runs && !std::mem::replace(&mut is_listed[index], true) {
                    let first = Unit { cell: series.cell, run: series.whole_runs, method: series.method };
                    left.push((first, series.runs, Vec::from_iter(series.early_runs(self.shape))));
                }
            }
        }
        let mut left = left.into_iter().peekable();
        let cells = std::iter::from_fn(move || {
            let cell = left.peek()?.0.cell;
            Some(Vec::from_iter(std::iter::from_fn(|| left.next_if(|(first, ..)| first.cell == cell))))
        });
        let units = cells.flat_map(|cell| {
            (0..cell[0].1).flat_map(move |run| {
                let missing = cell.iter().filter(|(first, _, early)| run >= first.run && !early.contains(&run));
                Vec::from_iter(missing.map(|&(first, ..)| Unit { run, ..first }))
            })
        });
        Work { plan: self.plan.clone(), units: Box::new(units), count: self.units - self.finished_units }
    }

    /// Takes every finished unit of other results that is also one of these.
    pub fn adopt(&mut self, other: &Self) {
        for (&method, indices) in self.plan.methods().iter().zip(&self.indices) {
            for [own, others] in self.plan.cells_like(&other.plan, method) {
                let (series, Some(others)) = (&mut self.series[indices[own]], other.index(others, method)) else {
                    continue;
                };
                let looks_inside = series.cell == self.marked_cell;
                self.finished_units += series.adopt(&other.series[others], [self.shape, other.shape], looks_inside);
                self.has_diverged |= series.divergence().is_some();
            }
        }
        self.under_way.clear();
    }

    /// Takes a report. An unfinished unit may start again from its first record, as after a worker's crash.
    pub fn add(&mut self, report: Report) {
        let Some(index) = self.index(report.unit.cell, report.unit.method) else { return };
        self.under_way.retain(|(unit, _)| *unit != report.unit);
        self.under_way.extend((!report.finished).then_some((report.unit, report.share)));
        self.finished_units += u64::from(report.finished);
        self.has_diverged |= report.diverged_at.is_some();
        self.series[index].add(report, self.shape);
    }

    /// About the memory that they hold.
    pub fn bytes(&self) -> usize {
        self.series.iter().map(Series::bytes).chain(self.indices.iter().map(|indices| size_of_val(&**indices))).sum()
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
        self.series.iter().any(Series::has_begun)
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        (self.finished_units as f64 + self.under_way.iter().map(|(_, share)| share).sum::<f64>()) / self.units as f64
    }

    /// A metric over the whole runs, or in the first if it has reached this record.
    pub fn summary(&self, cell: usize, method: Method, record: usize, metric: Metric) -> Option<Summary> {
        let series = &self.series[self.index(cell, method)?];
        series.summary(self.position(record, metric)?)
    }

    /// A metric in each whole run, unless there are too many to keep.
    pub fn each_run(&self, cell: usize, method: Method, record: usize, metric: Metric) -> Option<Vec<f32>> {
        let (series, position) = (&self.series[self.index(cell, method)?], self.position(record, metric)?);
        (0..series.whole_runs).map(|run| Some(series.run(run, self.shape)?[position])).collect()
    }

    /// One method's metric less another's, run by run, over the runs that both have finished. Also gives each.
    pub fn paired(
        &self,
        cell: usize,
        methods: [Method; 2],
        record: usize,
        metric: Metric,
    ) -> Option<(Summary, Vec<f64>)> {
        let [first, second] = methods.map(|method| self.each_run(cell, method, record, metric));
        let differences = Vec::from_iter(first?.into_iter().zip(second?).map(|(a, b)| f64::from(a) - f64::from(b)));
        let count = differences.len() as f64;
        let mean = differences.iter().sum::<f64>() / count;
        let squares: f64 = differences.iter().map(|difference| (difference - mean).powi(2)).sum();
        (count > 0.0).then(|| (Summary { mean, sd: (squares / (count - 1.0)).sqrt() }, differences))
    }

    /// Whether each run's own values are kept.
    pub fn keeps_runs(&self) -> bool {
        self.shape.keeps_runs
    }

    fn position(&self, record: usize, metric: Metric) -> Option<usize> {
        Some(record * self.metrics.len() + self.metrics.iter().position(|&known| known == metric)?)
    }

    /// A metric's mean, where it is a number.
    pub fn mean(&self, cell: usize, method: Method, record: usize, metric: Metric) -> Option<f64> {
        self.summary(cell, method, record, metric).map(|summary| summary.mean).filter(|mean| mean.is_finite())
    }

    /// A metric's last mean in each of some cells, where all the runs are in. It is NaN after a divergence.
    pub fn settled_means(&self, cells: Range<usize>, method: Method, metric: Metric) -> Vec<Option<f64>> {
        let (indices, position) = (self.indices_of(method), self.position(self.steps.len() - 1, metric));
        cells.map(|cell| self.series[*indices.get(cell)?].settled_mean(position?)).collect()
    }

    /// Whether any run has diverged.
    pub fn has_diverged(&self) -> bool {
        self.has_diverged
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
    pub fn insides(&self, method: Method) -> &[Snapshot] {
        self.index(self.marked_cell, method).map_or(&[], |index| self.series[index].insides())
    }

    /// Whether and when a cell's runs diverged.
    pub fn divergence(&self, cell: usize, method: Method) -> Option<Divergence> {
        self.series[self.index(cell, method).filter(|_| self.has_diverged)?].divergence()
    }

    fn index(&self, cell: usize, method: Method) -> Option<usize> {
        self.indices_of(method).get(cell).copied()
    }

    fn indices_of(&self, method: Method) -> &[usize] {
        self.plan.methods().iter().position(|&known| known == method).map_or(&[], |place| &self.indices[place])
    }
}
