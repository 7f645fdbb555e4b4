//! The parameters that line charts and heatmaps vary: one axis or two, and optionally a few values of a third
//! parameter, each in a chart of its own, or *panel*.
//!
//! Each combination of their values is a *cell*. The rest of the program knows a cell by its number in this grid.
//!
//! A [`Key`] is a parameter, and [`Values`] holds a value for every parameter, swept or not. A *rule* is a constraint
//! on those, such as a limit on memory, and breaking one gives a [`Refusal`].

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::axis::Axis;
use super::panel_axis::PanelAxis;
use super::settings::Settings;
use crate::experiment::params::{Key, Refusal, Value, Values, label};
use crate::text::listed;

/// Beyond this, drawing a heatmap and judging the claims on it would stall the page.
const MAX_CELLS: usize = 50_000;

/// A grid of cells, numbered along x, then y, then the panels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis, which line charts lack.
    pub y: Option<Axis>,
    /// The third parameter, if any.
    pub panels: Option<PanelAxis>,
}

/// The size of a sweep's grid. A dimension that it lacks has the size 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SweepShape {
    /// The values along x.
    pub columns: usize,
    /// The values along y.
    pub rows: usize,
    /// The panels.
    pub panels: usize,
}

/// Where a cell is in its sweep, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellPosition {
    /// Its index along x.
    pub column: usize,
    /// Its index along y.
    pub row: usize,
    /// Its panel.
    pub panel: usize,
}

/// One value of a swept parameter.
#[derive(PartialEq)]
pub(super) struct SweptValue {
    /// What this value adds to a cell's number, which is the sum of one such offset for each swept parameter. In
    /// a grid of 5 columns, the values of x add 0, 1, 2, …, and those of y add 0, 5, 10, ….
    pub cell_offset: usize,
    pub value: Value,
}

impl SweepShape {
    /// The number of cells in all the panels.
    pub fn cells(self) -> usize {
        self.columns * self.rows * self.panels
    }
}

impl Sweep {
    /// x, and y if there is one.
    pub fn axes(&self) -> impl Iterator<Item = &Axis> {
        std::iter::once(&self.x).chain(&self.y)
    }

    /// The numbers of columns, rows and panels.
    pub fn shape(&self) -> SweepShape {
        let columns = self.x.values.len();
        let rows = self.y.as_ref().map_or(1, |y| y.values.len());
        let panels = self.panels.as_ref().map_or(1, |panels| panels.values.len());
        SweepShape { columns, rows, panels }
    }

    /// The number of the cell at a position.
    pub fn cell(&self, CellPosition { column, row, panel }: CellPosition) -> usize {
        let SweepShape { columns, rows, .. } = self.shape();
        column + columns * (row + rows * panel)
    }

    /// The position of the cell with this number.
    pub fn position(&self, cell: usize) -> CellPosition {
        let SweepShape { columns, rows, .. } = self.shape();
        CellPosition { column: cell % columns, row: cell / columns % rows, panel: cell / columns / rows }
    }

    /// The numbers of one panel's cells.
    pub fn cells_of(&self, panel: usize) -> Range<usize> {
        let SweepShape { columns, rows, .. } = self.shape();
        let cells_per_panel = columns * rows;
        panel * cells_per_panel..(panel + 1) * cells_per_panel
    }

    /// The swept parameters: x, y, then the panels'.
    pub fn keys(&self) -> Vec<Key> {
        let panels_key = self.panels.as_ref().map(|panels| panels.key);
        self.axes().map(|axis| axis.key).chain(panels_key).collect()
    }

    /// What a cell sets, in the order of [`Self::keys`].
    pub fn values(&self, cell: usize) -> impl Iterator<Item = (Key, Value)> {
        let CellPosition { column, row, panel } = self.position(cell);
        let of_x = (self.x.key, self.x.value(column));
        let of_y = self.y.as_ref().map(|y| (y.key, y.value(row)));
        let of_panel = self.panels.as_ref().map(|panels| (panels.key, panels.values[panel].clone()));
        std::iter::once(of_x).chain(of_y).chain(of_panel)
    }

