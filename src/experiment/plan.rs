//! A validated experiment, and its division into units of work.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::method::Method;
use super::params::{Key, Use};
use super::refusal::Refusal;
use super::settings::Settings;
use super::sweep::Sweep;
use super::value::Value;
use crate::engine::Metric;

/// Curves record every step of a run this short.
const DENSE_STEPS: u32 = 200;
const EVEN_RECORDS: u64 = 100;
const RECORDS_PER_DECADE: f64 = 20.0;

/// Settings that keep every rule: curves without a sweep, heatmaps with one. Curves have a single cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    settings: Settings,
    sweep: Option<Sweep>,
}

/// One network to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    /// The cell.
    pub cell: usize,
    /// The repeat.
    pub run: u32,
    /// The method.
    pub method: Method,
}

impl Plan {
    pub(super) fn new(settings: Settings, sweep: Option<Sweep>) -> Result<Self, Refusal> {
        sweep.as_ref().map_or_else(|| settings.check(), |sweep| sweep.check(&settings))?;
        Ok(Self { settings, sweep })
    }

    /// The settings that the cells start from.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What heatmaps vary.
    pub fn sweep(&self) -> Option<&Sweep> {
        self.sweep.as_ref()
    }

    /// Whether a change of this parameter would change the results.
    pub fn is_adjustable(&self, key: Key) -> bool {
        self.settings.has(key.param().used) && self.sweep().is_none_or(|sweep| !sweep.keys().contains(&key))
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.sweep().map_or(1, |sweep| sweep.shape().iter().product())
    }

    /// One cell's settings.
    pub fn cell(&self, cell: usize) -> Settings {
        self.sweep().map_or_else(|| self.settings.clone(), |sweep| sweep.apply(cell, &self.settings))
    }

    /// One cell's value of a parameter that is never divided by d, without building its settings.
    pub(super) fn number(&self, cell: usize, key: Key) -> f64 {
        match self.sweep().and_then(|sweep| sweep.values(cell).find(|(swept, _)| *swept == key)) {
            Some((_, Value::Number(number, _))) => number,
            _ => self.settings.number(key),
        }
    }

    /// How many runs a cell has.
    pub fn runs(&self, cell: usize) -> u32 {
        self.number(cell, Key::Runs) as u32
    }

    /// A method's name on the page.
    pub fn method_name(&self, method: Method) -> &'static str {
        self.method_name_in(self.corners(), method)
    }

    /// A method's name in some cells. As in Chen et al., ERM is GD or SGD beside SAM and on their data.
    pub fn method_name_in(&self, cells: impl IntoIterator<Item = usize>, method: Method) -> &'static str {
        let contrasts_optimisers =
            self.settings.methods().contains(&Method::Sam) || self.settings.has(Use::SignalNoise);
        if method != Method::Erm || !contrasts_optimisers {
            return method.name();
        }
        let name = |cell| if self.number(cell, Key::Batch) < self.number(cell, Key::N) { "SGD" } else { "GD" };
        cells.into_iter().map(name).reduce(|all, next| if all == next { all } else { "(S)GD" }).unwrap_or("GD")
    }

    /// The cells at which every setting is at its extremes.
    fn corners(&self) -> Vec<usize> {
        self.sweep().map_or_else(|| vec![0], |sweep| sweep.corners().collect())
    }

    /// What each record holds.
    pub fn metrics(&self) -> Vec<Metric> {
        Metric::all(&self.settings.data())
    }

    /// The steps at which a cell is measured: only the last for heatmaps, and for curves enough for both a linear
    /// and a logarithmic axis.
    pub fn recorded_steps(&self, cell: usize) -> Vec<u32> {
        let last = self.number(cell, Key::Steps) as u32;
        if self.sweep.is_some() {
            return vec![last];
        }
        if last <= DENSE_STEPS {
            return (0..=last).collect();
        }
        let even = (0..=EVEN_RECORDS).map(|index| (u64::from(last) * index / EVEN_RECORDS) as u32);
        let geometric = (0..).map(|index| 10f64.powf(f64::from(index) / RECORDS_PER_DECADE).round() as u32);
        let mut steps = Vec::from_iter(even.chain(geometric.take_while(|&step| step < last / 12)));
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    /// The most megabytes that one run needs.
    pub fn megabytes(&self) -> f64 {
        self.corners().into_iter().map(|cell| self.cell(cell).megabytes().iter().sum()).fold(0.0, f64::max)
    }

    /// The number of units.
    pub fn unit_count(&self) -> u64 {
        let runs: u64 = (0..self.cells()).map(|cell| u64::from(self.runs(cell))).sum();
        runs * self.settings.methods().len() as u64
    }

    /// Every unit: coarse cells before fine ones, and within a run the slowest method first.
    pub fn units(&self) -> impl Iterator<Item = Unit> + use<> {
        let mut cells = Vec::from_iter((0..self.cells()).map(|cell| (cell, self.runs(cell))));
        if let Some(sweep) = self.sweep() {
            cells.sort_by_cached_key(|&(cell, _)| {
                let [column, row, panel] = sweep.place(cell);
                (Reverse((column | row).trailing_zeros()), row, column, panel)
            });
        }
        let mut methods = self.settings.methods().to_vec();
        methods.sort_by_key(|method| Reverse((method.uses_sam(), method.plain() as u8)));
        let runs = cells.into_iter().flat_map(|(cell, runs)| (0..runs).map(move |run| (cell, run)));
        runs.flat_map(move |(cell, run)| methods.clone().into_iter().map(move |method| Unit { cell, run, method }))
    }
}
