//! The exact values that a chart shows under the pointer, or reads out to a screen reader.
//!
//! A heatmap may have 50,000 cells, so a chart holds a function that makes a tooltip when one is asked for.

use std::rc::Rc;

use super::region::{Point, Region};
use super::style::Swatch;

/// The values at one place of a chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Tooltip {
    /// The place in words, such as "Step 300".
    pub heading: String,
    /// The values at that place.
    pub rows: Vec<TooltipRow>,
    /// The part of the chart to highlight.
    pub region: Region,
    /// The index of the cell (one setting of a parameter sweep) that a click opens, if any.
    pub cell: Option<usize>,
}

/// One named value in a tooltip.
#[derive(Clone, Debug, PartialEq)]
pub struct TooltipRow {
    /// The line or symbol that the chart draws this value with, if any.
    pub swatch: Option<Swatch>,
    /// The value's name.
    pub name: String,
    /// The value as text.
    pub value: String,
}

impl TooltipRow {
    /// A row that starts with a swatch of its line or symbol.
    pub fn new(swatch: Swatch, name: impl Into<String>, value: String) -> Self {
        Self { swatch: Some(swatch), name: name.into(), value }
    }

    /// A row of text alone.
    pub fn plain(name: impl Into<String>, value: String) -> Self {
        Self { swatch: None, name: name.into(), value }
    }
}

impl Tooltip {
    /// The tooltip as two sentences.
    pub fn in_words(&self) -> String {
        let values: Vec<String> = self.rows.iter().map(|row| format!("{} {}", row.name, row.value)).collect();
        format!("{}. {}.", self.heading, values.join("; "))
    }
}

/// Where a chart has tooltips, and how to make them. The pointer snaps to the nearest *stop* along each axis.
#[derive(Clone)]
pub struct TooltipSource {
    /// Ascending positions. If there are none, the tooltip does not depend on x.
    x_stops: Vec<f64>,
    y_stops: Vec<f64>,
    /// Takes the index of a stop along x, and of one along y.
    make: Rc<dyn Fn(usize, usize) -> Tooltip>,
}

impl TooltipSource {
    /// A tooltip at each pair of ascending positions. `make` takes their indices, x first.
    pub fn grid(x_stops: Vec<f64>, y_stops: Vec<f64>, make: impl Fn(usize, usize) -> Tooltip + 'static) -> Self {
        Self { x_stops, y_stops, make: Rc::new(make) }
    }

    /// A tooltip at each of these ascending positions along x. `make` takes the position's index.
    pub fn along_x(stops: Vec<f64>, make: impl Fn(usize) -> Tooltip + 'static) -> Self {
        Self::grid(stops, Vec::new(), move |column, _| make(column))
    }

    /// A tooltip at each of these ascending positions along y. `make` takes the position's index.
    pub fn along_y(stops: Vec<f64>, make: impl Fn(usize) -> Tooltip + 'static) -> Self {
        Self::grid(Vec::new(), stops, move |_, row| make(row))
    }

    /// One tooltip for the whole chart.
    pub fn single(tooltip: Tooltip) -> Self {
        Self::grid(Vec::new(), Vec::new(), move |_, _| tooltip.clone())
    }

    /// The tooltips at these stops along x, as sentences.
    pub fn in_words(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let sentences: Vec<String> = columns.into_iter().map(|column| (self.make)(column, 0).in_words()).collect();
        sentences.join(" ")
    }

    pub(super) fn nearest_to(&self, [x, y]: Point) -> Tooltip {
        (self.make)(nearest(&self.x_stops, x), nearest(&self.y_stops, y))
    }

    /// The place this many stops from a point. Past an axis's last stop, that coordinate is unchanged.
    pub(super) fn moved(&self, [x, y]: Point, [right, up]: [isize; 2]) -> Point {
        let step = |stops: &[f64], position: f64, by: isize| {
            let index = nearest(stops, position).saturating_add_signed(by);
            stops.get(index).copied().unwrap_or(position)
        };
        [step(&self.x_stops, x, right), step(&self.y_stops, y, up)]
    }
}

/// The index of the nearest of these ascending positions, or 0 if there are none.
pub fn nearest(stops: &[f64], position: f64) -> usize {
    stops.array_windows().take_while(|[below, above]| (below + above) / 2.0 < position).count()
}
