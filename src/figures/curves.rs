//! Metrics over training: a panel for each metric, and a line for each method.

use std::rc::Rc;

use super::scene::{Scene, value_text};
use super::spread::{self, Record, edge};
use super::style::{DIVERGED, line_of};
use crate::common::Metric;
use crate::content::{metric_name, value_name};
use crate::experiment::theory::Rarity;
use crate::experiment::{Key, Method, Results, Values};
use crate::link::Pin;
use crate::plot::{Border, Chart, Figure, Ink, LegendKey, Mark, Point, Probe, Readout, Scale, Stroke, Swatch, centres};
use crate::text::{count, listed, readable};

/// Rings along a pinned line.
const RINGS: usize = 6;

/// One metric. Panels with the same label share their vertical axis.
#[derive(Clone)]
pub struct Panel {
    pub title: String,
    pub icon: Vec<Vec<Point>>,
    pub metric: Metric,
    pub y_label: &'static str,
    pub levels: Vec<Level>,
}

/// A value that theory gives.
#[derive(Clone)]
pub struct Level {
    pub name: String,
    pub value: f64,
    pub stroke: Stroke,
}

impl Panel {
    pub fn new(title: impl Into<String>, metric: Metric, y_label: &'static str) -> Self {
        Self { title: title.into(), icon: Vec::new(), metric, y_label, levels: Vec::new() }
    }

    /// The methods of some results that have its metric.
    fn methods(&self, results: &Results) -> Vec<Method> {
        let has_metric = |method: &Method| self.metric != Metric::SwitchedOff || method.uses_sam();
        results.plan().methods().iter().copied().filter(has_metric).collect()
    }

    /// Its metric in other results than the scene's, if they have it. There a feature is known by its rarity.
    fn metric_in(&self, scene: &Scene, other: &Results) -> Option<Metric> {
        let alike = |kind| {
            let [own, other] = [&scene.link.plan, other.plan()].map(|plan| plan.cell(0).model);
            Rarity::counterpart(
                own.synthetic()?.setup.data.frequencies(),
                kind,
                other.synthetic()?.setup.data.frequencies(),
            )
        };
        let metric = match self.metric {
            Metric::Output(kind) => alike(kind).map(Metric::Output),
            Metric::TestErrorOn(kind) => alike(kind).map(Metric::TestErrorOn),
            metric => Some(metric),
        };
        metric.filter(|metric| other.plan().metrics().contains(metric))
    }

    /// Each method's curve, as far as it is known.
    fn curves(&self, scene: &Scene, results: &Results) -> Vec<Curve> {
        let Some(metric) = self.metric_in(scene, results) else { return Vec::new() };
        let curve = |method| {
            let summaries = (0..).map_while(|record| results.summary(0, method, record, metric));
            let steps = results.steps().iter().map(|&step| f64::from(step));
            let records = steps.zip(summaries).map(|(step, summary)| [step, summary.mean, summary.sd]).collect();
            Curve { method, records, diverged_at: results.divergence(0, method).map(|divergence| divergence.step) }
        };
        self.methods(results).into_iter().map(curve).collect()
    }
}

/// One method's metric over training.
struct Curve {
    method: Method,
    /// Placed at their steps.
    records: Vec<Record>,
    diverged_at: Option<u32>,
}

impl Curve {
    /// The part that is drawn up to a step, placed along `x`. A curve that diverges ends where it leaves `y`.
    fn drawn(mut self, now: u32, x: &Scale, y: &Scale) -> Self {
        self.records.retain(|[step, ..]| *step <= f64::from(now));
        let leaves_at = self.records.iter().position(|[_, mean, _]| !y.holds(*mean));
        match leaves_at.filter(|_| self.diverged_at.is_some()) {
            Some(record) => self.records.truncate(record + 1),
            None => self.diverged_at = self.diverged_at.filter(|&step| step <= now),
        }
        for [step, ..] in &mut self.records {
            *step = x.position(*step);
        }
        self
    }

    /// Its last point.
    fn end(&self, y: &Scale) -> Vec<Point> {
        edge(&self.records, y, 0.0).into_iter().rfind(|[_, height]| height.is_finite()).into_iter().collect()
    }
}

