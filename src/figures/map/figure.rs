//! A heatmap for each method and panel on one colour scale, and their difference on another.

use super::boundaries::Boundaries;
use super::colours::Colours;
use super::panel::{MARKED, chart};
use crate::common::Metric;
use crate::content::metric_name;
use crate::experiment::{Results, Sweep};
use crate::figures::layer::Layer;
use crate::figures::scene::Scene;
use crate::plot::{Figure, LegendKey, Shape, Swatch, extent};

/// A layer, with each cell's value.
type Filled = (Layer, Vec<Option<f64>>);

pub fn figure(scene: &Scene, sweep: &Sweep) -> Figure {
    let (results, metric) = (scene.results.borrow(), scene.link.viewing.metric);
    let groups = groups(scene, &results);
    let layers =
        Vec::from_iter(groups.iter().flat_map(|(colours, layers)| layers.iter().map(move |layer| (colours, layer))));
    let mut figure = Figure {
        title: metric_name(metric, &results.plan().cell(0).model),
        caption: match results.is_complete() {
            true => "Each cell is a mean over its runs, at the end of training. Choose one to see its curves.".into(),
            false => {
                "Training has not ended. A pale cell borrows a finished neighbour's value, and a grey one has none."
                    .into()
            }
        },
        bars: groups.iter().map(|(colours, _)| colours.bar()).collect(),
        shape: Shape::Map,
        row: layers.len(),
        ..Figure::default()
    };
    let mut boundaries = Boundaries::default();
    for panel in 0..sweep.shape().panels {
        let mut charts = Vec::from_iter(layers.iter().map(|(colours, (layer, values))| {
            chart(scene, sweep, panel, *layer, &values[sweep.cells_of(panel)], colours)
        }));
        if metric == Metric::TestError && results.is_complete() {
            boundaries.draw(&results, sweep, panel, &mut charts);
        }
        figure.charts.extend(charts);
    }
    figure.legend.push(LegendKey(Swatch::Frame(MARKED), "Marked cell".into()));
    boundaries.describe(&mut figure);
    figure.legend.extend(scene.divergence_key());
    figure
}

fn groups(scene: &Scene, results: &Results) -> Vec<(Colours, Vec<Filled>)> {
    let group = |layers: Vec<Layer>| {
        let filled =
            Vec::from_iter(layers.iter().map(|&layer| (layer, layer.values(results, 0..results.plan().cells()))));
        let ends = filled.iter().filter_map(|(_, values)| extent(values.iter().flatten().copied())).flatten();
        (Colours::new(scene, &layers, ends), filled)
    };
    Layer::groups(scene).map(group).collect()
}
