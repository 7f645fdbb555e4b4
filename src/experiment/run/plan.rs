//! An experiment whose settings have been checked: the parameters' values, and the sweep over them, if any.
//!
//! A *sweep* varies up to three parameters over a grid, and each point of that grid is a *cell*. Each cell is trained
//! with each method in several *runs*, which are repeats with different seeds. Without a sweep there is one cell,
//! whose *curves* over the steps of training are shown.
//!
//! A *rule* is a constraint between parameters, such as that Cutout must leave a patch. Breaking one gives a
//! [`Refusal`]. A [`Key`] is a parameter.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::settings::Settings;
use super::sweep::{Sweep, SweptValue};
use crate::common::Metric;
use crate::experiment::method::Method;
use crate::experiment::params::{Key, Refusal, Values};

/// How results are shown, which follows from the number of axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    /// No axis: metrics over the steps of training.
    Curves,
    /// One axis: a final metric against one parameter.
    Lines,
    /// Two axes: a final metric over a grid of two parameters.
    Heatmaps,
}

impl View {
    /// The name in URLs and file names.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// An experiment that keeps every rule in every cell. Curves have a single cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    values: Values,
    sweep: Option<Sweep>,
}

/// One network to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The number of the cell whose settings it has.
    pub cell: usize,
    /// Which repeat it is, from 0. The methods of one run share their data, initial weights and batches.
    pub run: u32,
    /// The method.
    pub method: Method,
}

impl Sweep {
    /// As much of it as a view uses: nothing for curves, and no vertical axis for lines.
    pub fn in_view(&self, view: View) -> Option<Self> {
        match view {
            View::Curves => None,
            View::Lines => Some(Self { y: None, ..self.clone() }),
            View::Heatmaps => Some(self.clone()),
        }
    }
}

impl Plan {
    /// Checks the rules between parameters, in every cell.
    pub(crate) fn new(values: Values, sweep: Option<Sweep>) -> Result<Self, Refusal> {
        match &sweep {
            Some(sweep) => sweep.check(&values)?,
            None => Settings::new(&values).check()?,
        }
        Ok(Self { values, sweep })
    }

    /// The values that every cell has, except for those that the sweep replaces.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// The methods to compare.
    pub fn methods(&self) -> &[Method] {
        &self.values.methods
    }

    /// The view that shows it.
    pub fn view(&self) -> View {
        match self.sweep() {
            None => View::Curves,
            Some(Sweep { y: None, .. }) => View::Lines,
            Some(Sweep { y: Some(_), .. }) => View::Heatmaps,
        }
    }

    /// What lines and heatmaps vary.
    pub fn sweep(&self) -> Option<&Sweep> {
        self.sweep.as_ref()
    }

    /// Whether a change of this parameter's value would change the results: it has an effect, and is not swept.
    pub fn is_adjustable(&self, key: Key) -> bool {
        let is_swept = self.sweep().is_some_and(|sweep| sweep.keys().contains(&key));
        self.values.has_effect(key) && !is_swept
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.sweep().map_or(1, |sweep| sweep.shape().cells())
    }

    /// One cell's settings.
    pub fn cell(&self, cell: usize) -> Settings {
        self.settings_of(cell, &mut self.values.clone())
    }

    /// The settings of many cells, without a copy of the values for each.
    pub fn each_cell(&self, cells: Range<usize>) -> impl Iterator<Item = Settings> {
        let mut values = self.values.clone();
        cells.map(move |cell| self.settings_of(cell, &mut values))
    }

    /// `scratch` is a copy of the plan's values, in which the swept ones are overwritten.
    fn settings_of(&self, cell: usize, scratch: &mut Values) -> Settings {
        if let Some(sweep) = self.sweep() {
            sweep.apply(cell, scratch);
        }
        Settings::new(scratch)
    }

