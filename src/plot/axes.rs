//! Lays out a chart's two axes: which ticks get a label, and how much room the labels take.
//!
//! plotters' own axes (its "mesh") can neither thin out labels that would collide nor size themselves by the font.
//! Lengths are in ems, multiples of the font size, unless they are a [`Rect`].

use super::mark::Align;
use super::rect::Rect;
use super::scale::Scale;
use super::text::{Font, LINE_HEIGHT, PlacedText};

/// The room that a vertical axis takes besides its ticks' labels and its own.
const TICK_PADDING: f64 = 0.6;
/// The room that an axis's label takes besides its lines of text.
const LABEL_PADDING: f64 = 0.25;
/// The gap between the labels of neighbouring ticks on a horizontal axis.
const TICK_GAP: f64 = 0.7;
/// The height that a tick's label needs on a vertical axis.
pub const TICK_HEIGHT: f64 = 1.3;
/// Labels that are narrower than this still get this much, so that the plotting area seldom moves.
const MIN_TICK_WIDTH: f64 = 1.7;
/// From the horizontal axis to the middle of its ticks' labels.
const TICK_DROP: f64 = 1.1;
/// From the vertical axis to the right end of its ticks' labels.
const TICK_INSET: f64 = 0.5;
/// From the middle of the ticks' last line to the middle of the horizontal axis's label.
const LABEL_DROP: f64 = 1.5;
/// From the middle of a line of an axis's label to its edge, with a little padding.
const HALF_LINE: f64 = 0.7;

/// A tick that is drawn, with its text.
struct TickLabel {
    /// The tick's position along the axis, from 0 to 1.
    position: f64,
    /// The tick's label, line by line.
    lines: Vec<String>,
    /// How many lines lower than usual its label starts, where neighbouring labels are staggered.
    drop: usize,
}

/// A horizontal axis of a known length.
pub struct HorizontalAxis {
    ticks: Vec<TickLabel>,
    label: Vec<String>,
}

impl HorizontalAxis {
    /// The axis's label may take the whole `chart_width`.
    pub fn new(scale: &Scale, length: f64, chart_width: f64) -> Self {
        let ticks = if scale.is_categorical {
            wrapped_or_staggered(scale, length)
        } else {
            thinned(scale, length, width_with_gap)
        };
        Self { ticks, label: Font::Plain.wrap(&scale.label, chart_width) }
    }

    /// The room that the axis needs under the plotting area.
    pub fn height(&self) -> f64 {
        self.label_drop() - HALF_LINE + room_for_label(&self.label)
    }

    /// From the axis to the middle of its label's first line.
    fn label_drop(&self) -> f64 {
        let lowest_line = self.ticks.iter().map(|tick| (tick.drop + tick.lines.len()).saturating_sub(1)).max();
        TICK_DROP + LINE_HEIGHT * lowest_line.unwrap_or_default() as f64 + LABEL_DROP
    }

    pub fn tick_positions(&self) -> Vec<f64> {
        self.ticks.iter().map(|tick| tick.position).collect()
    }

    /// Places the axis's text under the plotting area `frame`.
    pub fn place(&self, frame: Rect, em: f64) -> Vec<PlacedText> {
        let text = |position: f64, drop: f64, words: &String| {
            let [x, y] = frame.pixel([position, 0.0]);
            PlacedText::muted([x, y + drop * em], words, Align::Centre)
        };
        let mut texts = Vec::new();
        for tick in &self.ticks {
            for (line, words) in tick.lines.iter().enumerate() {
                texts.push(text(tick.position, TICK_DROP + LINE_HEIGHT * (tick.drop + line) as f64, words));
            }
        }
        for (line, words) in self.label.iter().enumerate() {
            texts.push(text(0.5, self.label_drop() + LINE_HEIGHT * line as f64, words));
        }
        texts
    }
}

/// A vertical axis. Its width is needed before its length is known.
pub struct VerticalAxis<'a> {
    scale: &'a Scale,
    label: Vec<String>,
}

