//! Lays one chart out in a rectangle, and draws it.
//!
//! The axes are not plotters' mesh, which can neither drop labels that would collide nor size itself by the type.

use plotters::backend::DrawingBackend;

use super::chart::{Align, Cell, Chart, Mark, Point, part};
use super::pen::{Drawn, Pen, Rect, Type, text_width};
use super::scale::Scale;
use super::style::{Ink, Stroke, Swatch};

/// The width of a sketch over its height.
pub const SKETCH_ASPECT: f64 = 1.5;
const GRID: Stroke = Stroke::solid(Ink::GRID, 0.08);
const AXIS: Stroke = Stroke::solid(Ink::MUTED, 0.07);
/// The mark on a cell that is [`Cell::Crossed`].
pub const CROSS: Swatch = Swatch::Cross(Stroke::solid(Ink::TEXT, 0.09));

/// The plotting area of a chart that fills `bounds`, in type of this size.
pub fn frame(chart: &Chart, bounds: Rect, em: f64) -> Rect {
    let top = if chart.title.is_empty() { 0.4 } else { 2.3 } * em;
    let Some([x, y]) = &chart.axes else {
        let width = bounds.width.min((bounds.height - top) * SKETCH_ASPECT).max(1.0);
        return Rect {
            left: bounds.left + (bounds.width - width) / 2.0,
            top: bounds.top + top,
            width,
            height: width / SKETCH_ASPECT,
        };
    };
    let label_room = |scale: &Scale| if scale.label.is_empty() { 0.0 } else { 1.5 };
    let widest = y.ticks.iter().map(|(_, label)| text_width(label)).fold(1.7, f64::max);
    let (left, right, bottom) = ((widest + 0.6 + label_room(y)) * em, 1.2 * em, (1.9 + label_room(x)) * em);
    let (width, height) = ((bounds.width - left - right).max(1.0), (bounds.height - top - bottom).max(1.0));
    Rect { left: bounds.left + left, top: bounds.top + top, width, height }
}

/// Draws a chart.
pub fn draw_chart<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, bounds: Rect) -> Drawn<B> {
    let frame = frame(chart, bounds, pen.em);
    // A long title starts further left.
    let start = frame.left.min(bounds.left + bounds.width - 1.1 * text_width(&chart.title) * pen.em).max(bounds.left);
    pen.text([start, bounds.top + 0.9 * pen.em], &chart.title, Ink::TEXT, Align::Left, Type::Title)?;
    if let Some([x, y]) = &chart.axes {
        draw_x_axis(pen, x, frame, bounds)?;
        draw_y_axis(pen, y, frame, bounds)?;
    }
    let pen = pen.within(frame);
    chart.marks.iter().try_for_each(|mark| draw_mark(&pen, mark))
}

/// Every tick, or every second or third, until each has the room that `needs` asks for its label.
fn thinned(scale: &Scale, length: f64, needs: impl Fn(&str) -> f64) -> Vec<&(f64, String)> {
    let every = |stride| Vec::from_iter(scale.ticks.iter().step_by(stride));
    let apart = |pair: &[&(f64, String)]| {
        (pair[1].0 - pair[0].0).abs() * length >= (needs(&pair[0].1) + needs(&pair[1].1)) / 2.0
    };
    (1..=scale.ticks.len()).map(every).find(|ticks| ticks.windows(2).all(apart)).unwrap_or_default()
}

fn draw_x_axis<B: DrawingBackend>(pen: &Pen<B>, scale: &Scale, frame: Rect, bounds: Rect) -> Drawn<B> {
    let (em, base) = (pen.em, frame.top + frame.height);
    pen.line(&[frame.pixel([0.0, 0.0]), frame.pixel([1.0, 0.0])], AXIS)?;
    for (position, label) in thinned(scale, frame.width, |label| (text_width(label) + 0.8) * em) {
        let [x, _] = frame.pixel([*position, 0.0]);
        pen.line(&[[x, base], [x, base + 0.3 * em]], AXIS)?;
        let inside = x.min(bounds.left + bounds.width - text_width(label) * em / 2.0);
        pen.text([inside, base + 1.1 * em], label, Ink::MUTED, Align::Centre, Type::Plain)?;
    }
    pen.text([frame.left + frame.width / 2.0, base + 2.6 * em], &scale.label, Ink::MUTED, Align::Centre, Type::Plain)
}

