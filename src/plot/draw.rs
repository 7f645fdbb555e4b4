//! Draws one chart where its layout has put it: first the icon and the axes, then the marks, and the text on top.
//!
//! Line widths are in *ems*, multiples of the font size.

use plotters::backend::DrawingBackend;

use super::chart::{Border, Chart};
use super::layout::ChartLayout;
use super::mark::{Fill, Mark};
use super::pen::{DrawResult, Pen};
use super::region::{Point, Region, is_finite};
use super::style::{Ink, Stroke, Swatch};
use super::text::PlacedText;

const ICON: Stroke = Stroke::solid(Ink::TEXT, 0.13);
const GRID: Stroke = Stroke::solid(Ink::GRID, 0.08);
const AXIS: Stroke = Stroke::solid(Ink::MUTED, 0.07);
const TEXT_BACKGROUND: Stroke = Stroke::fill(Ink::BACKGROUND).faded(0.9);
/// The symbol on a cell that is [`Fill::Crossed`].
pub const CROSS: Swatch = Swatch::Cross(Stroke::solid(Ink::TEXT, 0.09));

// These lengths are in ems.
const ICON_RADIUS: f64 = 0.42;
/// How far the icon is raised, to line up with the capitals.
const ICON_RISE: f64 = 0.06;
const TICK_LENGTH: f64 = 0.3;
/// How far a grid line reaches left of the plotting area, towards its label.
const GRID_OVERHANG: f64 = 0.2;
const TEXT_PADDING: f64 = 0.22;
const BARB_LENGTH: f64 = 0.5;
const MAX_CROSS_RADIUS: f64 = 0.5;

/// How strongly a raster's [`Fill::Empty`] and [`Fill::Crossed`] cells are tinted, from 0 to 1.
const EMPTY_TINT: f64 = 0.4;
const CROSSED_TINT: f64 = 0.3;
/// The angle between an arrow's shaft and each barb of its head, in radians.
const BARB_ANGLE: f64 = 0.5;
/// A cross's radius as a fraction of its cell's shorter side.
const CROSS_FRACTION: f64 = 0.28;

/// Draws a chart, with a pen whose coordinates are CSS pixels.
pub fn draw_chart<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, layout: &ChartLayout) -> DrawResult<B> {
    draw_backdrop(pen, chart, layout)?;
    draw_contents(pen, chart, layout)
}

/// Draws what lies under a chart's marks: its icon, axis and grid lines.
pub(super) fn draw_backdrop<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, layout: &ChartLayout) -> DrawResult<B> {
    let pen = pen.with_font_size(layout.em);
    draw_icon(&pen, &chart.icon, layout.heading_start)?;
    if let Border::Axes { y, .. } = &chart.border {
        draw_axes(&pen, layout, y.has_grid)?;
    }
    Ok(())
}

/// Draws a chart's marks, and all of its text over them.
pub(super) fn draw_contents<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, layout: &ChartLayout) -> DrawResult<B> {
    let pen = pen.with_font_size(layout.em);
    let chart_pen = pen.within(layout.frame);
    for mark in &chart.marks {
        draw_mark(&chart_pen, mark)?;
    }
    for text in &layout.texts {
        draw_text(&pen, text)?;
    }
    Ok(())
}

fn draw_icon<B: DrawingBackend>(pen: &Pen<B>, icon: &[Vec<Point>], [left, middle]: Point) -> DrawResult<B> {
    // The icon fills the heading's first em.
    let pixel = |[x, y]: &Point| {
        let ems_right = 0.5 + ICON_RADIUS * x;
        let ems_up = ICON_RISE + ICON_RADIUS * y;
        [left + ems_right * pen.em, middle - ems_up * pen.em]
    };
    for line in icon {
        let points: Vec<Point> = line.iter().map(pixel).collect();
        pen.line(&points, ICON)?;
    }
    Ok(())
}

fn draw_axes<B: DrawingBackend>(pen: &Pen<B>, layout: &ChartLayout, has_grid: bool) -> DrawResult<B> {
    let frame = layout.frame;
    pen.line(&[frame.pixel([0.0, 0.0]), frame.pixel([1.0, 0.0])], AXIS)?;
    for &position in &layout.x_ticks {
        let [x, y] = frame.pixel([position, 0.0]);
        pen.line(&[[x, y], [x, y + TICK_LENGTH * pen.em]], AXIS)?;
    }
    if has_grid {
        for &position in &layout.y_ticks {
            let [x, y] = frame.pixel([0.0, position]);
            pen.line(&[[x - GRID_OVERHANG * pen.em, y], [frame.right(), y]], GRID)?;
        }
    }
    Ok(())
}

