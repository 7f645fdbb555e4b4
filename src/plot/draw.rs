//! Draws one chart where its layout has put it.

use plotters::backend::DrawingBackend;

use super::chart::{Border, Chart};
use super::layout::Layout;
use super::mark::{Cell, Mark, Point};
use super::pen::{Drawn, Pen};
use super::style::{Ink, Stroke, Swatch};
use super::text::PlacedText;

const ICON: Stroke = Stroke::solid(Ink::TEXT, 0.13);
const GRID: Stroke = Stroke::solid(Ink::GRID, 0.08);
const AXIS: Stroke = Stroke::solid(Ink::MUTED, 0.07);
const PLATE: Stroke = Stroke::solid(Ink::PAPER, 0.0).faded(0.9);
/// The mark on a cell that is [`Cell::Crossed`].
pub const CROSS: Swatch = Swatch::Cross(Stroke::solid(Ink::TEXT, 0.09));

/// Draws a chart, with a pen whose coordinates are CSS pixels.
pub fn draw_chart<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, layout: &Layout) -> Drawn<B> {
    let pen = pen.sized(layout.em);
    draw_icon(&pen, &chart.icon, layout.heading_start)?;
    if let Border::Axes(axes) = &chart.border {
        draw_axes(&pen, layout, axes[1].has_grid)?;
    }
    let chart_pen = pen.within(layout.frame);
    for mark in &chart.marks {
        draw_mark(&chart_pen, mark)?;
    }
    layout.texts.iter().try_for_each(|text| draw_text(&pen, text))
}

fn draw_icon<B: DrawingBackend>(pen: &Pen<B>, icon: &[Vec<Point>], [left, middle]: Point) -> Drawn<B> {
    let pixel = |[x, y]: &Point| [left + (0.5 + 0.42 * x) * pen.em, middle - (0.06 + 0.42 * y) * pen.em];
    for line in icon {
        let points: Vec<Point> = line.iter().map(pixel).collect();
        pen.line(&points, ICON)?;
    }
    Ok(())
}

fn draw_axes<B: DrawingBackend>(pen: &Pen<B>, layout: &Layout, has_grid: bool) -> Drawn<B> {
    let frame = layout.frame;
    pen.line(&[frame.pixel([0.0, 0.0]), frame.pixel([1.0, 0.0])], AXIS)?;
    for &position in &layout.x_ticks {
        let [x, y] = frame.pixel([position, 0.0]);
        pen.line(&[[x, y], [x, y + 0.3 * pen.em]], AXIS)?;
    }
    if has_grid {
        for &position in &layout.y_ticks {
            let [x, y] = frame.pixel([0.0, position]);
            pen.line(&[[x - 0.2 * pen.em, y], [frame.right(), y]], GRID)?;
        }
    }
    Ok(())
}

fn draw_text<B: DrawingBackend>(pen: &Pen<B>, text: &PlacedText) -> Drawn<B> {
    if text.has_plate {
        let bounds = text.bounds(pen.em);
        let padding = 0.22 * pen.em;
        let top_left = [bounds.left - padding, bounds.top - padding];
        let bottom_right = [bounds.right() + padding, bounds.bottom() + padding];
        pen.block([top_left, bottom_right], PLATE)?;
    }
    pen.text(text.at, &text.words, text.ink, text.align, text.style)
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
        Mark::Block(..) => Ok(()),
        // The layout places text, which is drawn over all the other marks.
        Mark::Text(_) => Ok(()),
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