impl<'a> VerticalAxis<'a> {
    /// The axis's label may take the whole `chart_height`.
    pub fn new(scale: &'a Scale, chart_height: f64) -> Self {
        Self { scale, label: Font::Rotated.wrap(&scale.label, chart_height) }
    }

    /// The room that the axis needs left of the plotting area.
    pub fn width(&self) -> f64 {
        let widths = self.scale.ticks.iter().map(|tick| Font::Plain.width(&tick.label));
        room_for_label(&self.label) + widths.fold(MIN_TICK_WIDTH, f64::max) + TICK_PADDING
    }

    fn ticks(&self, length: f64) -> Vec<TickLabel> {
        // A category's name cannot be inferred from its neighbours. Asking for no room keeps them all.
        let needed = if self.scale.is_categorical { 0.0 } else { TICK_HEIGHT };
        thinned(self.scale, length, |_| needed)
    }

    pub fn tick_positions(&self, length: f64) -> Vec<f64> {
        self.ticks(length).iter().map(|tick| tick.position).collect()
    }

    /// Places the axis's text left of the plotting area `frame`. The label keeps within `room`, which is the chart
    /// under its heading.
    pub fn place(&self, frame: Rect, room: Rect, em: f64) -> Vec<PlacedText> {
        let mut texts = Vec::new();
        for tick in self.ticks(frame.height / em) {
            let [x, y] = frame.pixel([0.0, tick.position]);
            texts.push(PlacedText::muted([x - TICK_INSET * em, y], tick.lines.concat(), Align::Right));
        }
        for (line, words) in self.label.iter().enumerate() {
            let at = [room.left + (HALF_LINE + LINE_HEIGHT * line as f64) * em, frame.top + frame.height / 2.0];
            let mut text = PlacedText { font: Font::Rotated, ..PlacedText::muted(at, words, Align::Centre) };
            text.move_inside(room, em);
            texts.push(text);
        }
        texts
    }
}

/// The thickness of an axis's wrapped label.
fn room_for_label(lines: &[String]) -> f64 {
    if lines.is_empty() { 0.0 } else { LABEL_PADDING + LINE_HEIGHT * lines.len() as f64 }
}

fn width_with_gap(words: &str) -> f64 {
    Font::Plain.width(words) + TICK_GAP
}

/// The least k such that, if every k-th tick is labelled, each label has the room that `needed` gives for it.
fn min_stride(scale: &Scale, length: f64, needed: impl Fn(&str) -> f64) -> usize {
    let are_apart = |stride: &usize| {
        let mut neighbours = scale.ticks.iter().zip(&scale.ticks[*stride..]);
        neighbours.all(|(first, second)| {
            let distance = (second.position - first.position).abs() * length;
            distance >= (needed(&first.label) + needed(&second.label)) / 2.0
        })
    };
    (1..=scale.ticks.len()).find(are_apart).unwrap_or(1)
}

/// Every k-th tick, for the least k at which their labels fit. A reader can infer the numbers between them.
fn thinned(scale: &Scale, length: f64, needed: impl Fn(&str) -> f64) -> Vec<TickLabel> {
    let kept = scale.ticks.iter().step_by(min_stride(scale, length, needed));
    kept.map(|tick| TickLabel { position: tick.position, lines: vec![tick.label.clone()], drop: 0 }).collect()
}

/// For a categorical axis: every tick. Names wrap to their part of the axis, or else are staggered over several lines.
fn wrapped_or_staggered(scale: &Scale, length: f64) -> Vec<TickLabel> {
    let room = length / scale.ticks.len() as f64 - TICK_GAP;
    let mut wrapped = Vec::new();
    for tick in &scale.ticks {
        wrapped.push(TickLabel { position: tick.position, lines: Font::Plain.wrap(&tick.label, room), drop: 0 });
    }
    if wrapped.iter().flat_map(|tick| &tick.lines).all(|line| Font::Plain.width(line) <= room) {
        return wrapped;
    }

    let stride = min_stride(scale, length, width_with_gap);
    let mut staggered = Vec::new();
    for (index, tick) in scale.ticks.iter().enumerate() {
        staggered.push(TickLabel { position: tick.position, lines: vec![tick.label.clone()], drop: index % stride });
    }
    staggered
}