    /// A parameter's number in each cell, before any `/d`, or NaN if it is not numeric. This is far cheaper than each
    /// cell's settings.
    pub fn each_number(&self, key: Key) -> Vec<f64> {
        let choices = self.choices(key);
        let numbers: Vec<f64> = choices.iter().map(|choice| choice.value.number().unwrap_or(f64::NAN)).collect();
        // The parameter moves on to its next value after this many cells.
        let stride = choices.get(1).map_or(1, |second| second.cell_offset);
        (0..self.cells()).map(|cell| numbers[cell / stride % numbers.len()]).collect()
    }

    /// The values that a parameter takes: several if it is swept, and otherwise one.
    pub(super) fn choices(&self, key: Key) -> Vec<SweptValue> {
        let swept = self.sweep().and_then(|sweep| sweep.along(key));
        swept.unwrap_or_else(|| vec![SweptValue { cell_offset: 0, value: self.values.get(key) }])
    }

    /// The cell that is nearest [`Self::values`]. The page marks it, and the figures of a network's inside, such as
    /// its filters, show its first run.
    pub fn marked_cell(&self) -> usize {
        self.sweep().map_or(0, |sweep| sweep.nearest(&self.values))
    }

    /// A method's name on the page.
    pub fn method_name(&self, method: Method) -> &'static str {
        self.method_name_in(self.corners(), method)
    }

    /// A method's name in some cells. Where the optimiser is what is compared, ERM is called GD or SGD, as in Chen et
    /// al., or (S)GD if only some of the cells use mini-batches.
    pub fn method_name_in(&self, cells: impl IntoIterator<Item = usize>, method: Method) -> &'static str {
        let compares_optimisers =
            self.methods().contains(&Method::Sam) || self.values.data.spec().names_erm_by_optimiser;
        if method != Method::Erm || !compares_optimisers {
            return method.name();
        }
        let mut has_mini_batches = false;
        let mut has_full_batches = false;
        for cell in cells {
            let settings = self.cell(cell);
            if settings.batch < settings.points {
                has_mini_batches = true;
            } else {
                has_full_batches = true;
            }
        }
        if !has_mini_batches {
            "GD"
        } else if has_full_batches {
            "(S)GD"
        } else {
            "SGD"
        }
    }

    /// The cells among which every setting takes its extremes.
    fn corners(&self) -> Vec<usize> {
        match self.sweep() {
            Some(sweep) => sweep.corners().collect(),
            None => vec![0],
        }
    }

    /// The metrics that are measured at each recorded step, in order. Every cell has the same.
    pub fn metrics(&self) -> Vec<Metric> {
        self.cell(0).model.trainable().metrics()
    }

    /// The steps at which a cell is measured, in ascending order. A sweep measures only the last.
    pub fn recorded_steps(&self, cell: usize) -> Vec<u32> {
        let settings = self.cell(cell);
        if self.sweep.is_some() {
            return vec![settings.steps];
        }
        let mut steps = settings.model.trainable().recorded_steps(settings.steps);
        steps.sort();
        steps.dedup();
        steps
    }

    /// The most megabytes that training one network needs.
    pub fn megabytes(&self) -> f64 {
        let megabytes_in = |cell| self.cell(cell).model.trainable().memory().megabytes;
        self.corners().into_iter().map(megabytes_in).fold(0.0, f64::max)
    }

    /// The runs of all cells together, counting each cell even where several are trained as one.
    pub fn total_runs(&self) -> u64 {
        let choices = self.choices(Key::Runs);
        let cells_per_choice = (self.cells() / choices.len()) as u64;
        // An offset is also the number of the first cell that has its value.
        choices.iter().map(|choice| u64::from(self.cell(choice.cell_offset).runs) * cells_per_choice).sum()
    }

    /// The most runs that a cell has.
    pub fn max_runs(&self) -> u32 {
        self.corners().into_iter().map(|cell| self.cell(cell).runs).max().unwrap_or_default()
    }
}
