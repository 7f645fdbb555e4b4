//! One metric against one parameter: a line for each method, a chart for each panel, and any difference beside it.

use std::rc::Rc;

use super::axis;
use super::difference::{Difference, FIXED_TEST_SET};
use super::layer::Layer;
use super::scene::{Scene, value_text};
use super::spread::{self, Record, edge};
use super::style::{DIVERGED, THEORY, line_of};
use crate::content::{cell_name, metric_name};
use crate::experiment::{CellPosition, Key, Results, Summary, Sweep};
use crate::plot::{Border, Chart, Figure, Ink, LegendKey, Mark, Probe, Readout, Scale, Stroke, Swatch};

/// The share of the width that is left free at each end.
const MARGIN: f64 = 0.025;
const MARKED: Stroke = THEORY.dashed(0.2, 0.5, &[]);
const DIFFERENCE: Stroke = Stroke::solid(Ink::TEXT, 0.16);
/// More points than this would merge into a thick line.
const MOST_DOTS: usize = 40;

/// Nothing until all the cell's runs are in. A difference has its 95% margin in place of a standard deviation.
fn summary(line: Layer, results: &Results, cell: usize) -> Option<Summary> {
    let settled = |method| results.is_settled(cell, method).then_some(method);
    let Some(other) = line.minus else { return results.summary(cell, settled(line.method)?, 0, line.metric) };
    let difference = Difference::new(results, cell, [settled(line.method)?, settled(other)?], 0, line.metric)?;
    Some(Summary { mean: difference.mean, sd: difference.margin.unwrap_or(f64::NAN) })
}

fn records(line: Layer, results: &Results, panel: usize) -> Vec<Record> {
    let Some(sweep) = results.plan().sweep().filter(|sweep| panel < sweep.shape().panels) else { return Vec::new() };
    let record = |(column, &value)| {
        let summary = summary(line, results, sweep.cell(CellPosition { column, row: 0, panel }))?;
        Some([place(sweep, value), summary.mean, summary.sd])
    };
    sweep.x.values.iter().enumerate().filter_map(record).collect()
}

fn stroke(line: Layer) -> Stroke {
    if line.minus.is_some() { DIFFERENCE } else { line_of(line.method) }
}

fn line_name(line: Layer, scene: &Scene) -> String {
    Vec::from_iter(line.methods().map(|method| scene.name(method))).join(" − ")
}

/// Where a value lies across a chart. Listed values stand at even steps, whatever their sizes.
fn place(sweep: &Sweep, value: f64) -> f64 {
    let axis = &sweep.x;
    let share = match axis.values.iter().position(|&listed| listed == value) {
        Some(index) if axis.count.is_none() && axis.values.len() > 1 => index as f64 / (axis.values.len() - 1) as f64,
        _ => axis.fraction_of(value),
    };
    MARGIN + (1.0 - 2.0 * MARGIN) * share
}

/// Whether a difference has an interval at some point of one panel.
fn has_interval(line: Layer, results: &Results, panel: usize) -> bool {
    line.minus.is_some() && records(line, results, panel).iter().any(|[.., margin]| margin.is_finite())
}

pub fn figure(scene: &Scene, sweep: &Sweep) -> Figure {
    let (results, metric, panels) = (scene.results.borrow(), scene.link.viewing.metric, sweep.shape().panels);
    let name = metric_name(metric, &results.plan().cell(0).model);
    let groups = Vec::from_iter(Layer::groups(scene).map(|lines| {
        let mut all = Vec::new();
        for results in [&scene.results].into_iter().chain(&scene.earlier) {
            (0..panels)
                .for_each(|panel| all.extend(lines.iter().flat_map(|&line| records(line, &results.borrow(), panel))));
        }
        let y = match lines[0].minus {
            None => spread::scale(metric, &all, [].into_iter()).labelled(&name),
            Some(_) => {
                Scale::around(all.iter().flat_map(|[_, mean, sd]| [*mean, mean - sd, mean + sd])).labelled("Difference")
            }
        };
        (lines, y)
    }));

    let lines = groups.iter().flat_map(|(lines, _)| lines);
    let mut legend = Vec::from_iter(lines.map(|&line| LegendKey(Swatch::Line(stroke(line)), line_name(line, scene))));
    let runs = results.plan().each_number(Key::Runs);
    if runs.iter().any(|&runs| runs > 1.0) {
        let count = if runs.iter().all(|&own| own == runs[0]) { runs[0].to_string() } else { "the".into() };
        let subject = if groups.len() > 1 { "Each method: " } else { "" };
        legend.push(spread::band_key(format!("{subject}±1 sd over {count} runs")));
    }
    let difference = groups.get(1).map(|(lines, _)| lines[0]);
    let shows_interval = difference.is_some_and(|line| (0..panels).any(|panel| has_interval(line, &results, panel)));
    if shows_interval {
        legend.push(spread::band_key("The difference: 95% interval over the runs".into()));
    }
    legend.push(LegendKey(Swatch::Line(MARKED), "Marked point".into()));
    legend.extend(scene.divergence_key());
    let mut caption = String::from(if results.is_complete() {
        "Each point is a mean over its runs, at the end of training. Choose one to see its curves."
    } else {
        "Training has not ended, and the lines join only the points that are finished."
    });
    if sweep.x.count.is_none() {
        caption += " The listed values stand at even steps.";
    }
    if difference.is_some() {
        caption += " The difference is taken run by run, on the same data and initial weights.";
    }
    if shows_interval {
        caption += " Its band is a 95% confidence interval, which a point lacks if it has one run or its runs tie.";
        if scene.link.values().data.spec().has_fixed_test_set {
            caption += &format!(" {FIXED_TEST_SET}");
        }
    }
    let charts =
        (0..panels).flat_map(|panel| groups.iter().map(move |(lines, y)| chart(scene, sweep, panel, lines, y.clone())));
    Figure {
        title: format!("{name} by {}", sweep.x.key.name_in_sentence()),
        caption,
        legend,
        charts: charts.collect(),
        row: groups.len(),
        ..Figure::default()
    }
}

