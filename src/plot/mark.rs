//! The things that a chart is drawn from.

use super::style::{Ink, Stroke, Swatch};

/// A position across and up.
pub type Point = [f64; 2];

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
    /// Words.
    Text(Label),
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

/// Text whose middle is at a point's height.
#[derive(Clone)]
pub struct Label {
    pub(super) at: Point,
    /// Ever shorter wordings, of which the first that fits is drawn. If none does, the last wraps.
    pub(super) wordings: Vec<String>,
    /// The width that it must fit, in the chart's coordinates.
    pub(super) room: f64,
    /// Ems to the right and down.
    pub(super) shift: [f64; 2],
    pub(super) ink: Ink,
    pub(super) align: Align,
    pub(super) is_bold: bool,
    pub(super) has_plate: bool,
}

impl Label {
    /// Plain text, centred on a point.
    pub fn new(at: Point, text: impl Into<String>) -> Self {
        Self {
            at,
            wordings: vec![text.into()],
            room: f64::INFINITY,
            shift: [0.0; 2],
            ink: Ink::TEXT,
            align: Align::Centre,
            is_bold: false,
            has_plate: false,
        }
    }

    /// The same within this width, with shorter wordings to try before it wraps. They must all say the same.
    pub fn within(mut self, room: f64, shorter: &[&str]) -> Self {
        self.wordings.extend(shorter.iter().map(|&wording| wording.into()));
        Self { room, ..self }
    }

    /// The same, moved by ems to the right and down.
    pub fn shifted(self, right: f64, down: f64) -> Self {
        Self { shift: [right, down], ..self }
    }

    /// The same in another colour.
    pub fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// The same in the colour of axes.
    pub fn muted(self) -> Self {
        self.inked(Ink::MUTED)
    }

    /// The same with this part at its point.
    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The same on a patch of the paper's colour, so that it can be read over cells and lines.
    pub fn on_plate(self) -> Self {
        Self { has_plate: true, ..self }
    }

    /// The same in bold.
    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }
}

impl From<Label> for Mark {
    fn from(label: Label) -> Self {
        Self::Text(label)
    }
}

impl Mark {
    /// A line right across, at this height.
    pub fn level(height: f64, stroke: Stroke) -> Self {
        Self::Line(vec![[0.0, height], [1.0, height]], stroke)
    }

    /// The outline of the rectangle between two corners.
    pub fn outline([[left, bottom], [right, top]]: [Point; 2], stroke: Stroke) -> Self {
        Self::Line(vec![[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]], stroke)
    }
}
