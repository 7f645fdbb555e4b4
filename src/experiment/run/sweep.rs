//! What lines and heatmaps vary: one axis or two, and optionally a few values of a third parameter.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::axis::{Axis, Panels};
use super::settings::Settings;
use crate::experiment::params::{Key, Refusal, Value, Values, label};
use crate::text::listed;

const MOST_CELLS: usize = 50_000;

/// A grid of cells, numbered along x, then y, then the panels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis, which lines lack.
    pub y: Option<Axis>,
    /// The third parameter, if any.
    pub panels: Option<Panels>,
}

impl Sweep {
    /// x, and y if there is one.
    pub fn axes(&self) -> impl Iterator<Item = &Axis> {
        [&self.x].into_iter().chain(&self.y)
    }

    /// The numbers of columns, rows and panels.
    pub fn shape(&self) -> [usize; 3] {
        [
            self.x.values.len(),
            self.y.as_ref().map_or(1, |y| y.values.len()),
            self.panels.as_ref().map_or(1, |panels| panels.values.len()),
        ]
    }

    /// The number of the cell at a column, row and panel.
    pub fn cell(&self, [column, row, panel]: [usize; 3]) -> usize {
        let [columns, rows, _] = self.shape();
        column + columns * (row + rows * panel)
    }

    /// A cell's column, row and panel.
    pub fn place(&self, cell: usize) -> [usize; 3] {
        let [columns, rows, _] = self.shape();
        [cell % columns, cell / columns % rows, cell / columns / rows]
    }

    /// One panel's cells.
    pub fn cells_of(&self, panel: usize) -> Range<usize> {
        self.cell([0, 0, panel])..self.cell([0, 0, panel + 1])
    }

    /// The swept parameters: x, y, then the panels'.
    pub fn keys(&self) -> Vec<Key> {
        self.axes().map(|axis| axis.key).chain(self.panels.as_ref().map(|panels| panels.key)).collect()
    }

    /// What a cell sets, in the order of [`Self::keys`].
    pub fn values(&self, cell: usize) -> impl Iterator<Item = (Key, Value)> {
        let [column, row, panel] = self.place(cell);
        let third = self.panels.as_ref().map(|panels| (panels.key, panels.values[panel].clone()));
        self.axes().zip([column, row]).map(|(axis, index)| (axis.key, axis.value(index))).chain(third)
    }

    /// The values that a parameter takes, if it is swept, each with what it adds to a cell's number.
    pub(super) fn along(&self, key: Key) -> Option<Vec<(usize, Value)>> {
        let place = self.keys().iter().position(|&swept| swept == key)?;
        let values = match self.axes().nth(place) {
            Some(axis) => (0..axis.values.len()).map(|index| axis.value(index)).collect(),
            None => self.panels.as_ref()?.values.clone(),
        };
        Some((0..).step_by(self.shape()[..place].iter().product()).zip(values).collect())
    }

    /// Every cell, in an order that fills a map evenly.
    pub(super) fn coarse_to_fine(&self) -> Vec<usize> {
        let ([columns, rows, panels], mut cells) = (self.shape(), Vec::new());
        let coarsest = columns.max(rows).next_power_of_two();
        for spacing in (0..=coarsest.ilog2()).rev().map(|level| 1 << level) {
            for row in (0..rows).step_by(spacing) {
                for column in (0..columns).step_by(spacing).filter(|column| (column | row | coarsest) & spacing != 0) {
                    cells.extend((0..panels).map(|panel| self.cell([column, row, panel])));
                }
            }
        }
        cells
    }

    /// Sets the swept values to one cell's.
    pub(super) fn apply(&self, cell: usize, values: &mut Values) {
        self.values(cell).for_each(|(key, value)| values.set(key, value));
    }

    /// The cell whose swept values are nearest these.
    pub(super) fn nearest(&self, values: &Values) -> usize {
        let (column, row) = (self.x.nearest(values), self.y.as_ref().map_or(0, |y| y.nearest(values)));
        let panel = self
            .panels
            .as_ref()
            .and_then(|panels| panels.values.iter().position(|value| *value == values.get(panels.key)));
        self.cell([column, row, panel.unwrap_or_default()])
    }

    /// The cells at which every rule and cost is at its extremes.
    pub(super) fn corners(&self) -> impl Iterator<Item = usize> {
        (0..self.shape()[2]).flat_map(|panel| self.corners_of(panel))
    }

    /// The cells in one panel's corners.
    pub fn corners_of(&self, panel: usize) -> [usize; 4] {
        let [right, top, _] = self.shape().map(|count| count - 1);
        [[0, 0], [right, 0], [0, top], [right, top]].map(|[column, row]| self.cell([column, row, panel]))
    }

    pub(super) fn check(&self, values: &Values) -> Result<(), Refusal> {
        let (keys, names) = (self.keys(), ["x", if self.y.is_some() { "y" } else { "panels" }, "panels"]);
        if let Some([a, b]) =
            [[0, 1], [0, 2], [1, 2]].into_iter().find(|&[a, b]| keys.get(b).is_some_and(|key| *key == keys[a]))
        {
            return Err(Refusal::SweptTwice { keys: [names[a], names[b]], swept: keys[a].id() });
        }
        let cells = self.shape().iter().product();
        if cells > MOST_CELLS {
            return Err(Refusal::TooManyCells { cells, limit: MOST_CELLS });
        }
        let mut values = values.clone();
        self.corners().try_for_each(|corner| {
            self.apply(corner, &mut values);
            Settings::new(&values).check().map_err(|cause| {
                let cell =
                    Vec::from_iter(self.values(corner).map(|(key, value)| format!("{} is {value}", label(key.id()))));
                Refusal::InCell { cell: listed(cell, "and"), cause: Box::new(cause) }
            })
        })
    }
}
