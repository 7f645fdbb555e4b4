//! What a figure shows, in coordinates from 0 to 1 with y upwards, free of any size or theme.

use std::rc::Rc;

use super::scale::Scale;
use super::style::{Ink, Stroke, Swatch};

/// A position across and up.
pub type Point = [f64; 2];

/// Charts that belong together.
#[derive(Clone, Default)]
pub struct Figure {
    /// Its heading.
    pub title: String,
    /// How to read it. An underscore starts a subscript.
    pub caption: String,
    /// Its legend.
    pub legend: Vec<LegendKey>,
    /// Its panels.
    pub charts: Vec<Chart>,
    /// Its colour bars.
    pub bars: Vec<Chart>,
    /// The panels' proportions.
    pub shape: Shape,
    /// How many panels belong in one row, if they come in such groups.
    pub row: usize,
}

/// The proportions that suit a figure's panels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// Wider than high.
    #[default]
    Plot,
    /// Nearly square.
    Map,
    /// A drawing without axes.
    Sketch,
}

/// One entry of a legend.
#[derive(Clone, Debug, PartialEq)]
pub struct LegendKey(pub Swatch, pub String);

/// One panel.
#[derive(Clone, Default)]
pub struct Chart {
    /// Its heading.
    pub title: String,
    /// The x and y axes; a sketch has none.
    pub axes: Option<[Scale; 2]>,
    /// What is drawn, from the back to the front.
    pub marks: Vec<Mark>,
    /// The result in words, for those who cannot see it.
    pub summary: String,
    /// Its exact values.
    pub probe: Option<Probe>,
}

/// The places where a chart has exact values to give.
#[derive(Clone)]
pub struct Probe {
    /// Ascending positions along x and along y. Without any, the whole axis is one place.
    pub stops: [Vec<f64>; 2],
    /// The values at one stop of each axis.
    pub read: Rc<dyn Fn([usize; 2]) -> Readout>,
}

/// A tooltip.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Readout {
    /// Where it is.
    pub heading: String,
    /// Names with their values.
    pub rows: Vec<(Option<Swatch>, String, String)>,
    /// The region that it describes, as its lower left and upper right corners.
    pub region: [Point; 2],
    /// The number of the cell that it describes, if that can be chosen.
    pub cell: Option<usize>,
}

/// Something drawn.
#[derive(Clone)]
pub enum Mark {
    /// A line, broken wherever a point is not finite.
    Line(Vec<Point>, Stroke),
    /// A filled polygon.
    Area(Vec<Point>, Stroke),
    /// A filled rectangle between two corners.
    Block([Point; 2], Stroke),
    /// Symbols of this radius in ems.
    Symbols(Vec<Point>, Swatch, f64),
    /// An arrow from the first point to the second.
    Arrow([Point; 2], Stroke),
    /// Text whose middle is at the point's height.
    Text(Point, String, Ink, Align),
    /// A grid that fills a region, row by row from the bottom.
    Cells {
        /// Its lower left and upper right corners.
        region: [Point; 2],
        /// Cells in a row.
        columns: usize,
        /// The cells.
        cells: Vec<Cell>,
    },
}

/// One part of a grid.
#[derive(Clone, Copy)]
pub enum Cell {
    /// Nothing is known of it yet.
    Empty,
    /// A colour, mixed with the paper's to this strength.
    Filled(Ink, f64),
    /// It will have no value.
    Crossed,
}

/// Which part of a text stands at its point.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// The whole plotting area.
pub const WHOLE: [Point; 2] = [[0.0; 2], [1.0; 2]];

/// The centres of this many equal parts of an axis.
pub fn centres(count: usize) -> Vec<f64> {
    (0..count).map(|index| (index as f64 + 0.5) / count as f64).collect()
}

/// The index of the nearest of these ascending positions.
pub fn nearest(stops: &[f64], position: f64) -> usize {
    stops.windows(2).take_while(|pair| pair[0] + pair[1] < 2.0 * position).count()
}

/// One part of a grid of this many columns and rows.
pub fn part(index: [usize; 2], counts: [usize; 2]) -> [Point; 2] {
    [0, 1].map(|far| [0, 1].map(|axis| (index[axis] + far) as f64 / counts[axis] as f64))
}

impl Figure {
    /// Panels in a row, where there is room.
    pub fn columns(&self) -> usize {
        match self.charts.len() {
            count if count > self.row && (2..=4).contains(&self.row) => self.row,
            count @ ..=4 => count.max(1),
            5 | 6 | 9 => 3,
            _ => 4,
        }
    }
}

impl Chart {
    /// Whether it has values to give.
    pub fn is_readable(&self) -> bool {
        self.probe.is_some()
    }

    /// The values nearest a point.
    pub fn read(&self, point: Point) -> Option<Readout> {
        self.probe.as_ref().map(|probe| (probe.read)(probe.nearest(point)))
    }

    /// The place this many stops away from a point.
    pub fn moved(&self, point: Point, by: [isize; 2]) -> Point {
        let Some(probe) = &self.probe else { return point };
        let nearest = probe.nearest(point);
        [0, 1].map(|axis| *probe.stops[axis].get(nearest[axis].saturating_add_signed(by[axis])).unwrap_or(&point[axis]))
    }
}

impl Probe {
    /// The readouts at these stops along x, as sentences.
    pub fn in_words(&self, stops: impl Iterator<Item = usize>) -> String {
        let sentence = |Readout { heading, rows, .. }| {
            format!(
                "{heading}. {}.",
                Vec::from_iter(rows.into_iter().map(|(_, name, value)| format!("{name} {value}"))).join("; ")
            )
        };
        Vec::from_iter(stops.map(|stop| sentence((self.read)([stop, 0])))).join(" ")
    }

    fn nearest(&self, point: Point) -> [usize; 2] {
        [0, 1].map(|axis| nearest(&self.stops[axis], point[axis]))
    }
}
