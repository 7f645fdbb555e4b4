//! The runs of one cell and method, folded strictly in order.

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

/// The runs of one cell and method that left the range of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// The earliest step at which one did.
    pub step: u32,
    /// How many did.
    pub runs: u32,
}

/// The metrics in a record, and the records in a run.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub metrics: usize,
    pub records: usize,
    /// Whether each run's own values are kept once they are in the mean.
    pub keeps_runs: bool,
}

#[derive(Clone, Debug)]
pub struct Series {
    /// The cell that it is trained as. Others that train alike share it.
    pub cell: usize,
    pub method: Method,
    pub runs: u32,
    pub whole_runs: u32,
    /// The first run's, if this is the marked cell.
    insides: Option<Arc<Vec<Snapshot>>>,
    /// Welford's running mean and sum of squared deviations, record by record.
    tallies: Vec<[f64; 2]>,
    /// Values of the next run that are in the tallies.
    folded: usize,
    /// The whole runs, one after another.
    kept: Vec<f32>,
    /// Runs that are unfinished, or early and waiting their turn.
    waiting: Vec<(u32, Vec<f32>)>,
    /// The run and the step of each divergence.
    divergences: Vec<[u32; 2]>,
}

impl Shape {
    fn values(self) -> usize {
        self.metrics * self.records
    }
}

impl Series {
    pub fn new(cell: usize, method: Method, runs: u32) -> Self {
        Self {
            cell,
            method,
            runs,
            whole_runs: 0,
            insides: None,
            tallies: Vec::new(),
            folded: 0,
            kept: Vec::new(),
            waiting: Vec::new(),
            divergences: Vec::new(),
        }
    }

    pub fn add(&mut self, report: Report, shape: Shape) {
        self.divergences.extend(report.diverged_at.map(|step| [report.unit.run, step]));
        let known = self.insides().len().saturating_sub(report.first_record);
        if report.insides.len() > known {
            Arc::make_mut(self.insides.get_or_insert_default()).extend(report.insides.into_iter().skip(known));
        }
        self.extend_run(report.unit.run, report.first_record * shape.metrics, &report.values, shape);
    }

    /// Takes the finished runs of another series that trains alike, and gives their number. A first run that must
    /// be looked into is taken only with its inside.
    pub fn adopt(&mut self, other: &Self, shapes: [Shape; 2], looks_inside: bool) -> u64 {
        let mut adopted = 0;
        for run in self.whole_runs..self.runs.min(other.runs) {
            let needs_inside = looks_inside && run == 0;
            let is_wanted = !self.is_finished(run, shapes[0]) && (!needs_inside || other.insides.is_some());
            let Some(values) = other.run(run, shapes[1]).filter(|_| is_wanted) else { continue };
            if needs_inside {
                self.insides = other.insides.clone();
            }
            self.divergences.extend(other.divergences.iter().filter(|[diverged, _]| *diverged == run));
            self.extend_run(run, 0, values, shapes[0]);
            adopted += 1;
        }
        adopted
    }

    /// A finished run's values, record by record, if they are at hand.
    pub fn run(&self, run: u32, shape: Shape) -> Option<&[f32]> {
        let kept = self.kept.get(run as usize * shape.values()..(run as usize + 1) * shape.values());
        kept.or_else(|| {
            self.place_of(run).map(|place| &*self.waiting[place].1).filter(|values| values.len() == shape.values())
        })
    }

    pub fn is_finished(&self, run: u32, shape: Shape) -> bool {
        run < self.whole_runs || self.run(run, shape).is_some()
    }

    /// The finished runs that wait their turn.
    pub fn early_runs(&self, shape: Shape) -> impl Iterator<Item = u32> {
        self.waiting.iter().map(|(run, _)| *run).filter(move |&run| self.is_finished(run, shape))
    }

    pub fn insides(&self) -> &[Snapshot] {
        self.insides.as_ref().map_or(&[], |insides| insides)
    }

    /// The mean at this place of a run, once all the runs are in.
    pub fn settled_mean(&self, position: usize) -> Option<f64> {
        self.tallies.get(position).filter(|_| self.whole_runs == self.runs).map(|[mean, _]| *mean)
    }

    pub fn has_begun(&self) -> bool {
        !self.tallies.is_empty()
    }

    /// The value at this place of a run, over the whole runs, or in the first if it has got there.
    pub fn summary(&self, position: usize) -> Option<Summary> {
        let [mean, squares] = *self.tallies.get(position)?;
        Some(Summary { mean, sd: (squares / f64::from(self.whole_runs.saturating_sub(1))).sqrt() })
    }

    pub fn divergence(&self) -> Option<Divergence> {
        let step = self.divergences.iter().map(|[_, step]| *step).min()?;
        Some(Divergence { step, runs: self.divergences.len() as u32 })
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        let inside = self.insides().last().map_or(0, Snapshot::bytes);
        size_of::<Self>() + size_of_val(&*self.tallies) + size_of_val(&*self.kept) + inside * self.insides().len()
    }

    fn extend_run(&mut self, run: u32, start: usize, values: &[f32], shape: Shape) {
        let place = self.place_of(run).unwrap_or_else(|| {
            self.waiting.push((run, Vec::new()));
            self.waiting.len() - 1
        });
        let known = &mut self.waiting[place].1;
        known.extend(values.iter().skip(known.len() - start));
        self.fold(shape);
    }

    fn fold(&mut self, shape: Shape) {
        // Only the first run shows as it goes, so that every step of a curve is a mean over the same runs.
        while let Some(place) = self.place_of(self.whole_runs) {
            let values = &self.waiting[place].1;
            if self.whole_runs > 0 && values.len() < shape.values() {
                return;
            }
            self.tallies.resize(self.tallies.len().max(values.len()), [0.0; 2]);
            for ([mean, squares], &value) in self.tallies.iter_mut().zip(values).skip(self.folded) {
                let deviation = f64::from(value) - *mean;
                *mean += deviation / f64::from(self.whole_runs + 1);
                *squares += deviation * (f64::from(value) - *mean);
            }
            self.folded = values.len();
            if self.folded < shape.values() {
                return;
            }
            if shape.keeps_runs {
                self.kept.reserve_exact(self.runs as usize * shape.values() - self.kept.len());
                self.kept.extend(values);
            }
            self.waiting.swap_remove(place);
            (self.whole_runs, self.folded) = (self.whole_runs + 1, 0);
        }
        if self.waiting.is_empty() {
            // An emptied list keeps its room, which thousands of cells would add up.
            self.waiting = Vec::new();
        }
    }

    fn place_of(&self, run: u32) -> Option<usize> {
        self.waiting.iter().position(|(waiting, _)| *waiting == run)
    }
}
