//! Places a chart's plotting area and all of its text in a rectangle.
//!
//! Only crowded numbers on an axis are left out. Other text wraps, or moves inside the edges, and where that is not
//! enough the font gets smaller.
//! [`min_size`] tells a page or a sheet when to stack its panels instead.
//! Lengths are in ems, multiples of the font size, unless they are a [`Rect`].

use super::axes::{HorizontalAxis, TICK_HEIGHT, VerticalAxis};
use super::chart::{Border, Chart, Margins};
use super::heading::Heading;
use super::mark::{Align, Label, Mark};
use super::rect::Rect;
use super::region::{Point, is_finite};
use super::scale::Scale;
use super::text::{Font, LINE_HEIGHT, PlacedText};

/// Each smaller font size is this fraction of the last.
const SHRINK_FACTOR: f64 = 0.95;
/// How many font sizes are tried. The smallest is about a third of the first.
const FONT_SIZES: usize = 22;
/// The least plotting area between two axes.
const MIN_PLOT: Ems = Ems { width: 7.5, height: 3.5 };
/// The least height of a colour bar's strip.
const MIN_STRIP_HEIGHT: f64 = 0.5;
/// The room for a heading and two axes, if some of their text wraps.
const AROUND_PLOT: Ems = Ems { width: 6.5, height: 8.5 };
/// The least room to the right of a plot.
const RIGHT_MARGIN: f64 = 1.2;
/// About this many names fit side by side under the least plotting area. Any more are staggered over further lines.
const NAMES_PER_LINE: usize = 3;

/// A size in units of the font size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Ems {
    pub width: f64,
    pub height: f64,
}

/// What the panels of one figure share, so that they line up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Typesetting {
    /// The font size in CSS pixels.
    pub em: f64,
    /// The lines of the longest heading, for which every panel leaves room.
    heading_lines: usize,
    are_subtitles_below: bool,
}

impl Typesetting {
    /// For charts that each fill `bounds`: the largest font, up to `em`, at which all of their text has room. If the
    /// text fits at no size, the font with the fewest collisions.
    pub fn fitting(charts: &[Chart], bounds: Rect, em: f64) -> Self {
        let mut best = Self::new(charts, bounds.width, em);
        let mut fewest_clashes = usize::MAX;
        for size in 0..FONT_SIZES {
            let candidate = Self::new(charts, bounds.width, em * SHRINK_FACTOR.powi(size as i32));
            let clashes = charts.iter().map(|chart| ChartLayout::new(chart, bounds, candidate).clashes(bounds)).sum();
            if clashes < fewest_clashes {
                best = candidate;
                fewest_clashes = clashes;
            }
            if clashes == 0 {
                break;
            }
        }
        best
    }

    /// For charts of this width in CSS pixels, in a font of exactly this size.
    pub(super) fn new(charts: &[Chart], width: f64, em: f64) -> Self {
        let are_subtitles_below = widest_heading(charts) * em > width;
        let lines = charts.iter().map(|chart| Heading::new(chart, width / em, are_subtitles_below).lines());
        Self { em, heading_lines: lines.max().unwrap_or_default(), are_subtitles_below }
    }

    /// The height that wrapped headings take beyond one line.
    pub(super) fn wrapped_height(self) -> f64 {
        LINE_HEIGHT * self.heading_lines.saturating_sub(1) as f64
    }
}

/// The width under which some of these charts' headings wrap.
pub fn widest_heading(charts: &[Chart]) -> f64 {
    charts.iter().map(Heading::unwrapped_width).fold(0.0, f64::max)
}

/// About the least size at which each of these charts keeps its font size.
pub fn min_size(charts: &[Chart]) -> Ems {
    let larger = |a: Ems, b: Ems| Ems { width: a.width.max(b.width), height: a.height.max(b.height) };
    charts.iter().map(min_size_of).fold(Ems::default(), larger)
}

fn min_size_of(chart: &Chart) -> Ems {
    let mut size = Ems { width: MIN_PLOT.width + AROUND_PLOT.width, height: MIN_PLOT.height + AROUND_PLOT.height };
    match &chart.border {
        Border::Margins(margins) => {
            let around = room_around(chart, margins);
            size.width = margins.min_width + around.width;
            size.height = margins.min_width / margins.aspect + around.height;
        }
        Border::Axes { x, y } => {
            if y.is_categorical {
                let names = VerticalAxis::new(y, AROUND_PLOT.height).width();
                size.width = size.width.max(names + MIN_PLOT.width + right_margin(chart));
                size.height = size.height.max(AROUND_PLOT.height + TICK_HEIGHT * y.ticks.len() as f64);
            }
            if x.is_categorical {
                size.height += LINE_HEIGHT * (x.ticks.len() / NAMES_PER_LINE) as f64;
            }
        }
    }
    size
}

/// The room that a chart without axes needs beside its plotting area, with a heading of one line.
pub fn room_around(chart: &Chart, margins: &Margins) -> Ems {
    Ems { width: margins.left + margins.right, height: Heading::height(chart, 1) + margins.bottom }
}

fn labels(chart: &Chart) -> impl Iterator<Item = &Label> {
    chart.marks.iter().filter_map(|mark| if let Mark::Text(label) = mark { Some(label) } else { None })
}

