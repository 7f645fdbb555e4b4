//! All that training has given for one plan: each metric's mean and spread over the runs, by cell, method and record.
//!
//! A *record* is the measurement at one of [`Results::steps`], and is named by its index there. Reports may arrive in
//! any order, and the numbers are the same to the last bit.
//!
//! A *plan* is an experiment, and a *cell* is one point of its *sweep*, or grid of settings. Without a sweep there is
//! one cell. A *run* is one repeat with its own random draws. A *series* is all the runs of one method in one cell, a
//! *task* is one of those runs, and a *report* is a task's latest records. Only the *marked cell*, the one nearest the
//! settings in the controls, keeps *snapshots* of its networks for the figures.

use std::cmp::Reverse;
use std::ops::Range;

use super::plan::{Plan, Task};
use super::runner::{Report, Runner};
use super::series::{Divergence, RunLayout, Series, Summary};
use super::work::{MissingRuns, MissingTasks, Work};
use crate::common::Metric;
use crate::experiment::method::Method;
use crate::experiment::models::Snapshot;
use crate::experiment::params::Key;

/// Past this many numbers, which fill 100 MB, only the runs' means and spreads are kept.
const MAX_KEPT_VALUES: u64 = 25_000_000;

/// Everything known of a plan so far.
#[derive(Clone, Debug)]
pub struct Results {
    plan: Plan,
    metrics: Vec<Metric>,
    steps: Vec<u32>,
    layout: RunLayout,
    series: Vec<Series>,
    /// For each of the plan's methods, each cell's index into `series`. Cells that train alike have the same index.
    series_indices: Vec<Vec<usize>>,
    marked_cell: usize,
    total_tasks: u64,
    finished_tasks: u64,
    has_diverged: bool,
    under_way: Vec<TaskProgress>,
    revision: u64,
}

/// How far a task that is being trained has got.
#[derive(Clone, Debug)]
struct TaskProgress {
    task: Task,
    fraction_done: f64,
}

impl Results {
    /// No results yet. Cells that differ only in what a method ignores, as ERM does SAM's radius, share that method's
    /// runs. The first of them is their *representative*.
    pub fn new(plan: Plan) -> Self {
        let marked_cell = plan.marked_cell();
        let runs_by_cell = plan.each_number(Key::Runs);
        let mut series = Vec::with_capacity(plan.cells() * plan.methods().len());
        let mut series_indices = Vec::new();
        for &method in plan.methods() {
            let mut indices = Vec::with_capacity(plan.cells());
            for (cell, representative) in plan.representatives(method).into_iter().enumerate() {
                if cell == representative {
                    indices.push(series.len());
                    series.push(Series::new(cell, method, runs_by_cell[cell] as u32));
                } else {
                    indices.push(indices[representative]);
                }
            }
            // Runners take snapshots only in the marked cell, so the series that it shares must be trained as that cell.
            series[indices[marked_cell]].cell = marked_cell;
            series_indices.push(indices);
        }
        series.shrink_to_fit();

        let metrics = plan.metrics();
        let steps = plan.recorded_steps(0);
        let total_tasks = series.iter().map(|series| u64::from(series.runs)).sum();
        let keeps_runs = total_tasks * (metrics.len() * steps.len()) as u64 <= MAX_KEPT_VALUES;
        let layout = RunLayout { metrics: metrics.len(), records: steps.len(), keeps_runs };
        Self {
            plan,
            metrics,
            steps,
            layout,
            series,
            series_indices,
            marked_cell,
            total_tasks,
            finished_tasks: 0,
            has_diverged: false,
            under_way: Vec::new(),
            revision: 0,
        }
    }

    /// Trains the whole plan on this thread. The [crate's documentation](crate) has an example.
    pub fn compute(plan: Plan) -> Self {
        let mut results = Self::new(plan);
        results.finish();
        results
    }

    /// Trains what is left, on this thread.
    pub fn finish(&mut self) {
        let Work { plan, tasks, .. } = self.work();
        let mut runner = Runner::new(plan);
        runner.enqueue(tasks);
        let time_is_up = || false;
        for report in runner.advance(time_is_up) {
            self.add(report);
        }
    }

