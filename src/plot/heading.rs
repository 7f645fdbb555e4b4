//! A chart's icon, title and subtitle, wrapped to its width.
//!
//! Lengths are in ems, multiples of the font size, unless they are a [`Rect`].

use super::chart::{Border, Chart};
use super::mark::Align;
use super::rect::Rect;
use super::region::Point;
use super::style::Ink;
use super::text::{Font, LINE_HEIGHT, PlacedText};

/// The icon's width, with the gap after it.
const ICON_WIDTH: f64 = 1.35;
/// The gap between a title and a subtitle on one line.
const GAP: f64 = 0.6;
/// From the top of the heading to the middle of its first line.
const FIRST_LINE: f64 = 0.9;
/// The room above a plotting area that has no heading.
const EMPTY_HEIGHT: f64 = 0.6;

/// One chart's heading, broken into lines.
pub struct Heading {
    title: Vec<String>,
    subtitle: Vec<String>,
    is_subtitle_below: bool,
    /// The room for the icon.
    indent: f64,
}

impl Heading {
    /// The heading of a chart of this width.
    pub fn new(chart: &Chart, width: f64, is_subtitle_below: bool) -> Self {
        let indent = if chart.icon.is_empty() { 0.0 } else { ICON_WIDTH };
        Self {
            title: Font::Title.wrap(&chart.title, width - indent),
            subtitle: Font::Plain.wrap(&chart.subtitle, width - indent),
            is_subtitle_below,
            indent,
        }
    }

    /// The width of a chart's heading on one line.
    pub fn unwrapped_width(chart: &Chart) -> f64 {
        Self::new(chart, f64::INFINITY, false).width()
    }

    /// The room above a chart's plotting area for a heading of this many lines.
    pub fn height(chart: &Chart, lines: usize) -> f64 {
        if lines == 0 {
            return EMPTY_HEIGHT;
        }
        // The top tick of a vertical axis reaches above the plotting area.
        let one_line = if matches!(chart.border, Border::Axes { .. }) { 2.3 } else { 1.9 };
        one_line + LINE_HEIGHT * (lines - 1) as f64
    }

    /// How many lines the heading takes.
    pub fn lines(&self) -> usize {
        if self.is_subtitle_below { self.title.len() + self.subtitle.len() } else { self.title.len() }
    }

    /// The width of the heading's longest line.
    fn width(&self) -> f64 {
        let title = self.title.iter().map(|line| Font::Title.width(line)).fold(0.0, f64::max);
        let subtitle = self.subtitle.iter().map(|line| Font::Plain.width(line)).fold(0.0, f64::max);
        if self.is_subtitle_below || self.subtitle.is_empty() {
            self.indent + title.max(subtitle)
        } else {
            self.indent + title + GAP + subtitle
        }
    }

    /// The left end of the heading's first line, in pixels. It lines up with the plotting area `frame`, unless it would
    /// then overflow the chart's `bounds`.
    pub fn start(&self, top: f64, frame: Rect, bounds: Rect, em: f64) -> Point {
        let left = frame.left.min(bounds.right() - self.width() * em).max(bounds.left);
        [left, top + FIRST_LINE * em]
    }

    /// Places the heading's lines, from the point that [`Self::start`] gives.
    pub fn place(&self, [left, top]: Point, em: f64) -> Vec<PlacedText> {
        let line_start = |line: usize| [left + self.indent * em, top + line as f64 * LINE_HEIGHT * em];
        let mut texts = Vec::new();
        for (line, words) in self.title.iter().enumerate() {
            let text = PlacedText::muted(line_start(line), words, Align::Left);
            texts.push(PlacedText { ink: Ink::TEXT, font: Font::Title, ..text });
        }
        for (line, words) in self.subtitle.iter().enumerate() {
            let at = match texts.last() {
                Some(title) if !self.is_subtitle_below => [title.bounds(em).right() + GAP * em, top],
                _ => line_start(self.title.len() + line),
            };
            texts.push(PlacedText::muted(at, words, Align::Left));
        }
        texts
    }
}