fn draw_text<B: DrawingBackend>(pen: &Pen<B>, text: &PlacedText) -> DrawResult<B> {
    if text.has_background {
        let bounds = text.bounds(pen.em);
        let padding = TEXT_PADDING * pen.em;
        let top_left = [bounds.left - padding, bounds.top - padding];
        let bottom_right = [bounds.right() + padding, bounds.bottom() + padding];
        pen.rectangle([top_left, bottom_right], TEXT_BACKGROUND)?;
    }
    pen.text(text.at, &text.words, text.ink, text.align, text.font)
}

/// Draws with a pen whose coordinates are the chart's. Points that are not finite are left out.
fn draw_mark<B: DrawingBackend>(pen: &Pen<B>, mark: &Mark) -> DrawResult<B> {
    match mark {
        Mark::Line(points, stroke) => {
            for piece in points.split(|&point| !is_finite(point)) {
                match *piece {
                    [] => {}
                    // A line through one point would be invisible.
                    [lone_point] => pen.symbol(lone_point, Swatch::Dot(*stroke), stroke.width * pen.em)?,
                    _ => pen.line(piece, *stroke)?,
                }
            }
        }
        Mark::Polygon(points, stroke) => pen.polygon(finite(points), *stroke)?,
        Mark::Rectangle(region, stroke) => {
            if region.corners().into_iter().all(is_finite) {
                pen.rectangle(region.corners(), *stroke)?;
            }
        }
        Mark::Symbols { points, swatch, radius } => {
            for point in finite(points) {
                pen.symbol(point, *swatch, radius * pen.em)?;
            }
        }
        Mark::Arrow { from, to, stroke } => draw_arrow(pen, *from, *to, *stroke)?,
        Mark::Raster { region, columns, fills } => draw_raster(pen, *region, *columns, fills)?,
        // The layout has placed this label among the chart's other text.
        Mark::Text(_) => {}
    }
    Ok(())
}

fn finite(points: &[Point]) -> impl Iterator<Item = Point> {
    points.iter().copied().filter(|&point| is_finite(point))
}

fn draw_arrow<B: DrawingBackend>(pen: &Pen<B>, tail: Point, head: Point, stroke: Stroke) -> DrawResult<B> {
    // The barbs are measured in pixels, so that a chart's proportions do not skew them.
    let [right, down] = pen.pixels_between(head, tail);
    let backwards = down.atan2(right);
    let length = BARB_LENGTH * pen.em;
    let barb = |angle: f64| pen.moved(head, length * angle.cos(), length * angle.sin());
    pen.line(&[tail, head], stroke)?;
    pen.line(&[barb(backwards - BARB_ANGLE), head, barb(backwards + BARB_ANGLE)], Stroke { dashes: None, ..stroke })
}

fn draw_raster<B: DrawingBackend>(pen: &Pen<B>, region: Region, columns: usize, fills: &[Fill]) -> DrawResult<B> {
    // A raster's rows start at the bottom, and a bitmap's at the top.
    let mut pixels = Vec::with_capacity(fills.len());
    for row in fills.rchunks(columns) {
        pixels.extend(row.iter().map(|fill| match *fill {
            Fill::Empty => Ink::GRID.tinted(EMPTY_TINT, pen.theme),
            Fill::Colour { ink, strength } => ink.tinted(strength, pen.theme),
            Fill::Crossed => Ink::MUTED.tinted(CROSSED_TINT, pen.theme),
        }));
    }
    pen.bitmap(region, columns, pixels);

    let cell_width = region.width() / columns as f64;
    let cell_height = region.height() / (fills.len() / columns) as f64;
    let [right, down] = pen.pixels_between([0.0, 0.0], [cell_width, cell_height]);
    let shorter_side = right.abs().min(down.abs());
    let radius = (CROSS_FRACTION * shorter_side).min(MAX_CROSS_RADIUS * pen.em);
    for (index, fill) in fills.iter().enumerate() {
        if matches!(fill, Fill::Crossed) {
            let x = region.left + ((index % columns) as f64 + 0.5) * cell_width;
            let y = region.bottom + ((index / columns) as f64 + 0.5) * cell_height;
            pen.symbol([x, y], CROSS, radius)?;
        }
    }
    Ok(())
}
