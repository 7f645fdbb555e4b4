//! What a figure shows, in coordinates from 0 to 1 with y upwards, free of any size or theme.

use std::rc::Rc;

use super::mark::{Mark, Point};
use super::scale::Scale;
use super::style::Swatch;

/// Charts that belong together.
#[derive(Clone, Default)]
pub struct Figure {
    /// Its heading.
    pub title: String,
    /// How to read it. After a Greek letter, an underscore starts a subscript.
    pub caption: String,
    /// Its legend.
    pub legend: Vec<LegendKey>,
    /// Its panels.
    pub charts: Vec<Chart>,
    /// Its colour bars.
    pub bars: Vec<Chart>,
    /// The panels' proportions.
    pub shape: Shape,
    /// Which of several like it this is, from 0, and how many there are, if the reader can step through them.
    pub page: Option<[usize; 2]>,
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
    /// Drawings without axes, in the proportions of their own [`Margins`].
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
    /// A few words after the heading, or under it.
    pub subtitle: String,
    /// Lines of a small symbol before the heading, from −1 to 1 across and up.
    pub icon: Vec<Vec<Point>>,
    /// What surrounds the plotting area.
    pub border: Border,
    /// What is drawn, from the back to the front.
    pub marks: Vec<Mark>,
    /// The result in words, for those who cannot see it.
    pub summary: String,
    /// Its exact values.
    pub probe: Option<Probe>,
}

/// What surrounds a chart's plotting area.
#[derive(Clone)]
pub enum Border {
    /// The x and the y axis. The area takes whatever room they leave.
    Axes(Box<[Scale; 2]>),
    /// Room for the drawing's own labels.
    Margins(Margins),
}

/// A drawing that keeps its proportions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margins {
    /// The area's width over its height.
    pub aspect: f64,
    /// The least width of the area, in ems, at which its labels have room.
    pub least_width: f64,
    /// Ems to the left of the area.
    pub left: f64,
    /// Ems to its right.
    pub right: f64,
    /// Ems below it.
    pub bottom: f64,
}

impl Border {
    /// These axes.
    pub fn axes(x: Scale, y: Scale) -> Self {
        Self::Axes(Box::new([x, y]))
    }
}

impl Default for Border {
    fn default() -> Self {
        Self::Margins(Margins { aspect: 1.5, least_width: 0.0, left: 0.0, right: 0.0, bottom: 0.0 })
    }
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
    /// How many groups of panels it has.
    pub fn groups(&self) -> usize {
        if self.row > 1 { self.charts.len().div_ceil(self.row) } else { 1 }
    }

    /// Panels in a row, where there is room.
    pub fn columns(&self) -> usize {
        match self.charts.len() {
            _ if self.groups() > 1 && self.row <= 4 => self.row,
            _ if self.groups() > 1 => self.row.div_ceil(2),
            count @ ..=4 => count.max(1),
            5 | 6 | 9 => 3,
            _ => 4,
        }
    }
}

impl Chart {
    /// Its margins, if it is a drawing without axes.
    pub fn margins(&self) -> Option<&Margins> {
        if let Border::Margins(margins) = &self.border { Some(margins) } else { None }
    }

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

impl Readout {
    /// It as two sentences, for those who cannot see it.
    pub fn in_words(&self) -> String {
        let values: Vec<String> = self.rows.iter().map(|(_, name, value)| format!("{name} {value}")).collect();
        format!("{}. {}.", self.heading, values.join("; "))
    }
}

impl Probe {
    /// The readouts at these stops along x, as sentences.
    pub fn in_words(&self, stops: impl Iterator<Item = usize>) -> String {
        let sentences: Vec<String> = stops.map(|stop| (self.read)([stop, 0]).in_words()).collect();
        sentences.join(" ")
    }

    fn nearest(&self, point: Point) -> [usize; 2] {
        [0, 1].map(|axis| nearest(&self.stops[axis], point[axis]))
    }
}
