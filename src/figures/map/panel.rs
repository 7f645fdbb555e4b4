//! One heatmap.

use std::rc::Rc;

use super::colours::Colours;
use crate::content::{cell_name, gist};
use crate::experiment::{Axis, CellPosition, Results, Sweep, SweepShape};
use crate::figures::axis;
use crate::figures::layer::Layer;
use crate::figures::scene::{Scene, value_text};
use crate::plot::{Border, Cell, Chart, Ink, Mark, Probe, Readout, Scale, Stroke, WHOLE, centres, extent, part};
use crate::text::readable;

/// A cell that borrows a finished neighbour's value while it waits is this pale.
const BORROWED_STRENGTH: f64 = 0.55;

pub const MARKED: Stroke = Stroke::solid(Ink::TEXT, 0.09);

pub fn chart(
    scene: &Scene,
    sweep: &Sweep,
    panel: usize,
    layer: Layer,
    values: &[Option<f64>],
    colours: &Colours,
) -> Chart {
    let results = scene.results.borrow();
    let SweepShape { columns, rows, .. } = sweep.shape();
    let first = sweep.cells_of(panel).start;
    let cell = |index: usize| match nearest_known(values, columns, index) {
        Some((known, value)) if value.is_finite() => {
            let strength = if known == index { 1.0 } else { BORROWED_STRENGTH };
            Cell::Filled(colours.at(colours.scale.position(value)), strength)
        }
        Some(_) if layer.diverged(&results, first + index).is_some() => Cell::Crossed,
        _ => Cell::Empty,
    };
    let (title, [x, y]) =
        (title(&results, sweep, panel, layer), [&sweep.x, sweep.y.as_ref().unwrap_or(&sweep.x)].map(axis_scale));
    let [across, up] = [&x, &y].map(|scale| scale.label.to_ascii_lowercase());
    let (source, own_sweep) = (scene.clone(), sweep.clone());
    let read = Rc::new(move |[column, row]: [usize; 2]| {
        readout(&source.results.borrow(), &own_sweep, CellPosition { column, row, panel }, layer)
    });
    let mut marks = vec![Mark::Cells { region: WHOLE, columns, cells: (0..values.len()).map(cell).collect() }];
    let CellPosition { column, row, panel: marked_panel } = sweep.position(results.plan().marked_cell());
    let outline = |stroke| Mark::outline(part([column, row], [columns, rows]), stroke);
    marks.extend([Stroke::solid(Ink::PAPER, 0.24), MARKED].map(outline).into_iter().filter(|_| panel == marked_panel));
    Chart {
        summary: format!("{} of {title}, by {across} and {up}: {}.", colours.scale.label, range_in_words(values)),
        title,
        subtitle: if layer.minus.is_none() && sweep.panels.is_none() {
            gist(layer.method, &layer.name(&results, &sweep.corners_of(panel)), scene.link.values()).into()
        } else {
            String::new()
        },
        border: Border::axes(x, y),
        marks,
        probe: Some(Probe { stops: [columns, rows].map(centres), read }),
        ..Chart::default()
    }
}

/// A cell's own index and value, or else the nearest coarser cell's, since cells are trained coarse to fine.
fn nearest_known(values: &[Option<f64>], columns: usize, index: usize) -> Option<(usize, f64)> {
    let ([column, row], mut known, mut level) = ([index % columns, index / columns], index, 0);
    while values[known].is_none() && known > 0 {
        level += 1;
        known = (column >> level << level) + columns * (row >> level << level);
    }
    Some((known, values[known]?))
}

fn title(results: &Results, sweep: &Sweep, panel: usize, layer: Layer) -> String {
    let name = layer.name(results, &sweep.corners_of(panel));
    axis::panel_name(sweep, panel).map_or(name.clone(), |value| format!("{name}, {value}"))
}

fn range_in_words(values: &[Option<f64>]) -> String {
    let mut finite = Vec::with_capacity(values.len());
    finite.extend(values.iter().flatten().copied().filter(|value| value.is_finite()));
    let Some([low, high]) = extent(finite.iter().copied()) else { return "no values yet".into() };
    let [low, high, mean] =
        [low, high, finite.iter().sum::<f64>() / finite.len() as f64].map(|value| readable(value, 3));
    format!("from {low} to {high}, with a mean of {mean} over {} of {} cells", finite.len(), values.len())
}

fn readout(results: &Results, sweep: &Sweep, place: CellPosition, layer: Layer) -> Readout {
    let cell = sweep.cell(place);
    let SweepShape { columns, rows: row_count, .. } = sweep.shape();
    let mut rows = Vec::from_iter(results.plan().methods().iter().map(|&method| {
        let summary = results.summary(cell, method, 0, layer.metric).filter(|_| results.is_settled(cell, method));
        (None, results.plan().method_name_in([cell], method).to_owned(), value_text(results, cell, method, summary))
    }));
    let difference = layer.minus.and(layer.values(results, cell..cell + 1)[0]);
    rows.extend(difference.map(|value| (None, layer.name(results, &[cell]), readable(value, 4))));
    Readout {
        heading: cell_name(sweep, cell),
        rows,
        region: part([place.column, place.row], [columns, row_count]),
        cell: Some(cell),
    }
}

fn axis_scale(axis: &Axis) -> Scale {
    let index = |value| if axis.values.len() == 1 { Some(0.0) } else { axis.position_of(value) };
    axis::scale(axis, |value| Some((index(value)? + 0.5) / axis.values.len() as f64))
}