    /// The tasks that are not finished.
    pub fn work(&self) -> Work {
        let mut slowest_first = self.plan.methods().to_vec();
        slowest_first.sort_by_key(|method| Reverse((method.optimiser(), method.objective())));
        let indices_by_method: Vec<&[usize]> = slowest_first.iter().map(|&method| self.indices_of(method)).collect();
        let cells = match self.plan.sweep() {
            Some(sweep) => sweep.coarse_to_fine(),
            None => vec![0],
        };

        let mut missing = Vec::with_capacity(self.series.len());
        // Several cells may share a series, which is listed with the first of them.
        let mut is_listed = vec![false; self.series.len()];
        for cell in cells {
            for indices in &indices_by_method {
                let index = indices[cell];
                if !is_listed[index] && !self.series[index].is_settled() {
                    is_listed[index] = true;
                    missing.push(MissingRuns::of(&self.series[index], self.layout));
                }
            }
        }
        Work {
            plan: self.plan.clone(),
            tasks: Box::new(MissingTasks::new(missing)),
            count: self.total_tasks - self.finished_tasks,
        }
    }

    /// Copies every finished task of other results that is also one of these.
    pub fn adopt(&mut self, other: &Self) {
        for (&method, indices) in self.plan.methods().iter().zip(&self.series_indices) {
            for cells in self.plan.cells_like(&other.plan, method) {
                let Some(other_series) = other.series_of(cells.other, method) else { continue };
                let series = &mut self.series[indices[cells.own]];
                let needs_snapshots = series.cell == self.marked_cell;
                self.finished_tasks += series.adopt(self.layout, other_series, other.layout, needs_snapshots);
                self.has_diverged |= series.divergence().is_some();
            }
        }
        self.under_way.clear();
        self.revision += 1;
    }

    /// Takes a report. An unfinished task may start again from its first record, as after a worker's crash.
    pub fn add(&mut self, report: Report) {
        let task = report.task;
        let Some(&index) = self.indices_of(task.method).get(task.cell) else { return };
        self.under_way.retain(|progress| progress.task != task);
        if report.finished {
            self.finished_tasks += 1;
        } else {
            self.under_way.push(TaskProgress { task, fraction_done: report.progress });
        }
        self.has_diverged |= report.diverged_at.is_some();
        let extends_first_run = task.run == 0 && !report.values.is_empty();
        if report.finished || extends_first_run {
            self.revision += 1;
        }
        self.series[index].add(report, self.layout);
    }

    /// About the memory that they hold.
    pub fn bytes(&self) -> usize {
        let of_series: usize = self.series.iter().map(Series::bytes).sum();
        let of_indices: usize = self.series_indices.iter().map(|indices| size_of_val(indices.as_slice())).sum();
        of_series + of_indices
    }

    /// The plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The training step of each record. A sweep has one record, at the end of training. If the number of steps is
    /// itself swept, this gives the first cell's.
    pub fn steps(&self) -> &[u32] {
        &self.steps
    }

    /// The last record at or before a step, or the last of all for `None`.
    pub fn record_at(&self, step: Option<u32>) -> usize {
        let step = step.unwrap_or(u32::MAX);
        let records_so_far = self.steps.partition_point(|&recorded| recorded <= step);
        records_so_far.saturating_sub(1)
    }

    /// How many networks the plan trains.
    pub fn total_tasks(&self) -> u64 {
        self.total_tasks
    }

    /// How many of those are finished.
    pub fn finished_tasks(&self) -> u64 {
        self.finished_tasks
    }

    /// Whether every task is finished.
    pub fn is_complete(&self) -> bool {
        self.finished_tasks == self.total_tasks
    }

    /// A count that grows whenever a mean, a spread or a snapshot changes. Runs after the first change none until they
    /// have ended.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether there is anything to draw.
    pub fn has_begun(&self) -> bool {
        self.series.iter().any(Series::has_begun)
    }

