//! A figure as data: its text, its legend and its panels, without any size or theme.

use super::chart::Chart;
use super::legend::LegendEntry;

/// The most panels that stand side by side.
const MAX_COLUMNS: usize = 4;

/// Charts that share a title, a caption and a legend.
#[derive(Clone, Default)]
pub struct Figure {
    /// The heading.
    pub title: String,
    /// How to read the figure. The page sets "σ_d" with a subscript, and "d^0.25" with a superscript.
    pub caption: String,
    /// The legend.
    pub legend: Vec<LegendEntry>,
    /// The panels.
    pub charts: Vec<Chart>,
    /// The colour bars, which stand under the panels.
    pub colour_bars: Vec<Chart>,
    /// The panels' proportions.
    pub panel_shape: PanelShape,
    /// Which example the figure shows, if the reader can step through several.
    pub paging: Option<Paging>,
    /// If above 1, the panels come in groups of this many, such as one for each method. Each group starts a row.
    pub group_size: usize,
}

/// The proportions that suit a figure's panels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PanelShape {
    /// Wider than high.
    #[default]
    Plot,
    /// Nearly square, for heatmaps.
    Map,
    /// Diagrams and images without axes, in the proportions of their own [`Margins`](super::Margins).
    Sketch,
}

/// A figure's place among the examples that the reader can step through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paging {
    /// The example that is shown, from 0.
    pub index: usize,
    /// The number of examples.
    pub count: usize,
}

impl Figure {
    /// How many groups of panels the figure has.
    pub fn groups(&self) -> usize {
        if self.group_size > 1 { self.charts.len().div_ceil(self.group_size) } else { 1 }
    }

    /// How many panels stand in a row, where there is room.
    pub fn columns(&self) -> usize {
        if self.groups() > 1 {
            let fits_one_row = self.group_size <= MAX_COLUMNS;
            return if fits_one_row { self.group_size } else { self.group_size.div_ceil(2) };
        }
        match self.charts.len() {
            // Rows of three leave fewer gaps for these counts.
            5 | 6 | 9 => 3,
            count => count.clamp(1, MAX_COLUMNS),
        }
    }
}
