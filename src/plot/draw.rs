//! Lays one chart out in a rectangle, and draws it.
//!
//! The axes are not plotters' mesh, which can neither drop labels that would collide nor size itself by the type.

use plotters::backend::DrawingBackend;

use super::chart::{Border, Chart, Margins};
use super::mark::{Align, Cell, Label, Mark, Point};
use super::pen::{Drawn, Pen, Rect, Type, text_width};
use super::scale::Scale;
use super::style::{Ink, Stroke, Swatch};

/// A heading's width over that of plain text.
const TITLE_WIDTH: f64 = 1.12;
const ICON: Stroke = Stroke::solid(Ink::TEXT, 0.13);
const GRID: Stroke = Stroke::solid(Ink::GRID, 0.08);
const AXIS: Stroke = Stroke::solid(Ink::MUTED, 0.07);
/// The mark on a cell that is [`Cell::Crossed`].
pub const CROSS: Swatch = Swatch::Cross(Stroke::solid(Ink::TEXT, 0.09));

/// The plotting area of a chart that fills `bounds`, in type of this size.
pub fn frame(chart: &Chart, bounds: Rect, em: f64) -> Rect {
    let top = chart.top() * em;
    let [x, y] = match &chart.border {
        Border::Axes(axes) => &**axes,
        Border::Margins(Margins { aspect, ems }) => {
            let [left, right, bottom] = ems.map(|ems| ems * em);
            let room = [bounds.width - left - right, bounds.height - top - bottom];
            let width = room[0].min(room[1] * aspect).max(1.0);
            let (height, left) = (width / aspect, bounds.left + left + (room[0] - width) / 2.0);
            return Rect { left, top: bounds.top + top + (room[1] - height) / 2.0, width, height };
        }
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
    draw_heading(pen, chart, frame, bounds)?;
    if let Border::Axes(axes) = &chart.border {
        draw_x_axis(pen, &axes[0], frame, bounds)?;
        draw_y_axis(pen, &axes[1], frame, bounds)?;
    }
    let pen = pen.within(frame);
    chart.marks.iter().try_for_each(|mark| draw_mark(&pen, mark))
}

fn draw_heading<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, frame: Rect, bounds: Rect) -> Drawn<B> {
    let (em, right, middle) = (pen.em, bounds.left + bounds.width, frame.top - (chart.top() - 0.9) * pen.em);
    let (indent, width) =
        (if chart.icon.is_empty() { 0.0 } else { 1.35 * em }, TITLE_WIDTH * text_width(&chart.title) * em);
    // A title that fits nowhere takes two lines, or it would lose the value at its end.
    if let Some((name, value)) = chart.title.split_once(", ").filter(|_| width + indent > bounds.width) {
        let line = |(text, down)| pen.text([bounds.left, middle + down * em], text, Ink::TEXT, Align::Left, Type::Bold);
        return [(name, -0.3), (value, 0.75)].into_iter().try_for_each(line);
    }
    // A long title starts further left.
    let start = frame.left.min(right - width - indent).max(bounds.left);
    for line in &chart.icon {
        pen.line(
            &Vec::from_iter(line.iter().map(|[x, y]| [start + (0.5 + 0.42 * x) * em, middle - (0.06 + 0.42 * y) * em])),
            ICON,
        )?;
    }
    pen.text([start + indent, middle], &chart.title, Ink::TEXT, Align::Left, Type::Title)?;
    let after = start + indent + width + 0.6 * em;
    let fits = after + text_width(&chart.subtitle) * em <= right;
    pen.text([after, middle], if fits { &chart.subtitle } else { "" }, Ink::MUTED, Align::Left, Type::Plain)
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
        Mark::Text(label) if is_finite(&label.at) => draw_label(pen, label),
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

fn draw_label<B: DrawingBackend>(pen: &Pen<B>, label: &Label) -> Drawn<B> {
    let [room, _] = pen.distance([0.0; 2], [label.room, 0.0]);
    let fitting = label.wordings.iter().find(|wording| text_width(wording) * pen.em <= room);
    let (at, kind) = (
        pen.moved(label.at, label.shift.map(|ems| ems * pen.em)),
        if label.is_bold { Type::Bold } else { Type::Plain },
    );
    pen.text(at, fitting.map_or("", String::as_str), label.ink, label.align, kind)
}

fn draw_cells<B: DrawingBackend>(pen: &Pen<B>, region: [Point; 2], columns: usize, cells: &[Cell]) -> Drawn<B> {
    let mut pixels = Vec::with_capacity(cells.len());
    for row in cells.rchunks(columns) {
        pixels.extend(row.iter().map(|cell| match *cell {
            Cell::Empty => Ink::GRID.tinted(0.4, pen.theme),
            Cell::Filled(ink, strength) => ink.tinted(strength, pen.theme),
            Cell::Crossed => Ink::MUTED.tinted(0.3, pen.theme),
        }));
    }
    pen.grid(region, columns, &pixels)?;

    let size = [(0, columns), (1, cells.len() / columns)]
        .map(|(axis, count)| (region[1][axis] - region[0][axis]) / count as f64);
    let [width, height] = pen.distance([0.0; 2], size).map(f64::abs);
    (0..cells.len()).filter(|&index| matches!(cells[index], Cell::Crossed)).try_for_each(|index| {
        let centre = [(0, index % columns), (1, index / columns)]
            .map(|(axis, at)| region[0][axis] + (at as f64 + 0.5) * size[axis]);
        pen.symbol(centre, CROSS, (0.28 * width.min(height)).min(0.5 * pen.em))
    })
}
