//! The shapes and labels that a chart is drawn from, in its coordinates from 0 to 1.
//!
//! An *em* is the font size, as a unit of length.

use super::region::{Point, Region};
use super::style::{Ink, Stroke, Swatch};

/// One thing that is drawn.
#[derive(Clone)]
pub enum Mark {
    /// A polyline, broken wherever a point is not finite.
    Line(Vec<Point>, Stroke),
    /// A filled polygon.
    Polygon(Vec<Point>, Stroke),
    /// A filled rectangle. Opposite sides may be given in either order, as for a bar of a negative value.
    Rectangle(Region, Stroke),
    /// The same symbol at each of some points.
    Symbols {
        /// The symbols' centres.
        points: Vec<Point>,
        /// The symbols' shape and colour.
        swatch: Swatch,
        /// Each symbol's radius, in ems.
        radius: f64,
    },
    /// A straight arrow.
    Arrow {
        /// The arrow's tail.
        from: Point,
        /// The arrow's head.
        to: Point,
        /// The arrow's line style.
        stroke: Stroke,
    },
    /// Text, which is drawn over all the other marks.
    Text(Label),
    /// A grid of colours, such as a heatmap or an image. It must not cover a mark that comes before it, because an
    /// SVG has all its rasters under its other marks.
    Raster {
        /// The region that the raster fills.
        region: Region,
        /// Cells in a row.
        columns: usize,
        /// Each cell's fill, row by row from the bottom.
        fills: Vec<Fill>,
    },
}

/// What one cell of a raster shows.
#[derive(Clone, Copy)]
pub enum Fill {
    /// Grey, for a value that is not known yet.
    Empty,
    /// A colour, mixed with the background.
    Colour {
        /// The colour.
        ink: Ink,
        /// From 0 for the background alone to 1 for the full colour.
        strength: f64,
    },
    /// A cross, for a value that will never be known.
    Crossed,
}

impl Fill {
    /// A colour at full strength.
    pub fn solid(ink: Ink) -> Self {
        Self::Colour { ink, strength: 1.0 }
    }
}

impl Mark {
    /// A line across the whole plotting area.
    pub fn horizontal_line(y: f64, stroke: Stroke) -> Self {
        Self::Line(vec![[0.0, y], [1.0, y]], stroke)
    }

    /// A line up the whole plotting area.
    pub fn vertical_line(x: f64, stroke: Stroke) -> Self {
        Self::Line(vec![[x, 0.0], [x, 1.0]], stroke)
    }

    /// The outline of a region.
    pub fn outline(Region { left, right, bottom, top }: Region, stroke: Stroke) -> Self {
        Self::Line(vec![[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]], stroke)
    }
}

/// The horizontal alignment of text relative to its anchor point.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Text that is anchored to a point, and centred on it vertically.
#[derive(Clone)]
pub struct Label {
    pub(super) at: Point,
    /// Progressively shorter wordings, of which the first that fits is drawn. If none does, the last wraps.
    pub(super) wordings: Vec<String>,
    /// The width that the text must fit, in the chart's coordinates.
    pub(super) max_width: f64,
    /// The text's offset from the anchor point, in ems.
    pub(super) shift_right: f64,
    pub(super) shift_down: f64,
    pub(super) ink: Ink,
    pub(super) align: Align,
    pub(super) is_bold: bool,
    pub(super) has_background: bool,
}

impl Label {
    /// Plain text, centred on a point.
    pub fn new(at: Point, text: impl Into<String>) -> Self {
        Self {
            at,
            wordings: vec![text.into()],
            max_width: f64::INFINITY,
            shift_right: 0.0,
            shift_down: 0.0,
            ink: Ink::TEXT,
            align: Align::Centre,
            is_bold: false,
            has_background: false,
        }
    }

    /// Wraps the text to this width, in the chart's coordinates.
    pub fn max_width(self, max_width: f64) -> Self {
        Self { max_width, ..self }
    }

    /// Adds progressively shorter wordings to try before wrapping. All must have the same meaning.
    pub fn or_shorter(mut self, wordings: &[&str]) -> Self {
        self.wordings.extend(wordings.iter().map(|&wording| wording.into()));
        self
    }

    /// Offsets the label by ems to the right and down.
    pub fn shifted(self, right: f64, down: f64) -> Self {
        Self { shift_right: right, shift_down: down, ..self }
    }

    /// Sets the text's colour.
    pub fn coloured(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Gives the text the grey of the axes.
    pub fn muted(self) -> Self {
        self.coloured(Ink::MUTED)
    }

    /// Sets the horizontal alignment relative to the anchor point.
    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Puts a box of the background's colour behind the text, so that it can be read over cells and lines.
    pub fn with_background(self) -> Self {
        Self { has_background: true, ..self }
    }

    /// Sets the text in bold.
    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }
}

impl From<Label> for Mark {
    fn from(label: Label) -> Self {
        Self::Text(label)
    }
}