/// The room to the right of a plot, which holds any labels that start at its right edge.
fn right_margin(chart: &Chart) -> f64 {
    let outside = labels(chart).filter(|label| label.at[0] >= 1.0 && label.align == Align::Left);
    outside.map(|label| label.shift_right + label.font().width(&label.wordings[0])).fold(RIGHT_MARGIN, f64::max)
}

/// Where a chart's plotting area, ticks and text go, in CSS pixels.
#[derive(Default)]
pub struct ChartLayout {
    /// The plotting area.
    pub frame: Rect,
    /// The font size in CSS pixels.
    pub em: f64,
    /// The left end of the heading, where its icon stands.
    pub(super) heading_start: Point,
    /// The positions of the labelled ticks, from 0 to 1.
    pub(super) x_ticks: Vec<f64>,
    pub(super) y_ticks: Vec<f64>,
    pub(super) texts: Vec<PlacedText>,
    /// Whether the plotting area, or a label's room in it, is too small for the font.
    is_cramped: bool,
}

impl ChartLayout {
    /// Lays a chart out to fill `bounds`.
    pub fn new(chart: &Chart, bounds: Rect, typesetting: Typesetting) -> Self {
        let em = typesetting.em;
        let heading_height = Heading::height(chart, typesetting.heading_lines) * em;
        let body = Rect { top: bounds.top + heading_height, height: bounds.height - heading_height, ..bounds };
        let mut layout = match &chart.border {
            Border::Axes { x, y } => Self::between_axes(x, y, right_margin(chart), body, em),
            Border::Margins(margins) => Self::between_margins(margins, body, em),
        };

        let heading = Heading::new(chart, bounds.width / em, typesetting.are_subtitles_below);
        layout.heading_start = heading.start(layout.frame.top - heading_height, layout.frame, bounds, em);
        layout.texts.extend(heading.place(layout.heading_start, em));
        for label in labels(chart) {
            layout.place_label(label);
        }
        for text in &mut layout.texts {
            text.move_inside(bounds, em);
        }
        layout
    }

    /// The plotting area takes whatever room the axes leave, but at least a pixel each way.
    fn between_axes(x: &Scale, y: &Scale, right_margin: f64, body: Rect, em: f64) -> Self {
        let vertical = VerticalAxis::new(y, body.height / em);
        let width = (body.width - (vertical.width() + right_margin) * em).max(1.0);
        let horizontal = HorizontalAxis::new(x, width / em, body.width / em);
        let height = (body.height - horizontal.height() * em).max(1.0);
        let frame = Rect { left: body.left + vertical.width() * em, top: body.top, width, height };

        let mut texts = horizontal.place(frame, em);
        texts.extend(vertical.place(frame, body, em));
        // A colour bar has no vertical ticks, and is only a strip.
        let min_height = if y.ticks.is_empty() { MIN_STRIP_HEIGHT } else { MIN_PLOT.height };
        Self {
            frame,
            em,
            x_ticks: horizontal.tick_positions(),
            y_ticks: vertical.tick_positions(height / em),
            texts,
            is_cramped: width < MIN_PLOT.width * em || height < min_height * em,
            ..Self::default()
        }
    }

    /// The plotting area keeps its proportions, in the middle of the room.
    fn between_margins(margins: &Margins, body: Rect, em: f64) -> Self {
        let room_across = body.width - (margins.left + margins.right) * em;
        let room_down = body.height - margins.bottom * em;
        let width = room_across.min(room_down * margins.aspect).max(1.0);
        let height = width / margins.aspect;
        let left = body.left + margins.left * em + (room_across - width) / 2.0;
        let top = body.top + (room_down - height) / 2.0;
        let is_cramped = width < margins.min_width * em;
        Self { frame: Rect { left, top, width, height }, em, is_cramped, ..Self::default() }
    }

    /// Takes the first of a label's wordings that fits its room, or else wraps the last.
    fn place_label(&mut self, label: &Label) {
        if !is_finite(label.at) {
            return;
        }
        let font = label.font();
        let room = label.max_width * self.frame.width / self.em;
        let fitting = label.wordings.iter().find(|wording| font.width(wording) <= room);
        let lines = font.wrap(fitting.unwrap_or(&label.wordings[label.wordings.len() - 1]), room);
        self.is_cramped |= lines.iter().any(|line| font.width(line) > room);

        let [x, y] = self.frame.pixel(label.at);
        let middle_line = (lines.len() as f64 - 1.0) / 2.0;
        for (line, words) in lines.into_iter().enumerate() {
            let down = label.shift_down + LINE_HEIGHT * (line as f64 - middle_line);
            let at = [x + label.shift_right * self.em, y + down * self.em];
            let Label { ink, align, has_background, .. } = *label;
            self.texts.push(PlacedText { at, words, ink, align, font, has_background });
        }
    }

    /// How many pieces of text overflow `bounds` or overlap each other, and one more if the chart is cramped.
    fn clashes(&self, bounds: Rect) -> usize {
        let covered: Vec<Rect> = self.texts.iter().map(|text| text.bounds(self.em)).collect();
        let mut clashes = usize::from(self.is_cramped);
        for (index, own) in covered.iter().enumerate() {
            clashes += usize::from(own.width > bounds.width || own.height > bounds.height);
            clashes += covered[..index].iter().filter(|other| own.overlaps(other)).count();
        }
        clashes
    }
}

impl Label {
    fn font(&self) -> Font {
        if self.is_bold { Font::Bold } else { Font::Plain }
    }
}
