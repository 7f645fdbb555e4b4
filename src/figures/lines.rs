//! One metric against one parameter: a line for each method, a chart for each panel, and any difference beside it.

use std::rc::Rc;

use super::axis;
use super::scene::{Scene, value_text};
use super::spread::{self, Record, edge};
use super::style::{DIVERGED, THEORY, line_of};
use super::summary::margin;
use crate::content::{cell_name, metric_name};
use crate::experiment::{Method, Results, Summary, Sweep};
use crate::plot::{Border, Chart, Figure, Ink, LegendKey, Mark, Probe, Readout, Scale, Stroke, Swatch};

/// The share of the width that is left free at each end.
const MARGIN: f64 = 0.025;
const MARKED: Stroke = THEORY.dashed(0.2, 0.5, &[]);
const DIFFERENCE: Stroke = Stroke::solid(Ink::TEXT, 0.16);
/// More points than this would merge into a thick line.
const MOST_DOTS: usize = 40;

/// A method's metric, less another's for a difference.
#[derive(Clone, Copy)]
struct Line(Method, Option<Method>);

impl Line {
    /// Nothing until all the cell's runs are in. A difference has its 95% margin in place of a standard deviation.
    fn summary(self, scene: &Scene, results: &Results, cell: usize) -> Option<Summary> {
        let (metric, settled) =
            (scene.link.viewing.metric, |method| results.is_settled(cell, method).then_some(method));
        match self.1 {
            None => results.summary(cell, settled(self.0)?, 0, metric),
            Some(other) => {
                let (Summary { mean, sd }, runs) =
                    results.paired(cell, [settled(self.0)?, settled(other)?], 0, metric)?;
                Some(Summary { mean, sd: margin(sd, runs) })
            }
        }
    }

    fn records(self, scene: &Scene, results: &Results, panel: usize) -> Vec<Record> {
        let Some(sweep) = results.plan().sweep().filter(|sweep| panel < sweep.shape()[2]) else { return Vec::new() };
        let record = |(column, &value)| {
            let summary = self.summary(scene, results, sweep.cell([column, 0, panel]))?;
            Some([place(sweep, value), summary.mean, summary.sd])
        };
        sweep.x.values.iter().enumerate().filter_map(record).collect()
    }

    fn stroke(self) -> Stroke {
        if self.1.is_some() { DIFFERENCE } else { line_of(self.0) }
    }

    fn name(self, scene: &Scene) -> String {
        Vec::from_iter([self.0].into_iter().chain(self.1).map(|method| scene.name(method))).join(" − ")
    }
}

fn place(sweep: &Sweep, value: f64) -> f64 {
    MARGIN + (1.0 - 2.0 * MARGIN) * sweep.x.share_of(value)
}

