//! The runs of one method in one cell, and their mean and standard deviation at every recorded step.
//!
//! The statistics are kept by Welford's update (1962). For the k-th value x, with running mean M and sum of squared
//! deviations S,
//!
//! ```text
//! Mₖ = Mₖ₋₁ + (x − Mₖ₋₁)/k,    Sₖ = Sₖ₋₁ + (x − Mₖ₋₁)(x − Mₖ),    sd = √(Sₖ/(k − 1)).
//! ```
//!
//! Its rounding depends on the order of the values, and workers finish runs in any order. So a run that arrives early
//! waits until all before it are folded in, and the results are the same to the last bit however they were scheduled.
//!
//! A run's values lie in one list, record after record, and a *position* is an index into that list.
//!
//! A *run* is one repeat with its own random draws. It is *finished* once all its values have arrived, in one or more
//! [`Report`]s, and *completed* once they are folded into the statistics.
//!
//! A *cell* is one point of a sweep's grid of settings. A *record* is the measurement at one step of training. A
//! *snapshot* is what the figures show of the network itself at that step. Only the *marked cell*, the one nearest the
//! settings in the controls, has snapshots.

use std::sync::Arc;

use super::runner::Report;
use crate::experiment::method::Method;
use crate::experiment::models::Snapshot;

/// One metric over the runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// The mean; NaN once any run has diverged, or where the metric does not apply.
    pub mean: f64,
    /// The sample standard deviation; NaN for one run.
    pub sd: f64,
}

/// The runs of one cell and method whose outputs stopped being finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// The earliest step at which one did.
    pub step: u32,
    /// How many did.
    pub runs: u32,
}

/// How every run of a plan is stored. It is passed in, so that tens of thousands of series need not each hold it.
#[derive(Clone, Copy, Debug)]
pub struct RunLayout {
    /// The metrics in a record.
    pub metrics: usize,
    /// The records in a run.
    pub records: usize,
    /// Whether each run's own values are kept once they are in the mean.
    pub keeps_runs: bool,
}

/// The runs of one method in one cell.
#[derive(Clone, Debug)]
pub struct Series {
    /// The cell whose settings it is trained with. Cells that differ only in what the method ignores share the series.
    pub cell: usize,
    pub method: Method,
    /// How many runs it is to have.
    pub runs: u32,
    /// How many are finished and folded into the statistics. This is also the number of the run whose turn it is.
    pub completed_runs: u32,
    /// The first run's snapshots, if this is the marked cell. A series that adopts the run shares them.
    snapshots: Option<Arc<Vec<Snapshot>>>,
    /// The statistics at each position.
    statistics: Vec<Welford>,
    /// How many values of the run whose turn it is are already in the statistics.
    folded_values: usize,
    /// The completed runs' values, one run after another, if the layout keeps them.
    kept_values: Vec<f32>,
    /// Runs that are unfinished, or finished before their turn.
    pending: Vec<PendingRun>,
    diverged: Vec<DivergedRun>,
}

/// The running mean M and sum of squared deviations S at one position.
#[derive(Clone, Copy, Debug, Default)]
struct Welford {
    mean: f64,
    squared_deviations: f64,
}

#[derive(Clone, Debug)]
struct PendingRun {
    run: u32,
    /// The values that have arrived so far.
    values: Vec<f32>,
}

#[derive(Clone, Copy, Debug)]
struct DivergedRun {
    run: u32,
    step: u32,
}

impl RunLayout {
    fn values_per_run(self) -> usize {
        self.metrics * self.records
    }
}

impl Welford {
    /// Takes the `count`-th value, counting from 1.
    fn add(&mut self, value: f64, count: u32) {
        let deviation = value - self.mean;
        self.mean += deviation / f64::from(count);
        self.squared_deviations += deviation * (value - self.mean);
    }
}

impl Series {
    /// A series with nothing trained yet. It allocates nothing.
    pub fn new(cell: usize, method: Method, runs: u32) -> Self {
        Self {
            cell,
            method,
            runs,
            completed_runs: 0,
            snapshots: None,
            statistics: Vec::new(),
            folded_values: 0,
            kept_values: Vec::new(),
            pending: Vec::new(),
            diverged: Vec::new(),
        }
    }

    /// Takes a report on one of its runs. A run that is restarted, as after a worker's crash, repeats what is known,
    /// and that part is skipped.
    pub fn add(&mut self, report: Report, layout: RunLayout) {
        let run = report.task.run;
        if let Some(step) = report.diverged_at {
            self.diverged.push(DivergedRun { run, step });
        }
        let known_snapshots = self.snapshots().len().saturating_sub(report.first_record);
        if report.snapshots.len() > known_snapshots {
            let snapshots = Arc::make_mut(self.snapshots.get_or_insert_default());
            snapshots.extend(report.snapshots.into_iter().skip(known_snapshots));
        }
        self.extend_run(run, report.first_record * layout.metrics, &report.values, layout);
    }

