//! Draws one line chart of a sweep over one parameter: either each method's line, or one difference between methods.
//!
//! Each value of that parameter is one *cell* of the sweep. The *marked* one is nearest the settings in the controls. A
//! *panel* is one value of an optional further parameter. The sweep's grid has a column for each cell, and only row 0.
//! The *scene* holds the settings and the results so far. An *em* is the font size, as a unit of length.

use super::line::{SweepLine, line_name, line_stroke, summary, x_position};
use crate::content::cell_name;
use crate::experiment::{CellPosition, Sweep};
use crate::figures::quantity::Quantity;
use crate::figures::scene::{Scene, value_text};
use crate::figures::style::{DASHED_GUIDE, THEORY, divergence_crosses};
use crate::figures::{band, sweep_axis};
use crate::plot::{Border, Chart, Mark, Region, Scale, Stroke, Swatch, Tooltip, TooltipRow, TooltipSource};

/// The line through the cell whose network the page's other figures show.
pub const MARKED_POINT: Stroke = DASHED_GUIDE;
/// More dots than this would merge into a thick line.
const MAX_DOTS: usize = 40;
/// In ems.
const DOT_RADIUS: f64 = 0.24;

/// The chart of these lines, which belong to one of the sweep's panels. They are all methods' lines or a single
/// difference, so the first tells which.
pub fn chart(scene: &Scene, sweep: &Sweep, panel: usize, lines: &[SweepLine], y: Scale) -> Chart {
    let position_on_axis = |value| Some(x_position(&sweep.x, value)).filter(|x| (0.0..=1.0).contains(x));
    let x = sweep_axis::scale(&sweep.x, position_on_axis);
    let columns: Vec<f64> = sweep.x.values.iter().map(|&value| x_position(&sweep.x, value)).collect();
    let marks = marks(scene, sweep, panel, lines, &columns, &y);

    let mut title_parts = Vec::new();
    if lines[0].quantity.is_difference() {
        title_parts.push(line_name(lines[0].quantity, scene));
    }
    if let Some(name) = sweep_axis::panel_name(sweep, panel) {
        title_parts.push(name);
    }

    let first_and_last = [0, columns.len() - 1];
    let tooltips = tooltips(scene, sweep, panel, lines, columns);
    Chart {
        title: title_parts.join(", "),
        subtitle: if lines[0].has_interval() { "with its 95% interval".into() } else { String::new() },
        summary: format!("{} by {}. {}", y.label, x.label.to_ascii_lowercase(), tooltips.in_words(first_and_last)),
        border: Border::Axes { x, y },
        marks,
        tooltips: Some(tooltips),
        ..Chart::default()
    }
}

/// `columns` has the position of each of the swept values.
fn marks(scene: &Scene, sweep: &Sweep, panel: usize, lines: &[SweepLine], columns: &[f64], y: &Scale) -> Vec<Mark> {
    let results = scene.results.borrow();
    let mut marks = Vec::new();
    let marked = sweep.position(results.plan().marked_cell());
    if panel == marked.panel {
        marks.push(Mark::vertical_line(columns[marked.column], MARKED_POINT));
    }
    if lines[0].quantity.is_difference() {
        marks.push(Mark::horizontal_line(y.position(0.0), THEORY));
    }
    for line in lines {
        marks.extend(band::marks(&line.points, y, line_stroke(line.quantity)));
    }
    for line in lines {
        let stroke = line_stroke(line.quantity);
        let points = band::mean_line(&line.points, y);
        marks.push(Mark::Line(points.clone(), stroke));
        if columns.len() <= MAX_DOTS {
            marks.push(Mark::Symbols { points, swatch: Swatch::Dot(stroke), radius: DOT_RADIUS });
        }

        // A cell that diverged has no value, so its cross is drawn on the top edge.
        let mut crosses = Vec::new();
        for (column, &x) in columns.iter().enumerate() {
            if line.quantity.diverged_method(&results, sweep.cell(CellPosition { column, row: 0, panel })).is_some() {
                crosses.push([x, 1.0]);
            }
        }
        marks.push(divergence_crosses(crosses));
    }
    marks
}

/// A tooltip for each of the swept values, with a row for each line.
fn tooltips(scene: &Scene, sweep: &Sweep, panel: usize, lines: &[SweepLine], columns: Vec<f64>) -> TooltipSource {
    let quantities: Vec<Quantity> = lines.iter().map(|line| line.quantity).collect();
    let scene = scene.clone();
    let sweep = sweep.clone();
    TooltipSource::along_x(columns.clone(), move |column| {
        let cell = sweep.cell(CellPosition { column, row: 0, panel });
        Tooltip {
            heading: cell_name(&sweep, cell),
            rows: quantities.iter().map(|&quantity| tooltip_row(&scene, quantity, cell)).collect(),
            region: Region::vertical_line(columns[column]),
            cell: Some(cell),
        }
    })
}

fn tooltip_row(scene: &Scene, quantity: Quantity, cell: usize) -> TooltipRow {
    let results = scene.results.borrow();
    // A difference reports the divergence of whichever of its methods had one.
    let method = quantity.diverged_method(&results, cell).unwrap_or(quantity.method);
    let value = value_text(&results, cell, method, summary(quantity, &results, cell));
    TooltipRow::new(Swatch::Line(line_stroke(quantity)), line_name(quantity, scene), value)
}