pub fn figure(scene: &Scene, title: &str, caption: &str, panels: Vec<Panel>) -> Figure {
    let charts = panels.chunk_by(|first, second| first.y_label == second.y_label).flat_map(|group| {
        let y = y_axis(scene, group);
        let label = |index| if index == 0 { group[0].y_label } else { "" };
        group.iter().enumerate().map(move |(index, panel)| chart(scene, panel, y.clone().labelled(label(index))))
    });
    Figure {
        title: title.into(),
        caption: caption.into(),
        legend: legend(scene, &panels),
        charts: charts.collect(),
        ..Figure::default()
    }
}

fn legend(scene: &Scene, panels: &[Panel]) -> Vec<LegendKey> {
    let results = scene.results.borrow();
    let line = |stroke, name: &str| LegendKey(Swatch::Line(stroke), name.into());
    let mut legend =
        Vec::from_iter(panels[0].methods(&results).into_iter().map(|method| line(line_of(method), scene.name(method))));
    for level in panels.iter().flat_map(|panel| &panel.levels) {
        let key = line(level.stroke, &level.name);
        legend.extend((!legend.contains(&key)).then_some(key));
    }
    legend.extend(band_name(&results).map(spread::band_key));
    legend.extend(pin_keys(scene, panels));
    let has_pin_diverged = pinned_lines(scene, panels).iter().any(|line| line.diverged_at.is_some());
    if results.has_diverged() || has_pin_diverged {
        legend.push(LegendKey(DIVERGED, "Diverged".into()));
    }
    legend
}

/// The pinned run's lines in these panels. It has none for a metric that its model or its methods lack.
fn pinned_lines(scene: &Scene, panels: &[Panel]) -> Vec<Curve> {
    let Some(pinned) = &scene.pinned else { return Vec::new() };
    panels.iter().flat_map(|panel| panel.curves(scene, &pinned.borrow())).collect()
}

/// The pinned run's name, if it is drawn, and the names of the methods that it alone has.
fn pin_keys(scene: &Scene, panels: &[Panel]) -> Vec<LegendKey> {
    let lines = pinned_lines(scene, panels);
    let Some(pin) = scene.link.viewing.pin.as_ref().filter(|_| !lines.is_empty()) else { return Vec::new() };
    let ringed = |stroke| Swatch::Ringed(pinned(stroke));
    let mut keys = vec![LegendKey(ringed(Stroke::solid(Ink::MUTED, 0.18)), pin_name(pin, scene.link.values()))];
    for &method in pin.plan.methods() {
        if !scene.methods().contains(&method) && lines.iter().any(|line| line.method == method) {
            keys.push(LegendKey(ringed(line_of(method)), format!("{}, pinned", pin.plan.method_name(method))));
        }
    }
    keys
}

/// A pinned line keeps its method's colour and dash.
fn pinned(stroke: Stroke) -> Stroke {
    Stroke { width: 0.11, ..stroke }
}

fn pin_name(pin: &Pin, now: &Values) -> String {
    let setting = |&key: &Key| format!("{} {}", key.name_in_sentence(), value_name(&pin.plan.values().get(key)));
    match &*pin.differences(now) {
        [] => "Pinned run".into(),
        few @ ([_] | [_, _]) => format!("Pinned: {}", listed(few.iter().map(setting), "and")),
        [first, rest @ ..] => format!("Pinned: {} and {} more differences", setting(first), rest.len()),
    }
}

/// What the band is a spread of, which is fewer runs than were asked for until training ends.
fn band_name(results: &Results) -> Option<String> {
    let whole = results.plan().methods().iter().map(|&method| results.completed_runs(0, method));
    let (least, most) = (whole.clone().min()?, whole.max()?);
    Some(match results.plan().values().runs {
        1 => return None,
        runs if least == runs => format!("±1 sd over {runs} runs"),
        runs if most < 2 => format!("No spread yet: the first of {runs} runs"),
        runs if least == most => format!("±1 sd over {most} of {runs} runs"),
        runs => format!("±1 sd over {least} to {most} of {runs} runs"),
    })
}

/// A curve that diverges would flatten the others, so it sets the axis only if they all do.
fn y_axis(scene: &Scene, panels: &[Panel]) -> Scale {
    let mut curves = Vec::new();
    for results in [&scene.results].into_iter().chain(&scene.pinned).chain(&scene.earlier) {
        curves.extend(panels.iter().flat_map(|panel| panel.curves(scene, &results.borrow())));
    }
    if curves.iter().any(|curve| curve.diverged_at.is_none()) {
        curves.retain(|curve| curve.diverged_at.is_none());
    }
    let records: Vec<Record> = curves.into_iter().flat_map(|curve| curve.records).collect();
    let levels = panels.iter().flat_map(|panel| &panel.levels).map(|level| level.value);
    spread::scale(panels[0].metric, &records, levels)
}