    /// The fraction of the work that is done.
    pub fn progress(&self) -> f64 {
        let partly_done: f64 = self.under_way.iter().map(|progress| progress.fraction_done).sum();
        (self.finished_tasks as f64 + partly_done) / self.total_tasks as f64
    }

    /// Whether all of a cell's runs with this method are in.
    pub fn is_settled(&self, cell: usize, method: Method) -> bool {
        self.series_of(cell, method).is_some_and(Series::is_settled)
    }

    /// How many of a cell's runs with this method are finished and counted in its summaries.
    pub fn completed_runs(&self, cell: usize, method: Method) -> u32 {
        self.series_of(cell, method).map_or(0, |series| series.completed_runs)
    }

    /// A metric over the completed runs. Until there is one, it is the first run's value, once that reaches the record.
    pub fn summary(&self, cell: usize, method: Method, record: usize, metric: Metric) -> Option<Summary> {
        self.series_of(cell, method)?.summary(self.position(record, metric)?)
    }

    /// The mean of [`Self::summary`], if it is finite.
    pub fn mean(&self, cell: usize, method: Method, record: usize, metric: Metric) -> Option<f64> {
        let mean = self.summary(cell, method, record, metric)?.mean;
        mean.is_finite().then_some(mean)
    }

    /// A metric's mean over all cells, if each has a finite one.
    pub fn grand_mean(&self, method: Method, record: usize, metric: Metric) -> Option<f64> {
        let cells = self.plan.cells();
        let sum: Option<f64> = (0..cells).map(|cell| self.mean(cell, method, record, metric)).sum();
        Some(sum? / cells as f64)
    }

    /// A metric's final mean in each of some cells: `None` until all of a cell's runs are in, and NaN after a divergence.
    pub fn settled_means(&self, cells: Range<usize>, method: Method, metric: Metric) -> Vec<Option<f64>> {
        let indices = self.indices_of(method);
        let position = self.position(self.steps.len() - 1, metric);
        cells.map(|cell| self.series[*indices.get(cell)?].settled_mean(position?)).collect()
    }

    /// Whether each run's own values are kept, and not only their means and spreads.
    pub fn keeps_runs(&self) -> bool {
        self.layout.keeps_runs
    }

    /// A metric in each completed run, unless there are too many values to keep.
    pub fn each_run(&self, cell: usize, method: Method, record: usize, metric: Metric) -> Option<Vec<f32>> {
        let series = self.series_of(cell, method)?;
        let position = self.position(record, metric)?;
        (0..series.completed_runs).map(|run| Some(series.run(run, self.layout)?[position])).collect()
    }

    /// The snapshots of the marked cell's first run, one for each record so far.
    pub fn snapshots(&self, method: Method) -> &[Snapshot] {
        self.series_of(self.marked_cell, method).map_or(&[], Series::snapshots)
    }

    /// Whether any run has diverged.
    pub fn has_diverged(&self) -> bool {
        self.has_diverged
    }

    /// Whether and when a cell's runs diverged.
    pub fn divergence(&self, cell: usize, method: Method) -> Option<Divergence> {
        // Heatmaps ask this of every cell, and the answer is nearly always no.
        if !self.has_diverged {
            return None;
        }
        self.series_of(cell, method)?.divergence()
    }

    /// Where one record's metric lies among a run's values.
    fn position(&self, record: usize, metric: Metric) -> Option<usize> {
        let metric_index = self.metrics.iter().position(|&known| known == metric)?;
        Some(record * self.metrics.len() + metric_index)
    }

    fn series_of(&self, cell: usize, method: Method) -> Option<&Series> {
        let index = *self.indices_of(method).get(cell)?;
        Some(&self.series[index])
    }

    /// Each cell's index into `series`, or nothing if the plan lacks this method.
    fn indices_of(&self, method: Method) -> &[usize] {
        match self.plan.methods().iter().position(|&known| known == method) {
            Some(method_index) => &self.series_indices[method_index],
            None => &[],
        }
    }
}
