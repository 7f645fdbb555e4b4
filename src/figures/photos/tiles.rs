//! Photographs in a grid, each over two lines of text.

use crate::photos::{CLASSES, Image, SIDE};
use crate::plot::{Border, Cell, Ink, Label, Margins, Mark, Point, Stroke};

/// A tile's picture, and its height with the text, in units of its width.
const PICTURE: f64 = 0.94;
const HEIGHT: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct Tiles {
    pub columns: usize,
    pub rows: usize,
    /// The ems that a tile needs for its longest line of text.
    pub least_width: f64,
}

impl Tiles {
    /// The last row's text lies in the margin, so that it has room at any size.
    fn height(self) -> f64 {
        HEIGHT * (self.rows - 1) as f64 + PICTURE
    }

    pub fn border(self) -> Border {
        let columns = self.columns as f64;
        Border::Margins(Margins {
            aspect: columns / self.height(),
            least_width: columns * self.least_width,
            left: 0.2,
            right: 0.8,
            bottom: 3.0,
        })
    }

    /// Where a picture lies, counted row by row from the top.
    pub fn region(self, index: usize) -> [Point; 2] {
        let (left, top) = ((index % self.columns) as f64, HEIGHT * (index / self.columns) as f64);
        [[left, top + PICTURE], [left + PICTURE, top]].map(|[x, y]| [x / self.columns as f64, 1.0 - y / self.height()])
    }

    pub fn picture(self, index: usize, image: &Image) -> Mark {
        let grey = |brightness: f32| Cell::Filled(Ink::fixed([(255.0 * brightness + 0.5) as u8; 3]), 1.0);
        let cells = (0..SIDE).rev().flat_map(|row| image.brightnesses(row)).map(grey).collect();
        Mark::Cells { region: self.region(index), columns: SIDE, cells }
    }

    /// The place of a picture that is not there yet.
    pub fn blank(self, index: usize) -> Mark {
        Mark::Block(self.region(index), Stroke::solid(Ink::GRID, 0.0))
    }

    /// One line under a picture, in the first of its wordings that fits.
    pub fn text(self, index: usize, line: usize, wordings: [&str; 2]) -> Label {
        let [[left, bottom], [right, _]] = self.region(index);
        let label =
            Label::new([(left + right) / 2.0, bottom], wordings[0]).within(1.0 / self.columns as f64, &wordings[1..]);
        label.shifted(0.0, 0.85 + 1.15 * line as f64)
    }
}

/// A class's name, and a shorter one.
pub fn names(class: usize) -> [&'static str; 2] {
    [CLASSES[class], ["Tee", "Trous.", "Pull.", "Dress", "Coat", "Sand.", "Shirt", "Sneak.", "Bag", "Boot"][class]]
}
