//! Rectangles in pixels, and the map between a chart's coordinates and the pixels of its plotting area.

use super::region::Point;

/// A rectangle in CSS pixels, with y downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    /// The pixel at which a chart's point lies, if this is its plotting area.
    pub fn pixel(&self, [x, y]: Point) -> Point {
        [self.left + x * self.width, self.top + (1.0 - y) * self.height]
    }

    /// The inverse of [`Self::pixel`].
    pub fn point(&self, [x, y]: Point) -> Point {
        [(x - self.left) / self.width, 1.0 - (y - self.top) / self.height]
    }

    pub(super) fn right(&self) -> f64 {
        self.left + self.width
    }

    pub(super) fn bottom(&self) -> f64 {
        self.top + self.height
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let across = self.left < other.right() && other.left < self.right();
        let down = self.top < other.bottom() && other.top < self.bottom();
        across && down
    }
}
