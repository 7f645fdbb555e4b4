//! Points and rectangles in a chart's own coordinates, which run from 0 to 1 across and up its plotting area.

/// The coordinates `[x, y]`.
pub type Point = [f64; 2];

/// A rectangle in a chart's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Region {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
}

impl Region {
    /// The whole plotting area.
    pub const WHOLE: Self = Self { left: 0.0, right: 1.0, bottom: 0.0, top: 1.0 };

    /// A region without width, from the bottom of the plotting area to its top.
    pub fn vertical_line(x: f64) -> Self {
        Self { left: x, right: x, ..Self::WHOLE }
    }

    /// One of `count` equal columns of the plotting area, numbered from the left.
    pub fn column(index: usize, count: usize) -> Self {
        Self { left: index as f64 / count as f64, right: (index + 1) as f64 / count as f64, ..Self::WHOLE }
    }

    /// The part of this column that lies in one of `count` equal rows of the plotting area, numbered from the bottom.
    pub fn in_row(self, index: usize, count: usize) -> Self {
        Self { bottom: index as f64 / count as f64, top: (index + 1) as f64 / count as f64, ..self }
    }

    /// The lower left and the upper right corner.
    pub fn corners(self) -> [Point; 2] {
        [[self.left, self.bottom], [self.right, self.top]]
    }

    /// The point at the region's centre.
    pub fn centre(self) -> Point {
        [(self.left + self.right) / 2.0, (self.bottom + self.top) / 2.0]
    }

    /// The middle of the region's lower edge, where a caption hangs.
    pub fn bottom_centre(self) -> Point {
        [(self.left + self.right) / 2.0, self.bottom]
    }

    /// The region's extent along x.
    pub fn width(self) -> f64 {
        self.right - self.left
    }

    /// The region's extent along y.
    pub fn height(self) -> f64 {
        self.top - self.bottom
    }
}

/// The centres of `count` equal parts of the interval from 0 to 1.
pub fn centres(count: usize) -> Vec<f64> {
    (0..count).map(|index| (index as f64 + 0.5) / count as f64).collect()
}

/// Whether a point can be drawn. plotters would put one with an infinite or NaN coordinate on the chart's edge.
pub(super) fn is_finite([x, y]: Point) -> bool {
    x.is_finite() && y.is_finite()
}
