//! The figure of a sweep over two parameters. An optional third parameter splits the sweep into *panels*, one for each
//! value. Each panel has a heatmap for each method, all on one colour scale, and then one of the difference between two
//! methods on a second scale, if the reader has selected a difference.
//!
//! The *scene* holds the settings and the results so far. Its `link.viewing` is what the reader has chosen to show. The
//! *marked cell* is the square nearest the settings in the controls.

use super::boundaries::DrawnBoundaries;
use super::colours::ColourScale;
use super::heatmap::{self, MARKED_CELL};
use crate::common::Metric;
use crate::content::metric_name;
use crate::experiment::Sweep;
use crate::figures::quantity::Quantity;
use crate::figures::scene::Scene;
use crate::figures::style::divergence_legend_entry;
use crate::plot::{Figure, LegendEntry, PanelShape, Swatch};

/// The heatmaps that share a colour scale: those of the methods, or those of the difference.
struct HeatmapSet {
    quantities: Vec<Quantity>,
    /// For each quantity, its value in each of the sweep's cells: `None` while training, and NaN if a run diverged.
    values: Vec<Vec<Option<f64>>>,
    colours: ColourScale,
}

impl HeatmapSet {
    fn new(scene: &Scene, quantities: Vec<Quantity>) -> Self {
        let results = scene.results.borrow();
        let all_cells = 0..results.plan().cells();
        let values: Vec<_> = quantities.iter().map(|quantity| quantity.values(&results, all_cells.clone())).collect();
        let colours = ColourScale::new(scene, &quantities, &values);
        Self { quantities, values, colours }
    }
}

pub fn figure(scene: &Scene, sweep: &Sweep) -> Figure {
    let results = scene.results.borrow();
    let metric = scene.link.viewing.metric;
    let mut sets = vec![HeatmapSet::new(scene, Quantity::of_each_method(scene))];
    if let Some(difference) = Quantity::difference(scene) {
        sets.push(HeatmapSet::new(scene, vec![difference]));
    }

    let panels = sweep.shape().panels;
    let mut charts = Vec::new();
    let mut boundaries = DrawnBoundaries::default();
    for panel in 0..panels {
        let mut panel_charts = Vec::new();
        for set in &sets {
            for (&quantity, values) in set.quantities.iter().zip(&set.values) {
                let panel_values = &values[sweep.cells_of(panel)];
                panel_charts.push(heatmap::chart(scene, sweep, panel, quantity, panel_values, &set.colours));
            }
        }
        if metric == Metric::TestError && results.is_complete() {
            boundaries.draw(&results, sweep, panel, &mut panel_charts);
        }
        charts.extend(panel_charts);
    }

    let caption = if results.is_complete() {
        "Each cell is a mean over its runs, at the end of training. Choose one to see its curves."
    } else {
        "Training has not ended. A pale cell borrows a finished neighbour's value, and a grey one has none."
    };
    let mut figure = Figure {
        title: metric_name(metric, &scene.model()),
        caption: caption.into(),
        legend: vec![LegendEntry::new(Swatch::Frame(MARKED_CELL), "Marked cell")],
        charts,
        colour_bars: sets.iter().map(|set| set.colours.bar()).collect(),
        panel_shape: PanelShape::Map,
        paging: None,
        group_size: sets.iter().map(|set| set.quantities.len()).sum(),
    };
    boundaries.describe(&mut figure);
    if results.has_diverged() {
        figure.legend.push(divergence_legend_entry());
    }
    figure
}
