//! What lines and heatmaps vary: one axis or two, and optionally a few values of a third parameter, one to a panel.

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
        std::iter::once(&self.x).chain(&self.y)
    }

    /// The numbers of columns, rows and panels.
    pub fn shape(&self) -> [usize; 3] {
        let columns = self.x.values.len();
        let rows = self.y.as_ref().map_or(1, |y| y.values.len());
        let panels = self.panels.as_ref().map_or(1, |panels| panels.values.len());
        [columns, rows, panels]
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
        let panels_key = self.panels.as_ref().map(|panels| panels.key);
        self.axes().map(|axis| axis.key).chain(panels_key).collect()
    }

    /// What a cell sets, in the order of [`Self::keys`].
    pub fn values(&self, cell: usize) -> impl Iterator<Item = (Key, Value)> {
        let [column, row, panel] = self.place(cell);
        let of_x = (self.x.key, self.x.value(column));
        let of_y = self.y.as_ref().map(|y| (y.key, y.value(row)));
        let of_panel = self.panels.as_ref().map(|panels| (panels.key, panels.values[panel].clone()));
        std::iter::once(of_x).chain(of_y).chain(of_panel)
    }

    /// The values that a parameter takes, if it is swept, each with what it adds to a cell's number.
    pub(super) fn along(&self, key: Key) -> Option<Vec<(usize, Value)>> {
        let dimension = self.keys().iter().position(|&swept| swept == key)?;
        let values = match self.axes().nth(dimension) {
            Some(axis) => (0..axis.values.len()).map(|index| axis.value(index)).collect(),
            None => self.panels.as_ref()?.values.clone(),
        };
        let stride: usize = self.shape()[..dimension].iter().product();
        Some(values.into_iter().enumerate().map(|(index, value)| (index * stride, value)).collect())
    }

    /// Every cell, in an order that fills a map evenly: a coarse grid, then the cells that halve its spacing, and so on.
    pub(super) fn coarse_to_fine(&self) -> Vec<usize> {
        let [columns, rows, panels] = self.shape();
        let coarsest = columns.max(rows).next_power_of_two();
        let mut cells = Vec::new();
        let mut spacing = coarsest;
        while spacing > 0 {
            for row in (0..rows).step_by(spacing) {
                for column in (0..columns).step_by(spacing) {
                    let is_on_coarser_grid = column.is_multiple_of(2 * spacing) && row.is_multiple_of(2 * spacing);
                    if spacing == coarsest || !is_on_coarser_grid {
                        cells.extend((0..panels).map(|panel| self.cell([column, row, panel])));
                    }
                }
            }
            spacing /= 2;
        }
        cells
    }

    /// Sets the swept values to one cell's.
    pub(super) fn apply(&self, cell: usize, values: &mut Values) {
        for (key, value) in self.values(cell) {
            values.set(key, value);
        }
    }

    /// The cell whose swept values are nearest these.
    pub(super) fn nearest(&self, values: &Values) -> usize {
        let column = self.x.nearest(values);
        let row = self.y.as_ref().map_or(0, |y| y.nearest(values));
        let panel = self.panels.as_ref().map_or(0, |panels| panels.nearest(values));
        self.cell([column, row, panel])
    }

    /// The corners of every panel, where each cost is at its extremes.
    pub(super) fn corners(&self) -> impl Iterator<Item = usize> {
        let [_, _, panels] = self.shape();
        (0..panels).flat_map(|panel| self.corners_of(panel))
    }

    /// The cells in one panel's corners.
    pub fn corners_of(&self, panel: usize) -> [usize; 4] {
        let [columns, rows, _] = self.shape();
        let right = columns - 1;
        let top = rows - 1;
        [[0, 0], [right, 0], [0, top], [right, top]].map(|[column, row]| self.cell([column, row, panel]))
    }

    /// The cells on the edges of every panel: each value of an axis, with both ends of the other.
    fn edges(&self) -> Vec<usize> {
        let [columns, rows, panels] = self.shape();
        let mut cells = Vec::new();
        for panel in 0..panels {
            for column in 0..columns {
                cells.push(self.cell([column, 0, panel]));
                cells.push(self.cell([column, rows - 1, panel]));
            }
            for row in 0..rows {
                cells.push(self.cell([0, row, panel]));
                cells.push(self.cell([columns - 1, row, panel]));
            }
        }
        cells
    }

    /// Refuses a sweep that is too large, or in which any cell breaks a rule.
    ///
    /// Only the edges are tried. Every rule is monotonic in each parameter, except that a magnitude may be 0 but not
    /// tiny. That rule is about one parameter, and monotonic in the d that may divide it. So an inner cell that breaks
    /// a rule has a cell at an end of its row or column that breaks it too.
    pub(super) fn check(&self, values: &Values) -> Result<(), Refusal> {
        self.check_keys_differ()?;
        let cells = self.shape().iter().product();
        if cells > MOST_CELLS {
            return Err(Refusal::TooManyCells { cells, limit: MOST_CELLS });
        }
        let mut values = values.clone();
        // The corners come first, so that a refusal for cost names a cell that is far over the limit.
        for cell in self.corners().chain(self.edges()) {
            self.apply(cell, &mut values);
            if let Err(cause) = Settings::new(&values).check() {
                return Err(Refusal::InCell { cell: self.describe(cell), cause: Box::new(cause) });
            }
        }
        Ok(())
    }

    fn check_keys_differ(&self) -> Result<(), Refusal> {
        let names: &[&str] = if self.y.is_some() { &["x", "y", "panels"] } else { &["x", "panels"] };
        let keys = self.keys();
        for (later, key) in keys.iter().enumerate() {
            if let Some(earlier) = keys[..later].iter().position(|other| other == key) {
                return Err(Refusal::SweptTwice { earlier: names[earlier], later: names[later], swept: key.id() });
            }
        }
        Ok(())
    }

    /// A cell's swept values, in words.
    fn describe(&self, cell: usize) -> String {
        listed(self.values(cell).map(|(key, value)| format!("{} is {value}", label(key.id()))), "and")
    }
}
