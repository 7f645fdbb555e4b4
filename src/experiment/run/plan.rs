//! A validated experiment, and its division into units of work.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::settings::Settings;
use super::sweep::Sweep;
use crate::common::{Metric, ascending};
use crate::experiment::method::Method;
use crate::experiment::params::{Key, Refusal, Value, Values};

/// How many parameters a plan sweeps: none, one or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "the names are the page's")]
pub enum View {
    Curves,
    Lines,
    Heatmaps,
}

impl View {
    /// The name in links and file names.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// Values that keep every rule, with any sweep. Curves have a single cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    values: Values,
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

impl Sweep {
    /// As much of it as a view uses.
    pub fn in_view(&self, view: View) -> Option<Self> {
        (view != View::Curves).then(|| Self { y: self.y.clone().filter(|_| view == View::Heatmaps), ..self.clone() })
    }
}

impl Plan {
    pub(crate) fn new(values: Values, sweep: Option<Sweep>) -> Result<Self, Refusal> {
        sweep.as_ref().map_or_else(|| Settings::new(&values).check(), |sweep| sweep.check(&values))?;
        Ok(Self { values, sweep })
    }

    /// The values that the cells start from.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// The methods to compare.
    pub fn methods(&self) -> &[Method] {
        &self.values.methods
    }

    /// What shows it.
    pub fn view(&self) -> View {
        self.sweep().map_or(View::Curves, |sweep| if sweep.y.is_some() { View::Heatmaps } else { View::Lines })
    }

    /// What lines and heatmaps vary.
    pub fn sweep(&self) -> Option<&Sweep> {
        self.sweep.as_ref()
    }

    /// Whether a change of this parameter would change the results.
    pub fn is_adjustable(&self, key: Key) -> bool {
        self.values.has_effect(key) && self.sweep().is_none_or(|sweep| !sweep.keys().contains(&key))
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.sweep().map_or(1, |sweep| sweep.shape().iter().product())
    }

    /// One cell's settings.
    pub fn cell(&self, cell: usize) -> Settings {
        self.settings_in(cell, &mut self.values.clone())
    }

    /// Those of many cells, without a copy of the values for each.
    pub fn each_cell(&self, cells: Range<usize>) -> impl Iterator<Item = Settings> {
        let mut values = self.values.clone();
        cells.map(move |cell| self.settings_in(cell, &mut values))
    }

    /// A parameter's value in each cell, if that is a plain number.
    pub fn each_number(&self, key: Key) -> Vec<f64> {
        let number = |value| if let Value::Number(number, _) = value { number } else { f64::NAN };
        let values = self.choices(key);
        let repeats = values.get(1).map_or(1, |(offset, _)| *offset);
        let numbers = Vec::from_iter(values.into_iter().map(|(_, value)| number(value)));
        (0..self.cells()).map(|cell| numbers[cell / repeats % numbers.len()]).collect()
    }

    /// The values that a parameter takes, each with what it adds to a cell's number.
    pub(super) fn choices(&self, key: Key) -> Vec<(usize, Value)> {
        self.sweep().and_then(|sweep| sweep.along(key)).unwrap_or_else(|| vec![(0, self.values.get(key))])
    }

    fn settings_in(&self, cell: usize, values: &mut Values) -> Settings {
        self.sweep().inspect(|sweep| sweep.apply(cell, values));
        Settings::new(values)
    }

    /// The cell whose first run is looked into: the one nearest the values that the cells start from.
    pub fn marked_cell(&self) -> usize {
        self.sweep().map_or(0, |sweep| sweep.nearest(&self.values))
    }

    /// A method's name on the page.
    pub fn method_name(&self, method: Method) -> &'static str {
        self.method_name_in(self.corners(), method)
    }

    /// A method's name in some cells. As in Chen et al., ERM is GD or SGD beside SAM and on their data.
    pub fn method_name_in(&self, cells: impl IntoIterator<Item = usize>, method: Method) -> &'static str {
        let contrasts_optimisers =
            self.methods().contains(&Method::Sam) || self.values.data.spec().names_erm_by_optimiser;
        if method != Method::Erm || !contrasts_optimisers {
            return method.name();
        }
        let name = |settings: Settings| if settings.batch < settings.points { "SGD" } else { "GD" };
        cells
            .into_iter()
            .map(|cell| name(self.cell(cell)))
            .reduce(|all, next| if all == next { all } else { "(S)GD" })
            .unwrap_or("GD")
    }

    /// The cells at which every setting is at its extremes.
    fn corners(&self) -> Vec<usize> {
        self.sweep().map_or_else(|| vec![0], |sweep| sweep.corners().collect())
    }

    /// What each record holds.
    pub fn metrics(&self) -> Vec<Metric> {
        self.cell(0).model.trainable().metrics()
    }

    /// The steps at which a cell is measured: in a sweep, only the last.
    pub fn recorded_steps(&self, cell: usize) -> Vec<u32> {
        let last = self.cell(cell).steps;
        if self.sweep.is_some() {
            return vec![last];
        }
        let mut steps = ascending(self.cell(cell).model.trainable().recorded_steps(last), |&step| step.into());
        steps.dedup();
        steps
    }

    /// The most megabytes that one run needs.
    pub fn megabytes(&self) -> f64 {
        self.corners().into_iter().map(|cell| self.cell(cell).model.trainable().memory().megabytes).fold(0.0, f64::max)
    }

    /// The runs of all cells together, whether or not they share their networks.
    pub fn total_runs(&self) -> u64 {
        let choices = self.choices(Key::Runs);
        let cells_per_choice = (self.cells() / choices.len()) as u64;
        choices.iter().map(|&(cell, _)| u64::from(self.cell(cell).runs) * cells_per_choice).sum()
    }

    /// The most runs that a cell has.
    pub fn most_runs(&self) -> u32 {
        self.corners().into_iter().map(|cell| self.cell(cell).runs).max().unwrap_or_default()
    }
}
