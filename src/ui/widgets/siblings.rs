//! Lays a figure's charts out at the size that the page has given their canvases.
//!
//! The charts are drawn one by one, but must agree on their font size and the height of their headings.

use std::cell::Cell;
use std::rc::Rc;

use crate::plot::{Chart, ChartLayout, Rect, Typesetting};

/// A canvas's size and its font size, in CSS pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CanvasSize {
    pub bounds: Rect,
    pub em: f64,
}

/// Charts that the page gives one size, and that share their typesetting.
struct Siblings {
    charts: Vec<Chart>,
    /// The typesetting that the first chart to be drawn computed, cached for the other charts with the size that it
    /// fits.
    typesetting: Cell<Option<(CanvasSize, Typesetting)>>,
}

/// One chart among its siblings.
#[derive(Clone)]
pub struct Sibling {
    siblings: Rc<Siblings>,
    index: usize,
}

impl Sibling {
    pub fn each_of(charts: Vec<Chart>) -> impl Iterator<Item = Self> {
        let siblings = Rc::new(Siblings { charts, typesetting: Cell::default() });
        (0..siblings.charts.len()).map(move |index| Self { siblings: siblings.clone(), index })
    }

    pub fn chart(&self) -> &Chart {
        &self.siblings.charts[self.index]
    }

    pub fn layout(&self, size: CanvasSize) -> ChartLayout {
        // The columns of a grid differ by fractions of a pixel.
        let bounds = Rect { width: size.bounds.width.floor(), height: size.bounds.height.floor(), ..size.bounds };
        let shared = CanvasSize { bounds, em: size.em };
        let typesetting = match self.siblings.typesetting.get() {
            Some((known, typesetting)) if known == shared => typesetting,
            _ => Typesetting::fitting(&self.siblings.charts, bounds, size.em),
        };
        self.siblings.typesetting.set(Some((shared, typesetting)));
        ChartLayout::new(self.chart(), size.bounds, typesetting)
    }
}

/// A new drawing of a figure has new charts, so they are compared by identity.
impl PartialEq for Sibling {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.siblings, &other.siblings) && self.index == other.index
    }
}