    /// Copies the finished runs that it lacks from another series that trains alike, and gives their number.
    /// If it `needs_snapshots`, it takes the first run only together with those.
    pub fn adopt(&mut self, layout: RunLayout, other: &Self, other_layout: RunLayout, needs_snapshots: bool) -> u64 {
        let mut adopted = 0;
        for run in self.completed_runs..self.runs.min(other.runs) {
            if self.is_finished(run, layout) {
                continue;
            }
            let Some(values) = other.run(run, other_layout) else { continue };
            if needs_snapshots && run == 0 {
                let Some(snapshots) = &other.snapshots else { continue };
                self.snapshots = Some(snapshots.clone());
            }
            self.diverged.extend(other.diverged.iter().filter(|diverged| diverged.run == run));
            self.extend_run(run, 0, values, layout);
            adopted += 1;
        }
        adopted
    }

    /// A finished run's values, if they are kept or still pending.
    pub fn run(&self, run: u32, layout: RunLayout) -> Option<&[f32]> {
        let length = layout.values_per_run();
        let start = run as usize * length;
        if let Some(kept) = self.kept_values.get(start..start + length) {
            return Some(kept);
        }
        let values = &self.pending[self.pending_index(run)?].values;
        if values.len() == length { Some(values) } else { None }
    }

    fn is_finished(&self, run: u32, layout: RunLayout) -> bool {
        run < self.completed_runs || self.run(run, layout).is_some()
    }

    /// The runs that finished before their turn.
    pub fn early_runs(&self, layout: RunLayout) -> impl Iterator<Item = u32> {
        self.pending.iter().map(|pending| pending.run).filter(move |&run| self.is_finished(run, layout))
    }

    /// The first run's snapshots so far, one for each record. Only the marked cell has any.
    pub fn snapshots(&self) -> &[Snapshot] {
        self.snapshots.as_ref().map_or(&[], |snapshots| snapshots)
    }

    /// Whether all its runs are in.
    pub fn is_settled(&self) -> bool {
        self.completed_runs == self.runs
    }

    /// The mean at a position, once all the runs are in.
    pub fn settled_mean(&self, position: usize) -> Option<f64> {
        if self.is_settled() { Some(self.statistics.get(position)?.mean) } else { None }
    }

    /// Whether its first record has arrived.
    pub fn has_begun(&self) -> bool {
        !self.statistics.is_empty()
    }

    /// The statistics at a position over the completed runs. Until there is one, they are the first run's value so far.
    pub fn summary(&self, position: usize) -> Option<Summary> {
        let Welford { mean, squared_deviations } = *self.statistics.get(position)?;
        // With fewer than two runs, the sd is 0/0, which is NaN.
        let degrees_of_freedom = f64::from(self.completed_runs.saturating_sub(1));
        Some(Summary { mean, sd: (squared_deviations / degrees_of_freedom).sqrt() })
    }

    /// How many runs diverged and when the first did, if any did.
    pub fn divergence(&self) -> Option<Divergence> {
        let step = self.diverged.iter().map(|diverged| diverged.step).min()?;
        Some(Divergence { step, runs: self.diverged.len() as u32 })
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        let snapshot_bytes = self.snapshots().last().map_or(0, Snapshot::bytes) * self.snapshots().len();
        size_of::<Self>() + size_of_val(&*self.statistics) + size_of_val(&*self.kept_values) + snapshot_bytes
    }

    /// Appends to a run those of `values` that are new. The first of them belongs at `first_position`.
    fn extend_run(&mut self, run: u32, first_position: usize, values: &[f32], layout: RunLayout) {
        let index = self.pending_index(run).unwrap_or_else(|| {
            self.pending.push(PendingRun { run, values: Vec::new() });
            self.pending.len() - 1
        });
        let known = &mut self.pending[index].values;
        let repeated = known.len() - first_position;
        known.extend(values.iter().skip(repeated));
        self.fold_pending(layout);
    }

    /// Folds pending runs into the statistics, for as long as the one whose turn it is has finished.
    fn fold_pending(&mut self, layout: RunLayout) {
        while let Some(index) = self.pending_index(self.completed_runs) {
            let values = &self.pending[index].values;
            let is_finished = values.len() == layout.values_per_run();
            // The first run is folded in as it goes, so that curves grow on the page. A later one waits until it is
            // finished, so that every step of a curve is a mean over the same runs.
            if !is_finished && self.completed_runs > 0 {
                return;
            }
            if self.statistics.len() < values.len() {
                self.statistics.resize(values.len(), Welford::default());
            }
            for (statistics, &value) in self.statistics.iter_mut().zip(values).skip(self.folded_values) {
                statistics.add(value.into(), self.completed_runs + 1);
            }
            self.folded_values = values.len();
            if !is_finished {
                return;
            }
            if layout.keeps_runs {
                let values_of_all_runs = self.runs as usize * layout.values_per_run();
                self.kept_values.reserve_exact(values_of_all_runs - self.kept_values.len());
                self.kept_values.extend(values);
            }
            self.pending.swap_remove(index);
            self.completed_runs += 1;
            self.folded_values = 0;
        }
        if self.pending.is_empty() {
            // An emptied list keeps its capacity, which thousands of cells would add up.
            self.pending = Vec::new();
        }
    }

    fn pending_index(&self, run: u32) -> Option<usize> {
        self.pending.iter().position(|pending| pending.run == run)
    }
}
