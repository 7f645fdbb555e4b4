//! Lays out a chart's two axes: which ticks get a label, and how much room the labels take.
//!
//! They are not plotters' mesh, which can neither thin out labels that would collide nor size itself by the type.
//! Lengths are in ems unless they are a [`Rect`].

use super::mark::Align;
use super::rect::Rect;
use super::scale::Scale;
use super::text::{LINE_HEIGHT, PlacedText, Type};

/// Between the labels of neighbouring ticks on a horizontal axis.
const TICK_GAP: f64 = 0.7;
/// The height that a tick's label needs on a vertical axis.
pub const TICK_HEIGHT: f64 = 1.3;
/// Labels that are narrower than this still get this much, so that the plotting area seldom moves.
const LEAST_TICK_WIDTH: f64 = 1.7;
/// From the horizontal axis to the middle of its ticks' labels.
const TICK_DROP: f64 = 1.1;

/// A tick that is drawn.
struct Tick {
    /// From 0 to 1.
    position: f64,
    /// Its label, line by line.
    lines: Vec<String>,
    /// How many lines lower than usual that starts.
    drop: usize,
}

/// A horizontal axis of a known length.
pub struct HorizontalAxis {
    ticks: Vec<Tick>,
    label: Vec<String>,
}

impl HorizontalAxis {
    /// The axis's label may take the whole `chart_width`.
    pub fn new(scale: &Scale, length: f64, chart_width: f64) -> Self {
        let ticks = if scale.are_ticks_names {
            wrapped_or_staggered(scale, length)
        } else {
            thinned(scale, length, width_with_gap)
        };
        Self { ticks, label: Type::Plain.wrap(&scale.label, chart_width) }
    }

    /// The room that it needs under the plotting area.
    pub fn height(&self) -> f64 {
        self.label_drop() - 0.7 + room_for_label(&self.label)
    }

    /// From the axis to the middle of its label's first line.
    fn label_drop(&self) -> f64 {
        let lowest_line = self.ticks.iter().map(|tick| (tick.drop + tick.lines.len()).saturating_sub(1)).max();
        TICK_DROP + LINE_HEIGHT * lowest_line.unwrap_or_default() as f64 + 1.5
    }

    pub fn tick_positions(&self) -> Vec<f64> {
        self.ticks.iter().map(|tick| tick.position).collect()
    }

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
        Self { scale, label: Type::Upright.wrap(&scale.label, chart_height) }
    }

    /// The room that it needs left of the plotting area.
    pub fn width(&self) -> f64 {
        let widths = self.scale.ticks.iter().map(|(_, words)| Type::Plain.width(words));
        room_for_label(&self.label) + widths.fold(LEAST_TICK_WIDTH, f64::max) + 0.6
    }

    fn ticks(&self, length: f64) -> Vec<Tick> {
        let needed = if self.scale.are_ticks_names { 0.0 } else { TICK_HEIGHT };
        thinned(self.scale, length, |_| needed)
    }

    pub fn tick_positions(&self, length: f64) -> Vec<f64> {
        self.ticks(length).iter().map(|tick| tick.position).collect()
    }

    /// The label keeps within `room`, which is the chart under its heading.
    pub fn place(&self, frame: Rect, room: Rect, em: f64) -> Vec<PlacedText> {
        let mut texts = Vec::new();
        for tick in self.ticks(frame.height / em) {
            let [x, y] = frame.pixel([0.0, tick.position]);
            texts.push(PlacedText::muted([x - 0.5 * em, y], tick.lines.concat(), Align::Right));
        }
        for (line, words) in self.label.iter().enumerate() {
            let at = [room.left + (0.7 + LINE_HEIGHT * line as f64) * em, frame.top + frame.height / 2.0];
            let mut text = PlacedText { style: Type::Upright, ..PlacedText::muted(at, words, Align::Centre) };
            text.move_inside(room, em);
            texts.push(text);
        }
        texts
    }
}

fn room_for_label(lines: &[String]) -> f64 {
    if lines.is_empty() { 0.0 } else { 0.25 + LINE_HEIGHT * lines.len() as f64 }
}

fn width_with_gap(words: &str) -> f64 {
    Type::Plain.width(words) + TICK_GAP
}

/// The least distance, in ticks, at which any two labels have the room that they need.
fn least_stride(scale: &Scale, length: f64, needed: impl Fn(&str) -> f64) -> usize {
    let are_apart = |stride: &usize| {
        let mut pairs = scale.ticks.iter().zip(&scale.ticks[*stride..]);
        pairs.all(|((from, first), (to, second))| (to - from).abs() * length >= (needed(first) + needed(second)) / 2.0)
    };
    (1..=scale.ticks.len()).find(are_apart).unwrap_or(1)
}

/// Every tick, or every second or third. A reader can count the numbers between them.
fn thinned(scale: &Scale, length: f64, needed: impl Fn(&str) -> f64) -> Vec<Tick> {
    let kept = scale.ticks.iter().step_by(least_stride(scale, length, needed));
    kept.map(|(position, words)| Tick { position: *position, lines: vec![words.clone()], drop: 0 }).collect()
}

/// Every tick. Names wrap to their share of the axis, or else take turns on several lines.
fn wrapped_or_staggered(scale: &Scale, length: f64) -> Vec<Tick> {
    let room = length / scale.ticks.len() as f64 - TICK_GAP;
    let wrapped: Vec<Tick> = (scale.ticks.iter())
        .map(|(position, name)| Tick { position: *position, lines: Type::Plain.wrap(name, room), drop: 0 })
        .collect();
    if wrapped.iter().flat_map(|tick| &tick.lines).all(|line| Type::Plain.width(line) <= room) {
        return wrapped;
    }
    let stride = least_stride(scale, length, width_with_gap);
    (scale.ticks.iter().enumerate())
        .map(|(index, (position, name))| Tick { position: *position, lines: vec![name.clone()], drop: index % stride })
        .collect()
}
