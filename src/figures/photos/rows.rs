//! A chart with a row for each method: its name on the left, its marks along a shared axis, and its numbers on the right.

use crate::plot::{Align, Label, Mark, Scale, centres};

pub struct Rows {
    /// Each row's height on the chart, the first at the top.
    pub heights: Vec<f64>,
    /// The vertical axis, with their names.
    pub axis: Scale,
}

impl Rows {
    pub fn new(names: Vec<&str>) -> Self {
        let heights: Vec<f64> = centres(names.len()).into_iter().rev().collect();
        let axis = Scale::named(heights.iter().copied().zip(names.into_iter().map(String::from)));
        Self { heights, axis }
    }

    /// A row's numbers.
    pub fn numbers(&self, row: usize, text: String) -> Mark {
        self.beside(row, text).bold().into()
    }

    /// Why a row has none.
    pub fn note(&self, row: usize, text: String) -> Mark {
        self.beside(row, text).muted().into()
    }

    fn beside(&self, row: usize, text: String) -> Label {
        Label::new([1.0, self.heights[row]], text).aligned(Align::Left).shifted(0.8, 0.0)
    }
}
