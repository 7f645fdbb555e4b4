//! The figure of a sweep over one parameter. An optional further parameter splits the sweep into *panels*, one for each
//! value. Each panel has a chart with a line for each method, and beside that a chart of the difference between two
//! methods, if the reader has selected one.
//!
//! The *scene* holds the settings and the results so far. Its `link.viewing` is what the reader has chosen to show. The
//! *marked point* is the one nearest the settings in the controls.

use super::chart::{MARKED_POINT, chart};
use super::line::{SweepLine, line_name, line_stroke};
use crate::common::Metric;
use crate::content::metric_name;
use crate::experiment::{Key, Results, Sweep};
use crate::figures::band::{self, MeanPoint};
use crate::figures::difference::FIXED_TEST_SET;
use crate::figures::quantity::Quantity;
use crate::figures::scene::Scene;
use crate::figures::style::divergence_legend_entry;
use crate::plot::{Figure, LegendEntry, Scale, Swatch};

/// The charts that share a vertical axis: those of the methods, or those of the difference.
struct ChartColumn {
    /// For each of the sweep's panels, its lines.
    lines: Vec<Vec<SweepLine>>,
    y: Scale,
}

impl ChartColumn {
    fn new(scene: &Scene, sweep: &Sweep, quantities: &[Quantity]) -> Self {
        let panels = sweep.shape().panels;
        let lines_in = |results: &Results| -> Vec<Vec<SweepLine>> {
            let of_panel =
                |panel| quantities.iter().map(|&quantity| SweepLine::new(quantity, results, panel)).collect();
            (0..panels).map(of_panel).collect()
        };
        let lines = lines_in(&scene.results.borrow());

        // The axis covers the previous settings' results too, so that it stays fixed while new results arrive.
        let earlier_lines = scene.earlier.as_ref().map(|results| lines_in(&results.borrow())).unwrap_or_default();
        let all_lines = lines.iter().chain(&earlier_lines).flatten();
        let points: Vec<MeanPoint> = all_lines.flat_map(|line| &line.points).copied().collect();
        let metric = quantities[0].metric;
        let values = points.iter().flat_map(|point| [point.mean, point.lower(), point.upper()]);
        let name = metric_name(metric, &scene.model());
        let y = match metric {
            _ if quantities[0].is_difference() => Scale::around(values).labelled("Difference"),
            // These two get a logarithmic axis, as in the training curves.
            Metric::TrainLoss | Metric::Sharpness => band::y_scale(metric, &points, &[]).labelled(name),
            // A band may extend outside [0, 1], the range of an error rate.
            _ if metric.is_error() => Scale::fitted(values.map(|error| error.clamp(0.0, 1.0))).labelled(name),
            _ => Scale::fitted(values).labelled(name),
        };
        Self { lines, y }
    }
}

pub fn figure(scene: &Scene, sweep: &Sweep) -> Figure {
    let mut columns = vec![ChartColumn::new(scene, sweep, &Quantity::of_each_method(scene))];
    if let Some(difference) = Quantity::difference(scene) {
        columns.push(ChartColumn::new(scene, sweep, &[difference]));
    }
    let panels = sweep.shape().panels;
    let mut charts = Vec::new();
    for panel in 0..panels {
        for column in &columns {
            charts.push(chart(scene, sweep, panel, &column.lines[panel], column.y.clone()));
        }
    }

    let has_interval = columns.iter().flat_map(|column| &column.lines).flatten().any(SweepLine::has_interval);
    let metric = metric_name(scene.link.viewing.metric, &scene.model());
    Figure {
        title: format!("{metric} by {}", sweep.x.key.name_in_sentence()),
        caption: caption(scene, sweep, has_interval),
        legend: legend(scene, has_interval),
        charts,
        group_size: columns.len(),
        ..Figure::default()
    }
}

fn legend(scene: &Scene, has_interval: bool) -> Vec<LegendEntry> {
    let mut legend = scene.method_legend();
    let difference = Quantity::difference(scene);
    if let Some(difference) = difference {
        legend.push(LegendEntry::new(Swatch::Line(line_stroke(difference)), line_name(difference, scene)));
    }
    // The number of runs can itself be swept.
    let runs_by_cell = scene.link.plan.each_number(Key::Runs);
    if runs_by_cell.iter().any(|&runs| runs > 1.0) {
        let is_constant = runs_by_cell.iter().all(|&runs| runs == runs_by_cell[0]);
        let runs = if is_constant { runs_by_cell[0].to_string() } else { "the".into() };
        let subject = if difference.is_some() { "Each method: " } else { "" };
        legend.push(band::legend_entry(format!("{subject}±1 sd over {runs} runs")));
    }
    if has_interval {
        legend.push(band::legend_entry("The difference: 95% interval over the runs"));
    }
    legend.push(LegendEntry::new(Swatch::Line(MARKED_POINT), "Marked point"));
    if scene.results.borrow().has_diverged() {
        legend.push(divergence_legend_entry());
    }
    legend
}

fn caption(scene: &Scene, sweep: &Sweep, has_interval: bool) -> String {
    let mut caption = String::from(if scene.results.borrow().is_complete() {
        "Each point is a mean over its runs, at the end of training. Choose one to see its curves."
    } else {
        "Training has not ended, and the lines join only the points that are finished."
    });
    let is_list = sweep.x.count.is_none();
    if is_list {
        caption += " The listed values stand at even steps.";
    }
    if scene.link.viewing.difference.is_some() {
        caption += " The difference is taken run by run, on the same data and initial weights.";
    }
    if has_interval {
        caption += " Its band is a 95% confidence interval, which a point lacks if it has one run or its runs tie.";
        if scene.link.values().data.spec().has_fixed_test_set {
            caption += &format!(" {FIXED_TEST_SET}");
        }
    }
    caption
}