fn chart(scene: &Scene, panel: &Panel, y: Scale) -> Chart {
    let results = scene.results.borrow();
    let record = scene.record();
    let x = Scale::steps(scene.link.values().steps, scene.link.viewing.log_steps);
    let drawn = |curves: Vec<Curve>| -> Vec<Curve> {
        curves.into_iter().map(|curve| curve.drawn(results.steps()[record], &x, &y)).collect()
    };
    let live_curves = drawn(panel.curves(scene, &results));
    let pinned_curves = drawn(pinned_lines(scene, std::slice::from_ref(panel)));

    let mut marks: Vec<Mark> =
        panel.levels.iter().map(|level| Mark::level(y.position(level.value), level.stroke)).collect();
    for curve in pinned_curves.iter().chain(&live_curves) {
        marks.extend(spread::band(&curve.records, &y, line_of(curve.method)));
    }
    for (index, curve) in pinned_curves.iter().enumerate() {
        let line = edge(&curve.records, &y, 0.0);
        let stroke = pinned(line_of(curve.method));
        // Each method's rings stand a little further on, so that lines that coincide can be told apart.
        let places = centres(RINGS).into_iter().map(|place| place + 0.025 * (index as f64 - 1.0));
        let rings = places.filter_map(|place| line.iter().find(|[x, _]| *x >= place).copied()).collect();
        marks.extend([Mark::Line(line, stroke), Mark::Symbols(rings, Swatch::Ringed(stroke), 0.0)]);
    }
    for curve in &live_curves {
        let stroke = line_of(curve.method);
        marks.push(Mark::Line(edge(&curve.records, &y, 0.0), stroke));
        if curve.diverged_at.is_none() {
            marks.push(Mark::Symbols(curve.end(&y), Swatch::Dot(stroke), 0.27));
        }
    }
    for curve in pinned_curves.iter().chain(&live_curves).filter(|curve| curve.diverged_at.is_some()) {
        marks.push(Mark::Symbols(curve.end(&y), DIVERGED, 0.4));
    }

    let stops = Vec::from_iter(results.steps()[..=record].iter().map(|&step| x.position(step.into())));
    let (source, own, places) = (scene.clone(), panel.clone(), stops.clone());
    let read = Rc::new(move |[record, _]: [usize; 2]| readout(&source, &own, record, places[record]));
    let probe = Probe { stops: [stops, Vec::new()], read };
    let summary =
        format!("{}. {}", metric_name(panel.metric, &results.plan().cell(0).model), probe.in_words(record..=record));
    Chart {
        title: panel.title.clone(),
        icon: panel.icon.clone(),
        border: Border::axes(x, y),
        marks,
        summary,
        probe: Some(probe),
        ..Chart::default()
    }
}

fn readout(scene: &Scene, panel: &Panel, record: usize, position: f64) -> Readout {
    let step = scene.results.borrow().steps()[record];
    let mut rows = Vec::new();
    for (results, is_pinned) in
        [(&scene.results, false)].into_iter().chain(scene.pinned.iter().map(|pinned| (pinned, true)))
    {
        let results = results.borrow();
        let (Some(metric), record) = (panel.metric_in(scene, &results), results.record_at(Some(step))) else {
            continue;
        };
        let note = match results.steps()[record] {
            _ if !is_pinned => String::new(),
            own_step if own_step == step => ", pinned".into(),
            own_step => format!(", pinned, step {own_step}"),
        };
        rows.extend(panel.methods(&results).into_iter().map(|method| {
            let value = value_text(&results, 0, method, results.summary(0, method, record, metric));
            (
                Some(if is_pinned { Swatch::Ringed(pinned(line_of(method))) } else { Swatch::Line(line_of(method)) }),
                format!("{}{note}", results.plan().method_name(method)),
                value,
            )
        }));
    }
    rows.extend(
        panel
            .levels
            .iter()
            .map(|level| (Some(Swatch::Line(level.stroke)), level.name.clone(), readable(level.value, 4))),
    );
    Readout {
        heading: format!("Step {}", count(step.into())),
        rows,
        region: [0.0, 1.0].map(|height| [position, height]),
        cell: None,
    }
}