fn chart(scene: &Scene, sweep: &Sweep, panel: usize, lines: &[Layer], y: Scale) -> Chart {
    let (results, stops) =
        (scene.results.borrow(), Vec::from_iter(sweep.x.values.iter().map(|&value| place(sweep, value))));
    let CellPosition { column, panel: marked_panel, .. } = sweep.position(results.plan().marked_cell());
    let marked =
        (panel == marked_panel).then(|| Mark::Line([0.0, 1.0].map(|height| [stops[column], height]).into(), MARKED));
    let zero = lines[0].minus.map(|_| Mark::level(y.position(0.0), THEORY));
    let all = Vec::from_iter(lines.iter().map(|&line| (line, records(line, &results, panel))));
    let bands = all.iter().flat_map(|(line, records)| spread::band(records, &y, stroke(*line)));
    let mut marks = Vec::from_iter(marked.into_iter().chain(zero).chain(bands));
    for (line, records) in &all {
        let (points, stroke) = (edge(records, &y, 0.0), stroke(*line));
        let dots = Mark::Symbols(points.clone(), Swatch::Dot(stroke), if stops.len() > MOST_DOTS { 0.0 } else { 0.24 });
        let has_diverged = |column: &usize| {
            line.diverged(&results, sweep.cell(CellPosition { column: *column, row: 0, panel })).is_some()
        };
        let crosses = (0..stops.len()).filter(has_diverged).map(|column| [stops[column], 1.0]).collect();
        marks.extend([Mark::Line(points, stroke), dots, Mark::Symbols(crosses, DIVERGED, 0.4)]);
    }
    let (source, own_sweep, own_lines, places) = (scene.clone(), sweep.clone(), lines.to_vec(), stops.clone());
    let read = Rc::new(move |[column, _]: [usize; 2]| {
        let (results, cell) = (source.results.borrow(), own_sweep.cell(CellPosition { column, row: 0, panel }));
        let row = |&line: &Layer| {
            let value = value_text(
                &results,
                cell,
                line.diverged(&results, cell).unwrap_or(line.method),
                summary(line, &results, cell),
            );
            (Some(Swatch::Line(stroke(line))), line_name(line, &source), value)
        };
        let region = [0.0, 1.0].map(|height| [places[column], height]);
        Readout {
            heading: cell_name(&own_sweep, cell),
            rows: own_lines.iter().map(row).collect(),
            region,
            cell: Some(cell),
        }
    });
    let x = axis::scale(&sweep.x, |value| Some(place(sweep, value)).filter(|place| (0.0..=1.0).contains(place)));
    let (ends, probe) = ([0, stops.len() - 1], Probe { stops: [stops, Vec::new()], read });
    let title = Vec::from_iter(
        lines[0].minus.map(|_| line_name(lines[0], scene)).into_iter().chain(axis::panel_name(sweep, panel)),
    );
    Chart {
        title: title.join(", "),
        subtitle: if has_interval(lines[0], &results, panel) { "with its 95% interval" } else { "" }.into(),
        summary: format!("{} by {}. {}", y.label, x.label.to_ascii_lowercase(), probe.in_words(ends.into_iter())),
        border: Border::axes(x, y),
        marks,
        probe: Some(probe),
        ..Chart::default()
    }
}
