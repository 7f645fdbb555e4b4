//! Lays Fashion-MNIST images out in a grid of tiles, each with a picture over two lines of text.
//!
//! Margins and shifts of labels are in *ems*, multiples of the font size.

use crate::photos::{CLASSES, Image, SIDE};
use crate::plot::{Border, Fill, Ink, Label, Margins, Mark, Region, Stroke};

/// A picture's side, and a tile's height with its text, in units of a tile's width.
const PICTURE_SIDE: f64 = 0.94;
const TILE_HEIGHT: f64 = 1.5;
/// From a picture to the middle of its first line of text, and from that to the second, in ems.
const FIRST_LINE: f64 = 0.85;
const LINE_HEIGHT: f64 = 1.15;

/// The classes' names, for a tile that is too narrow for the full ones.
pub const SHORT_CLASSES: [&str; CLASSES.len()] =
    ["Tee", "Trous.", "Pull.", "Dress", "Coat", "Sand.", "Shirt", "Sneak.", "Bag", "Boot"];

/// A grid that fills a chart. Its tiles are numbered row by row from the top left.
#[derive(Clone, Copy)]
pub struct PhotoGrid {
    pub columns: usize,
    pub rows: usize,
    /// The ems that a tile needs for its longest line of text.
    pub min_tile_width: f64,
}

impl PhotoGrid {
    pub fn tiles(self) -> usize {
        self.columns * self.rows
    }

    /// In units of a tile's width. The last row's text lies in the margin, so that it has room at any size.
    fn height(self) -> f64 {
        TILE_HEIGHT * (self.rows - 1) as f64 + PICTURE_SIDE
    }

    /// The chart's proportions and margins.
    pub fn border(self) -> Border {
        let columns = self.columns as f64;
        Border::Margins(Margins {
            aspect: columns / self.height(),
            min_width: columns * self.min_tile_width,
            left: 0.2,
            right: 0.8,
            bottom: 3.0,
        })
    }

    /// Where a tile's picture lies.
    pub fn region(self, tile: usize) -> Region {
        let from_left = (tile % self.columns) as f64;
        let from_top = TILE_HEIGHT * (tile / self.columns) as f64;
        Region {
            left: from_left / self.columns as f64,
            right: (from_left + PICTURE_SIDE) / self.columns as f64,
            bottom: 1.0 - (from_top + PICTURE_SIDE) / self.height(),
            top: 1.0 - from_top / self.height(),
        }
    }

    /// An image in shades of grey.
    pub fn picture(self, tile: usize, image: &Image) -> Mark {
        let grey = |brightness: f32| Fill::solid(Ink::fixed([(255.0 * brightness + 0.5) as u8; 3]));
        // An image's rows start at the top, and a raster's at the bottom.
        let fills = (0..SIDE).rev().flat_map(|row| image.brightnesses(row)).map(grey).collect();
        Mark::Raster { region: self.region(tile), columns: SIDE, fills }
    }

    /// Grey squares in place of all the pictures, until the pictures are available.
    pub fn placeholders(self) -> Vec<Mark> {
        (0..self.tiles()).map(|tile| Mark::Rectangle(self.region(tile), Stroke::fill(Ink::GRID))).collect()
    }

    /// A class's name, as the first line under a picture.
    pub fn class_name(self, tile: usize, class: usize) -> Label {
        self.text(tile, 0, CLASSES[class], SHORT_CLASSES[class])
    }

    /// A word and a class, such as "not coat", as the second line.
    pub fn remark(self, tile: usize, word: &str, class: usize) -> Label {
        // "T-shirt" keeps its capital.
        let phrase = |name: &str| format!("{word} {}", name.to_ascii_lowercase().replace("t-shirt", "T-shirt"));
        self.text(tile, 1, &phrase(CLASSES[class]), &phrase(SHORT_CLASSES[class])).muted()
    }

    /// Line 0 or 1 under a picture, in its short wording if the long one does not fit. A label's shift counts downwards.
    pub fn text(self, tile: usize, line: usize, long: &str, short: &str) -> Label {
        Label::new(self.region(tile).bottom_centre(), long)
            .or_shorter(&[short])
            .max_width(1.0 / self.columns as f64)
            .shifted(0.0, FIRST_LINE + LINE_HEIGHT * line as f64)
    }
}