    /// The values that a parameter takes, if it is swept.
    pub(super) fn along(&self, key: Key) -> Option<Vec<SweptValue>> {
        let SweepShape { columns, rows, .. } = self.shape();
        if self.x.key == key {
            return Some(with_offsets(self.x.each_value(), 1));
        }
        if let Some(y) = &self.y
            && y.key == key
        {
            return Some(with_offsets(y.each_value(), columns));
        }
        let panels = self.panels.as_ref().filter(|panels| panels.key == key)?;
        Some(with_offsets(panels.values.iter().cloned(), columns * rows))
    }

    /// Every cell, in an order that fills a heatmap evenly: a coarse grid, then the cells that halve its spacing, and
    /// so on.
    pub(super) fn coarse_to_fine(&self) -> Vec<usize> {
        let SweepShape { columns, rows, panels } = self.shape();
        let coarsest = columns.max(rows).next_power_of_two();
        let mut cells = Vec::new();
        let mut spacing = coarsest;
        while spacing > 0 {
            for row in (0..rows).step_by(spacing) {
                for column in (0..columns).step_by(spacing) {
                    let is_on_coarser_grid = column.is_multiple_of(2 * spacing) && row.is_multiple_of(2 * spacing);
                    if spacing == coarsest || !is_on_coarser_grid {
                        cells.extend((0..panels).map(|panel| self.cell(CellPosition { column, row, panel })));
                    }
                }
            }
            spacing /= 2;
        }
        cells
    }

    /// Sets the swept values to one cell's.
    pub(super) fn apply(&self, cell: usize, all_values: &mut Values) {
        for (key, value) in self.values(cell) {
            all_values.set(key, value);
        }
    }

    /// The cell whose swept values are nearest those in `base`.
    pub(super) fn nearest(&self, base: &Values) -> usize {
        let column = self.x.nearest(base);
        let row = self.y.as_ref().map_or(0, |y| y.nearest(base));
        let panel = self.panels.as_ref().map_or(0, |panels| panels.nearest(base));
        self.cell(CellPosition { column, row, panel })
    }

    /// The corners of every panel, where memory and training time are at their extremes.
    pub(super) fn corners(&self) -> impl Iterator<Item = usize> {
        (0..self.shape().panels).flat_map(|panel| self.corners_of(panel))
    }

    /// The cells in one panel's corners.
    pub fn corners_of(&self, panel: usize) -> [usize; 4] {
        let SweepShape { columns, rows, .. } = self.shape();
        let right = columns - 1;
        let top = rows - 1;
        let cell_at = |column, row| self.cell(CellPosition { column, row, panel });
        [cell_at(0, 0), cell_at(right, 0), cell_at(0, top), cell_at(right, top)]
    }

    /// The cells on the edges of every panel: each value of an axis, with both ends of the other.
    fn edges(&self) -> Vec<usize> {
        let SweepShape { columns, rows, panels } = self.shape();
        let mut cells = Vec::new();
        for panel in 0..panels {
            for column in 0..columns {
                cells.push(self.cell(CellPosition { column, row: 0, panel }));
                cells.push(self.cell(CellPosition { column, row: rows - 1, panel }));
            }
            for row in 0..rows {
                cells.push(self.cell(CellPosition { column: 0, row, panel }));
                cells.push(self.cell(CellPosition { column: columns - 1, row, panel }));
            }
        }
        cells
    }

    /// Refuses a sweep that is too large, or in which any cell breaks a rule.
    ///
    /// Only the edges are tried. Nearly every rule is monotonic in each parameter, so that it breaks first in a corner.
    /// The exception is that a magnitude such as η may be 0 or 0.1, but not 10⁻²⁰. That rule is about one parameter,
    /// and monotonic in the d that may divide it. So an inner cell that breaks it has a cell at an end of its row or
    /// column that breaks it too.
    pub(super) fn check(&self, base: &Values) -> Result<(), Refusal> {
        self.check_keys_differ()?;
        let cells = self.shape().cells();
        if cells > MAX_CELLS {
            return Err(Refusal::TooManyCells { cells, limit: MAX_CELLS });
        }
        let mut cell_values = base.clone();
        // The corners come first, so that a refusal for cost names a cell that is far over the limit.
        for cell in self.corners().chain(self.edges()) {
            self.apply(cell, &mut cell_values);
            if let Err(cause) = Settings::new(&cell_values).check() {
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

/// Values that lie `stride` cells apart.
fn with_offsets(values: impl Iterator<Item = Value>, stride: usize) -> Vec<SweptValue> {
    values.enumerate().map(|(index, value)| SweptValue { cell_offset: index * stride, value }).collect()
}