fn draw_y_axis<B: DrawingBackend>(pen: &Pen<B>, scale: &Scale, frame: Rect, bounds: Rect) -> Drawn<B> {
    let em = pen.em;
    for (position, label) in thinned(scale, frame.height, |_| 1.3 * em) {
        let [left, y] = frame.pixel([0.0, *position]);
        if scale.has_grid {
            pen.line(&[[left - 0.2 * em, y], [left + frame.width, y]], GRID)?;
        }
        pen.text([left - 0.5 * em, y], label, Ink::MUTED, Align::Right, Type::Plain)?;
    }
    pen.text(
        [bounds.left + 0.7 * em, frame.top + frame.height / 2.0],
        &scale.label,
        Ink::MUTED,
        Align::Centre,
        Type::Upright,
    )
}

/// Draws with a pen whose coordinates are the chart's.
fn draw_mark<B: DrawingBackend>(pen: &Pen<B>, mark: &Mark) -> Drawn<B> {
    // plotters would draw a point that is not finite on the edge.
    let is_finite = |point: &Point| point.iter().all(|coordinate| coordinate.is_finite());
    match mark {
        Mark::Line(points, stroke) => points.split(|point| !is_finite(point)).try_for_each(|piece| match *piece {
            [] => Ok(()),
            [lone] => pen.symbol(lone, Swatch::Dot(*stroke), stroke.width * pen.em),
            _ => pen.line(piece, *stroke),
        }),
        Mark::Area(points, stroke) => pen.polygon(&Vec::from_iter(points.iter().copied().filter(is_finite)), *stroke),
        Mark::Block(corners, stroke) if corners.iter().all(is_finite) => pen.block(*corners, *stroke),
        Mark::Text(at, text, ink, align) if is_finite(at) => pen.text(*at, text, *ink, *align, Type::Plain),
        Mark::Block(..) | Mark::Text(..) => Ok(()),
        Mark::Symbols(points, swatch, radius) => {
            points.iter().copied().filter(is_finite).try_for_each(|at| pen.symbol(at, *swatch, radius * pen.em))
        }
        Mark::Arrow([from, to], stroke) => {
            let [across, down] = pen.distance(*to, *from);
            let barb = |angle: f64| pen.moved(*to, [angle.cos(), angle.sin()].map(|part| 0.5 * pen.em * part));
            let [left, right] = [-0.5, 0.5].map(|turn| barb(down.atan2(across) + turn));
            pen.line(&[*from, *to], *stroke)?;
            pen.line(&[left, *to, right], Stroke { dashes: None, ..*stroke })
        }
        Mark::Cells { region, columns, cells } => draw_cells(pen, *region, *columns, cells),
    }
}

fn draw_cells<B: DrawingBackend>(pen: &Pen<B>, [start, end]: [Point; 2], columns: usize, cells: &[Cell]) -> Drawn<B> {
    let in_region = |corner: Point| [0, 1].map(|axis| start[axis] + corner[axis] * (end[axis] - start[axis]));
    let tint = |ink: Ink, strength| Stroke::solid(ink.tinted(strength), 0.0);
    for (index, cell) in cells.iter().enumerate() {
        let [low, high] = part([index % columns, index / columns], [columns, cells.len() / columns]).map(in_region);
        // Each cell reaches under the next ones, or antialiasing would leave seams.
        let further = pen.moved(high, [1.0, -1.0]);
        let corners = [low, [0, 1].map(|axis| further[axis].min(end[axis]))];
        match *cell {
            Cell::Empty => pen.block(corners, tint(Ink::GRID, 0.4))?,
            Cell::Filled(ink, strength) => pen.block(corners, tint(ink, strength))?,
            Cell::Crossed => {
                pen.block(corners, tint(Ink::MUTED, 0.3))?;
                let [width, height] = pen.distance(low, high).map(f64::abs);
                let centre = [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0);
                pen.symbol(centre, CROSS, (0.28 * width.min(height)).min(0.5 * pen.em))?;
            }
        }
    }
    Ok(())
}
