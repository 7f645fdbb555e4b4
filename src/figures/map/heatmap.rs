//! Draws one heatmap: a method's metric, or a difference between methods, over one panel of a sweep.
//!
//! Cells are trained from coarse to fine. Until a cell is finished it shows a coarser neighbour's value in a paler
//! colour, so that the whole picture appears at once and then sharpens.
//!
//! A *cell* is one square, with its own settings. Its value is `None` until all its runs have finished (it is then
//! *settled*), and NaN if one diverged. The *marked* cell is nearest the settings in the controls, and is framed. A
//! *panel* is one value of the sweep's optional third parameter.
//!
//! The *scene* holds the settings and the results so far. A sweep has only one *record*, its measurement at the end of
//! training. Line widths are in *ems*, multiples of the font size.

use super::colours::ColourScale;
use crate::content::{cell_name, gist};
use crate::experiment::{Axis, CellPosition, Results, Sweep, SweepShape};
use crate::figures::quantity::Quantity;
use crate::figures::scene::{ONLY_RECORD, Scene, value_text};
use crate::figures::statistics::mean;
use crate::figures::sweep_axis;
use crate::plot::{
    Border, Chart, Fill, Ink, Mark, Region, Scale, Stroke, Tooltip, TooltipRow, TooltipSource, centres, extent,
};
use crate::text::readable;

/// The strength of the colour of a cell that shows a neighbour's value.
const BORROWED_STRENGTH: f64 = 0.55;

/// The outline of the cell whose network the page's other figures show.
pub const MARKED_CELL: Stroke = Stroke::solid(Ink::TEXT, 0.09);
/// A wider line under the marked cell's outline, so that the outline shows on any colour.
const HALO: Stroke = Stroke::solid(Ink::BACKGROUND, 0.24);

/// `values` has the quantity in each of the panel's cells, row by row from the bottom.
pub fn chart(
    scene: &Scene,
    sweep: &Sweep,
    panel: usize,
    quantity: Quantity,
    values: &[Option<f64>],
    colours: &ColourScale,
) -> Chart {
    let results = scene.results.borrow();
    let SweepShape { columns, rows, .. } = sweep.shape();
    let first_cell = sweep.cells_of(panel).start;
    let fill = |index: usize| match own_or_coarser_value(values, columns, index) {
        Some((source, value)) if value.is_finite() => {
            let strength = if source == index { 1.0 } else { BORROWED_STRENGTH };
            Fill::Colour { ink: colours.colour_of(value), strength }
        }
        // Only the cell's own divergence is crossed. A neighbour's leaves it empty.
        Some(_) if quantity.diverged_method(&results, first_cell + index).is_some() => Fill::Crossed,
        _ => Fill::Empty,
    };
    let fills = (0..values.len()).map(fill).collect();
    let mut marks = vec![Mark::Raster { region: Region::WHOLE, columns, fills }];

    let marked = sweep.position(results.plan().marked_cell());
    if panel == marked.panel {
        let region = Region::column(marked.column, columns).in_row(marked.row, rows);
        marks.push(Mark::outline(region, HALO));
        marks.push(Mark::outline(region, MARKED_CELL));
    }

    let mut title = quantity.name_in(&results, &sweep.corners_of(panel));
    let mut subtitle = String::new();
    if let Some(panel_name) = sweep_axis::panel_name(sweep, panel) {
        title += &format!(", {panel_name}");
    } else if !quantity.is_difference() {
        // A few words on what the method does, such as "looks uphill before each step".
        subtitle = gist(quantity.method, &title, scene.link.values()).into();
    }

    let x = cell_scale(&sweep.x);
    // The page asks for heatmaps only of a sweep that has a y axis. The fallback only avoids a panic.
    let y = cell_scale(sweep.y.as_ref().unwrap_or(&sweep.x));
    let summary = format!(
        "{} of {title}, by {} and {}: {}.",
        colours.scale.label,
        x.label.to_ascii_lowercase(),
        y.label.to_ascii_lowercase(),
        range_in_words(values)
    );
    let tooltips = Some(tooltips(scene, sweep, panel, quantity));
    Chart { title, subtitle, border: Border::Axes { x, y }, marks, summary, tooltips, ..Chart::default() }
}

/// The index and value of a cell if it is settled, or else of the first settled one on ever coarser grids. Those have
/// every second, fourth, eighth … column and row, and a position is rounded down onto them: (7, 5) tries (6, 4), then
/// (4, 4), then (0, 0).
fn own_or_coarser_value(values: &[Option<f64>], columns: usize, index: usize) -> Option<(usize, f64)> {
    let column = index % columns;
    let row = index / columns;
    let mut source = index;
    let mut level = 0;
    while values[source].is_none() && source > 0 {
        level += 1;
        // Shifting down and up again rounds down to a multiple of 2^level.
        source = (column >> level << level) + columns * (row >> level << level);
    }
    Some((source, values[source]?))
}

/// An axis on which each swept value lies in the middle of its cell.
fn cell_scale(axis: &Axis) -> Scale {
    let cells = axis.values.len();
    sweep_axis::scale(axis, |value| {
        let index = if cells == 1 { 0.0 } else { axis.position_of(value)? };
        Some((index + 0.5) / cells as f64)
    })
}

fn range_in_words(values: &[Option<f64>]) -> String {
    let mut finite = Vec::with_capacity(values.len());
    finite.extend(values.iter().flatten().copied().filter(|value| value.is_finite()));
    let Some([low, high]) = extent(finite.iter().copied()) else { return "no values yet".into() };
    format!(
        "from {} to {}, with a mean of {} over {} of {} cells",
        readable(low, 3),
        readable(high, 3),
        readable(mean(&finite), 3),
        finite.len(),
        values.len()
    )
}

fn tooltips(scene: &Scene, sweep: &Sweep, panel: usize, quantity: Quantity) -> TooltipSource {
    let SweepShape { columns, rows, .. } = sweep.shape();
    let results = scene.results.clone();
    let sweep = sweep.clone();
    TooltipSource::grid(centres(columns), centres(rows), move |column, row| {
        let cell = sweep.cell(CellPosition { column, row, panel });
        Tooltip {
            heading: cell_name(&sweep, cell),
            rows: tooltip_rows(&results.borrow(), cell, quantity),
            region: Region::column(column, columns).in_row(row, rows),
            cell: Some(cell),
        }
    })
}

/// Every method's value in a cell, for comparison, and then the difference if this heatmap shows one.
fn tooltip_rows(results: &Results, cell: usize, quantity: Quantity) -> Vec<TooltipRow> {
    let mut rows = Vec::new();
    for &method in results.plan().methods() {
        let is_settled = results.is_settled(cell, method);
        let summary = if is_settled { results.summary(cell, method, ONLY_RECORD, quantity.metric) } else { None };
        let name = results.plan().method_name_in([cell], method);
        rows.push(TooltipRow::plain(name, value_text(results, cell, method, summary)));
    }
    if quantity.is_difference()
        && let Some(difference) = quantity.values(results, cell..cell + 1)[0]
    {
        rows.push(TooltipRow::plain(quantity.name_in(results, &[cell]), readable(difference, 4)));
    }
    rows
}