pub fn figure(scene: &Scene, sweep: &Sweep) -> Figure {
    let (results, metric, panels) = (scene.results.borrow(), scene.link.viewing.metric, sweep.shape()[2]);
    let name = metric_name(metric, &results.plan().cell(0).model);
    let plain = Vec::from_iter(scene.methods().iter().map(|&method| Line(method, None)));
    let difference = scene.link.viewing.difference.map(|[method, other]| vec![Line(method, Some(other))]);
    let groups = Vec::from_iter([plain].into_iter().chain(difference).map(|lines| {
        let mut records = Vec::new();
        for results in [&scene.results].into_iter().chain(&scene.earlier) {
            (0..panels).for_each(|panel| {
                records.extend(lines.iter().flat_map(|line| line.records(scene, &results.borrow(), panel)))
            });
        }
        let y = match lines[0].1 {
            None => spread::scale(metric, &records, [].into_iter()).labelled(&name),
            Some(_) => Scale::around(records.iter().flat_map(|[_, mean, sd]| [*mean, mean - sd, mean + sd]))
                .labelled("Difference"),
        };
        (lines, y)
    }));

    let lines = groups.iter().flat_map(|(lines, _)| lines);
    let mut legend = Vec::from_iter(lines.map(|line| LegendKey(Swatch::Line(line.stroke()), line.name(scene))));
    let runs = [0, results.plan().cells() - 1].map(|cell| results.plan().cell(cell).runs);
    legend.extend(match runs {
        [1, 1] => None,
        [first, last] if first == last => Some(spread::band_key(format!("±1 sd over {first} runs"))),
        _ => Some(spread::band_key("±1 sd over the runs".into())),
    });
    legend.push(LegendKey(Swatch::Line(MARKED), "Marked point".into()));
    legend.extend(results.has_diverged().then(|| LegendKey(DIVERGED, "Diverged".into())));
    let state = match results.is_complete() {
        true => "Each point is a mean over its runs, at the end of training. Choose one to see its curves.",
        false => "Training has not ended, and the lines join only the points that are finished.",
    };
    let pairing = if groups.len() > 1 {
        " The difference is taken run by run, on the same data and initial weights, and its band is a 95% confidence interval."
    } else {
        ""
    };
    let charts =
        (0..panels).flat_map(|panel| groups.iter().map(move |(lines, y)| chart(scene, sweep, panel, lines, y.clone())));
    Figure {
        title: format!("{name} by {}", sweep.x.key.name_in_sentence()),
        caption: format!("{state}{pairing}"),
        legend,
        charts: charts.collect(),
        row: groups.len(),
        ..Figure::default()
    }
}

fn chart(scene: &Scene, sweep: &Sweep, panel: usize, lines: &[Line], y: Scale) -> Chart {
    let (results, stops) =
        (scene.results.borrow(), Vec::from_iter(sweep.x.values.iter().map(|&value| place(sweep, value))));
    let [column, _, marked_panel] = sweep.place(results.plan().marked_cell());
    let marked =
        (panel == marked_panel).then(|| Mark::Line([0.0, 1.0].map(|height| [stops[column], height]).into(), MARKED));
    let zero = lines[0].1.map(|_| Mark::Line([0.0, 1.0].map(|x| [x, y.position(0.0)]).into(), THEORY));
    let all = Vec::from_iter(lines.iter().map(|line| (line, line.records(scene, &results, panel))));
    let bands = all.iter().flat_map(|(line, records)| spread::band(records, &y, line.stroke()));
    let mut marks = Vec::from_iter(marked.into_iter().chain(zero).chain(bands));
    for (line, records) in &all {
        let (points, stroke) = (edge(records, &y, 0.0), line.stroke());
        let dots = Mark::Symbols(points.clone(), Swatch::Dot(stroke), if stops.len() > MOST_DOTS { 0.0 } else { 0.24 });
        let has_diverged = |column: &usize| results.divergence(sweep.cell([*column, 0, panel]), line.0).is_some();
        let crosses = (0..stops.len()).filter(has_diverged).map(|column| [stops[column], 1.0]).collect();
        marks.extend([Mark::Line(points, stroke), dots, Mark::Symbols(crosses, DIVERGED, 0.4)]);
    }
    let (source, own_sweep, own_lines, places) = (scene.clone(), sweep.clone(), lines.to_vec(), stops.clone());
    let read = Rc::new(move |[column, _]: [usize; 2]| {
        let (results, cell) = (source.results.borrow(), own_sweep.cell([column, 0, panel]));
        let row = |line: &Line| {
            let value = value_text(&results, cell, line.0, line.summary(&source, &results, cell));
            (Some(Swatch::Line(line.stroke())), line.name(&source), value)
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
    let title =
        Vec::from_iter(lines[0].1.map(|_| lines[0].name(scene)).into_iter().chain(axis::panel_name(sweep, panel)));
    Chart {
        title: title.join(", "),
        subtitle: lines[0].1.map(|_| "with its 95% interval".into()).unwrap_or_default(),
        summary: format!("{} by {}. {}", y.label, x.label.to_ascii_lowercase(), probe.in_words(ends.into_iter())),
        border: Border::axes(x, y),
        marks,
        probe: Some(probe),
        ..Chart::default()
    }
}
