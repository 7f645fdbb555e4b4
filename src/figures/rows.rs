//! Lays a chart out in named rows: each has its name on the left, its marks along a shared axis, and any numbers on
//! the right.
//!
//! Shifts of labels are in *ems*, multiples of the font size.

use crate::plot::{Align, Label, Mark, Region, Scale, Tick, centres};

/// A bar reaches this fraction of its row's height above and below the middle.
const BAR_HALF_HEIGHT: f64 = 0.3;
/// Bars are sized as if there were at least this many rows, which caps their thickness.
const MIN_ROWS: usize = 3;

/// Rows of equal height, numbered from the top.
pub struct NamedRows {
    /// The y coordinate of each row's middle.
    pub middles: Vec<f64>,
    /// The vertical axis, with the rows' names.
    pub axis: Scale,
}

impl NamedRows {
    pub fn new(names: Vec<&str>) -> Self {
        let middles: Vec<f64> = centres(names.len()).into_iter().rev().collect();
        let ticks = middles.iter().zip(names).map(|(&middle, name)| Tick::new(middle, name)).collect();
        Self { middles, axis: Scale::categorical(ticks) }
    }

    /// A horizontal bar in a row, between two x coordinates.
    pub fn bar(&self, row: usize, left: f64, right: f64) -> Region {
        let half_height = BAR_HALF_HEIGHT / self.middles.len().max(MIN_ROWS) as f64;
        Region { left, right, bottom: self.middles[row] - half_height, top: self.middles[row] + half_height }
    }

    /// A row's numbers, to the right of the plotting area.
    pub fn numbers(&self, row: usize, text: String) -> Mark {
        self.beside(row, text).bold().into()
    }

    /// A note to the right of the plotting area that says why a row has no numbers.
    pub fn note(&self, row: usize, text: String) -> Mark {
        self.beside(row, text).muted().into()
    }

    fn beside(&self, row: usize, text: String) -> Label {
        Label::new([1.0, self.middles[row]], text).aligned(Align::Left).shifted(0.8, 0.0)
    }
}
