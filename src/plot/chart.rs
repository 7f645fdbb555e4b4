//! One panel of a figure as data, which can then be drawn at any size and in any theme. Its coordinates run from 0 to 1
//! across the plotting area, with y upwards.
//!
//! An *em* is the font size, as a unit of length.

use super::mark::Mark;
use super::region::{Point, Region};
use super::scale::Scale;
use super::tooltip::{Tooltip, TooltipSource};

/// One panel.
#[derive(Clone, Default)]
pub struct Chart {
    /// The heading.
    pub title: String,
    /// A few words after the heading, or under it.
    pub subtitle: String,
    /// The polylines of a small symbol before the heading, from −1 to 1 across and up.
    pub icon: Vec<Vec<Point>>,
    /// What surrounds the plotting area.
    pub border: Border,
    /// What is drawn, from the back to the front.
    pub marks: Vec<Mark>,
    /// The result in words, for screen readers.
    pub summary: String,
    /// The exact values that the chart shows under the pointer, if any.
    pub tooltips: Option<TooltipSource>,
    /// The parts of the chart that the reader can switch on and off, if any.
    pub toggles: Vec<Toggle>,
}

/// A part of a chart that works as a button.
#[derive(Clone)]
pub struct Toggle {
    /// The button's clickable area.
    pub region: Region,
    /// What the button does, in words.
    pub label: String,
    /// Whether the chart shows the button switched on.
    pub is_on: bool,
    /// The name of the URL's field that a press changes, such as `blank` for Cutout's patches.
    pub setting: &'static str,
    /// That setting's value after the press.
    pub value: String,
}

/// What surrounds a chart's plotting area.
#[derive(Clone)]
pub enum Border {
    /// Two axes. The plotting area takes whatever room they leave.
    Axes {
        /// The horizontal axis.
        x: Scale,
        /// The vertical axis.
        y: Scale,
    },
    /// Blank margins around a diagram or an image, for its own labels.
    Margins(Margins),
}

/// The proportions that a chart without axes keeps, and the room around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margins {
    /// The plotting area's width over its height.
    pub aspect: f64,
    /// The least width of the area, in ems, at which its labels have room.
    pub min_width: f64,
    /// Ems to the left of the area.
    pub left: f64,
    /// Ems to the right of the area.
    pub right: f64,
    /// Ems below the area.
    pub bottom: f64,
}

impl Default for Border {
    fn default() -> Self {
        Self::Margins(Margins { aspect: 1.5, min_width: 0.0, left: 0.0, right: 0.0, bottom: 0.0 })
    }
}

impl Chart {
    /// The chart's margins, if it has no axes.
    pub fn margins(&self) -> Option<&Margins> {
        match &self.border {
            Border::Margins(margins) => Some(margins),
            Border::Axes { .. } => None,
        }
    }

    /// Whether the chart has exact values to show.
    pub fn has_tooltips(&self) -> bool {
        self.tooltips.is_some()
    }

    /// The tooltip nearest a point.
    pub fn tooltip_at(&self, point: Point) -> Option<Tooltip> {
        Some(self.tooltips.as_ref()?.nearest_to(point))
    }

    /// Where arrow keys move the keyboard's cursor from a point: `by` counts the data points to go along x and along y.
    pub fn moved(&self, point: Point, by: [isize; 2]) -> Point {
        self.tooltips.as_ref().map_or(point, |tooltips| tooltips.moved(point, by))
    }
}
