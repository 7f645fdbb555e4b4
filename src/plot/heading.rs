//! A chart's icon, title and subtitle, wrapped to its width. Lengths are in ems unless they are a [`Rect`].

use super::chart::{Border, Chart};
use super::mark::{Align, Point};
use super::rect::Rect;
use super::style::Ink;
use super::text::{LINE_HEIGHT, PlacedText, Type};

const ICON_WIDTH: f64 = 1.35;
/// Between a title and a subtitle on one line.
const GAP: f64 = 0.6;
/// From the top of the heading to the middle of its first line.
const FIRST_LINE: f64 = 0.9;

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
            title: Type::Title.wrap(&chart.title, width - indent),
            subtitle: Type::Plain.wrap(&chart.subtitle, width - indent),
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
            return 0.6;
        }
        // The top tick of a vertical axis reaches above the plotting area.
        let one_line = if matches!(chart.border, Border::Axes(_)) { 2.3 } else { 1.9 };
        one_line + LINE_HEIGHT * (lines - 1) as f64
    }

    pub fn lines(&self) -> usize {
        if self.is_subtitle_below { self.title.len() + self.subtitle.len() } else { self.title.len() }
    }

    /// The width of its longest line.
    fn width(&self) -> f64 {
        let title = self.title.iter().map(|line| Type::Title.width(line)).fold(0.0, f64::max);
        let subtitle = self.subtitle.iter().map(|line| Type::Plain.width(line)).fold(0.0, f64::max);
        if self.is_subtitle_below || self.subtitle.is_empty() {
            self.indent + title.max(subtitle)
        } else {
            self.indent + title + GAP + subtitle
        }
    }

    /// The left end of its first line, under a top edge. That is over the plotting area, unless it is too long.
    pub fn start(&self, top: f64, frame: Rect, bounds: Rect, em: f64) -> Point {
        let left = frame.left.min(bounds.right() - self.width() * em).max(bounds.left);
        [left, top + FIRST_LINE * em]
    }

    /// Its lines, from a [`Self::start`].
    pub fn place(&self, [left, top]: Point, em: f64) -> Vec<PlacedText> {
        let line_start = |line: usize| [left + self.indent * em, top + line as f64 * LINE_HEIGHT * em];
        let mut texts = Vec::new();
        for (line, words) in self.title.iter().enumerate() {
            let text = PlacedText::muted(line_start(line), words, Align::Left);
            texts.push(PlacedText { ink: Ink::TEXT, style: Type::Title, ..text });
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
