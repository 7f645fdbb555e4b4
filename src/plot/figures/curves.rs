//! Metrics over training: a panel for each metric, and a line for each method.

use std::rc::Rc;

use super::{Picture, THEORY, feature_name, metric_name, value_text};
use crate::engine::Metric;
use crate::experiment::format::{percent, readable};
use crate::experiment::theory::{Rarity, predicted_error};
use crate::experiment::{Key, Method, Results, Use};
use crate::plot::chart::{Chart, Figure, Key as LegendKey, Mark, Probe, Readout};
use crate::plot::draw::DIVERGED;
use crate::plot::scale::Scale;
use crate::plot::style::{Ink, Stroke, Swatch};

const BAND_OPACITY: f64 = 0.14;
const PINNED_OPACITY: f64 = 0.3;

struct Panel {
    title: String,
    metric: Metric,
    y_label: &'static str,
    /// Panels with the same number share their vertical axis.
    axis: usize,
    levels: Vec<Level>,
}

/// A value that theory gives.
#[derive(Clone)]
struct Level {
    name: String,
    value: f64,
    stroke: Stroke,
}

impl Panel {
    fn new(title: impl Into<String>, metric: Metric, y_label: &'static str, axis: usize) -> Self {
        Self { title: title.into(), metric, y_label, axis, levels: Vec::new() }
    }
}

fn by_feature(picture: &Picture, metric: fn(usize) -> Metric, y_label: &'static str, axis: usize) -> Vec<Panel> {
    let data = picture.settings().data();
    let title =
        |kind: usize| format!("{}, {}", feature_name(picture.settings(), kind), percent(data.frequencies()[kind]));
    (0..data.kinds()).map(|kind| Panel::new(title(kind), metric(kind), y_label, axis)).collect()
}

/// Adds CutMix's optimum to each panel: for the first run's labels if it is alone, and for balanced ones otherwise.
fn with_optimum(picture: &Picture, mut panels: Vec<Panel>) -> Vec<Panel> {
    let share = if picture.settings().whole(Key::Runs) == 1 { picture.layout().positive_share() } else { 0.5 };
    if let Some([positive, negative]) = picture.optimum(share) {
        for panel in &mut panels {
            let weight = match panel.metric {
                Metric::Output(_) => 1.0,
                Metric::SignalOutput => 0.5,
                _ => share,
            };
            let value = weight * positive + (1.0 - weight) * negative;
            panel.levels.push(Level { name: "CutMix's optimum z*".into(), value, stroke: THEORY });
        }
    }
    panels
}

pub fn features(picture: &Picture) -> Figure {
    if picture.settings().has(Use::FeatureNoise) {
        let caption = "The network's output z on each feature of the label +1. Near zero, the feature is not learned.";
        return figure(
            picture,
            "Features learned",
            caption,
            with_optimum(picture, by_feature(picture, Metric::Output, "Output", 0)),
        );
    }
    let panels = vec![
        Panel::new("Signal learned", Metric::SignalOutput, "Output", 0),
        Panel::new("Noise memorised", Metric::NoiseOutput, "Output", 0),
    ];
    let caption = "The network's output on the signal, and its mean output on the training set's noise, both signed by the label.";
    figure(picture, "Signal and noise", caption, with_optimum(picture, panels))
}

pub fn errors(picture: &Picture) -> Figure {
    let (settings, data) = (picture.settings(), picture.settings().data());
    let mut overall = Panel::new("All points", Metric::TestError, "Test error", 0);
    overall.levels.extend(settings.methods().iter().filter_map(|&method| {
        let (name, stroke) =
            (format!("{} in theory", picture.name(method)), Stroke { ink: Ink::Method(method), ..THEORY });
        Some(Level { name, value: predicted_error(&data, method)?, stroke })
    }));
    overall.levels.push(Level {
        name: "Bayes risk".into(),
        value: data.flip(),
        stroke: Stroke { dashes: &[0.2, 0.3], ..THEORY },
    });
    let caption =
        "The share of fresh points misclassified. Guessing gives 0.5, and no network can beat the Bayes risk.";
    if settings.has(Use::SignalNoise) {
        return figure(picture, "Test error", caption, vec![overall]);
    }
    let theory = " A thin line in a method's colour is what its theorem concludes, where the assumptions hold.";
    let caption = &format!("{caption}{}", if overall.levels.len() > 1 { theory } else { "" });
    let panels = [overall].into_iter().chain(by_feature(picture, Metric::TestErrorOn, "Test error", 0));
    figure(picture, "Test error by rarity", caption, panels.collect())
}

pub fn noise(picture: &Picture) -> Figure {
    let mut panels = vec![
        Panel::new("Dominant noise", Metric::DominantOutput, "Output", 0),
        Panel::new("Background noise", Metric::BackgroundOutput, "Output", 0),
    ];
    panels.truncate(picture.settings().data().noises());
    let caption = "The mean output on the training set's own noise patches, signed by their labels. Noise says nothing of \
                   the label, so any rise is memorisation.";
    figure(picture, "Noise memorised", caption, with_optimum(picture, panels))
}

pub fn loss(picture: &Picture) -> Figure {
    let panels = vec![
        Panel::new("Training loss", Metric::TrainLoss, "Loss", 0),
        Panel::new("Training error", Metric::TrainError, "Error", 1),
    ];
    let caption = "Each method's own objective, and its error without augmentation, on the whole training set.";
    figure(picture, "Fitting the training set", caption, panels)
}

pub fn ascent(picture: &Picture) -> Figure {
    let panels = vec![Panel::new("Noise activations switched off", Metric::SwitchedOff, "Share", 0)];
    let caption = "Of the filters that a point's noise switches on for its own label, the share that SAM's step uphill \
                   switches off. Chen et al.'s Lemma 4.3 says all of them, at the radius of their theorem.";
    let settings = picture.settings();
    let window = settings.whole(Key::SamFrom)..settings.whole(Key::SamUntil);
    let climbs =
        settings.number(Key::Tau) > 0.0 && picture.results.borrow().steps().iter().any(|step| window.contains(step));
    let caption = if climbs { caption } else { "At no recorded step does SAM climb, so there is nothing to show." };
    let mut figure = figure(picture, "What SAM's ascent does", caption, panels);
    figure.legend.retain(|LegendKey(swatch, _)| {
        Method::ALL.iter().all(|&method| method.uses_sam() || *swatch != Swatch::Line(Stroke::of(method)))
    });
    figure
}

fn figure(picture: &Picture, title: &str, caption: &str, panels: Vec<Panel>) -> Figure {
    let (results, runs) = (picture.results.borrow(), picture.settings().whole(Key::Runs));
    let mut legend = picture.method_keys();
    for Level { name, stroke, .. } in panels.iter().flat_map(|panel| &panel.levels) {
        let key = LegendKey(Swatch::Line(*stroke), name.clone());
        legend.extend((!legend.contains(&key)).then_some(key));
    }
    let grey = Stroke::solid(Ink::Muted, 0.18);
    legend.extend((runs > 1).then(|| LegendKey(Swatch::Block(grey.faded(2.0 * BAND_OPACITY)), band_name(&results))));
    legend.extend(
        picture
            .link
            .viewing
            .pin
            .as_ref()
            .map(|_| LegendKey(Swatch::Line(grey.faded(PINNED_OPACITY)), "Pinned run".into())),
    );
    let diverged = picture.settings().methods().iter().any(|&method| results.divergence(0, method).is_some());
    legend.extend(diverged.then(|| LegendKey(DIVERGED, "Diverged".into())));

    let axes = Vec::from_iter((0..2).map(|axis| y_axis(picture, panels.iter().filter(|panel| panel.axis == axis))));
    let charts = panels.iter().enumerate().map(|(index, panel)| {
        let repeats_label = index > 0 && panels[index - 1].y_label == panel.y_label;
        chart(picture, panel, axes[panel.axis].clone().labelled(if repeats_label { "" } else { panel.y_label }))
    });
    Figure { title: title.into(), caption: caption.into(), legend, charts: charts.collect(), ..Figure::default() }
}

/// What the band is a spread of, which is fewer runs than were asked for until training ends.
fn band_name(results: &Results) -> String {
    let whole = Vec::from_iter(results.plan().settings().methods().iter().map(|&method| results.whole_runs(0, method)));
    let (least, most) =
        (whole.iter().min().copied().unwrap_or_default(), whole.iter().max().copied().unwrap_or_default());
    match results.plan().runs(0) {
        runs if least == runs => format!("±1 sd over {runs} runs"),
        runs if most < 2 => format!("No spread yet: the first of {runs} runs"),
        runs if least == most => format!("±1 sd over {most} of {runs} runs"),
        runs => format!("±1 sd over {least} to {most} of {runs} runs"),
    }
}

/// The metric of other results that a panel of the picture's stands for: a feature is known by its rarity.
fn counterpart(picture: &Picture, other: &Results, metric: Metric) -> Option<Metric> {
    let [own, other] = [picture.settings(), other.plan().settings()].map(|settings| settings.data());
    let alike = |kind| Rarity::counterpart(own.frequencies(), kind, other.frequencies());
    match metric {
        Metric::Output(kind) => alike(kind).map(Metric::Output),
        Metric::TestErrorOn(kind) => alike(kind).map(Metric::TestErrorOn),
        _ => Some(metric),
    }
}

/// Each known record's step, mean and standard deviation.
fn series(picture: &Picture, results: &Results, method: Method, metric: Metric) -> Vec<[f64; 3]> {
    let Some(metric) = counterpart(picture, results, metric) else { return Vec::new() };
    let records = results.steps().iter().enumerate();
    records
        .map_while(|(record, &step)| results.summary(0, method, record, metric).map(|s| [step.into(), s.mean, s.sd]))
        .collect()
}

fn y_axis<'a>(picture: &Picture, panels: impl Iterator<Item = &'a Panel>) -> Scale {
    let sources = Vec::from_iter(
        [&picture.results].into_iter().chain(&picture.pinned).chain(&picture.earlier).map(|results| results.borrow()),
    );
    let (mut values, mut metric) = (Vec::new(), Metric::TestError);
    for panel in panels {
        metric = panel.metric;
        values.extend(panel.levels.iter().map(|level| level.value));
        for results in &sources {
            let points =
                results.plan().settings().methods().iter().flat_map(|&method| series(picture, results, method, metric));
            // On a logarithmic axis, a band may reach down without end.
            let lower = |mean: f64, sd: f64| if metric == Metric::TrainLoss { mean } else { mean - sd };
            values.extend(points.flat_map(|[_, mean, sd]| [mean, lower(mean, sd), mean + sd]));
        }
    }
    match metric {
        Metric::TrainLoss => Scale::logarithmic(values),
        Metric::SwitchedOff => Scale::around([1.0]),
        // A band may reach past what a share can be.
        _ if metric.is_error() => Scale::around(values.into_iter().map(|value| value.clamp(0.0, 1.0)).chain([0.5])),
        _ => Scale::around(values),
    }
}

fn chart(picture: &Picture, panel: &Panel, y: Scale) -> Chart {
    let (results, settings, record) = (picture.results.borrow(), picture.settings(), picture.record());
    let (x, now) =
        (Scale::steps(settings.whole(Key::Steps), picture.link.viewing.log_steps), f64::from(results.steps()[record]));
    let place = |step: f64, value: f64| [x.position(step), y.position(value)];
    let so_far = |results: &Results, method| {
        Vec::from_iter(series(picture, results, method, panel.metric).into_iter().take_while(|[step, ..]| *step <= now))
    };
    let means = |points: &[[f64; 3]]| Vec::from_iter(points.iter().map(|&[step, mean, _]| place(step, mean)));

    let mut marks = Vec::from_iter(
        panel
            .levels
            .iter()
            .map(|level| Mark::Line([0.0, 1.0].map(|at| [at, y.position(level.value)]).into(), level.stroke)),
    );
    if let Some(pinned) = picture.pinned.as_ref().map(|pinned| pinned.borrow()) {
        let line = |&method| Mark::Line(means(&so_far(&pinned, method)), Stroke::of(method).faded(PINNED_OPACITY));
        marks.extend(pinned.plan().settings().methods().iter().map(line));
    }
    let lines = Vec::from_iter(settings.methods().iter().map(|&method| (method, so_far(&results, method))));
    for (method, points) in &lines {
        for piece in points.split(|[.., sd]| sd.is_nan()).filter(|piece| piece.len() > 1) {
            let edge = |side: f64| piece.iter().map(move |&[step, mean, sd]| place(step, mean + side * sd));
            marks
                .push(Mark::Area(edge(1.0).chain(edge(-1.0).rev()).collect(), Stroke::of(*method).faded(BAND_OPACITY)));
        }
    }
    for (method, points) in &lines {
        let (line, stroke) = (means(points), Stroke::of(*method));
        let end = Vec::from_iter(line.iter().rfind(|[_, height]| height.is_finite()).copied());
        let diverged = results.divergence(0, *method).is_some_and(|divergence| f64::from(divergence.step) <= now);
        marks.push(Mark::Line(line, stroke));
        marks.push(if diverged {
            Mark::Symbols(end, DIVERGED, 0.4)
        } else {
            Mark::Symbols(end, Swatch::Dot(stroke), 0.27)
        });
    }

    let stops = Vec::from_iter(results.steps()[..=record].iter().map(|&step| x.position(step.into())));
    let read = reader(picture.clone(), panel.metric, panel.levels.clone(), stops.clone());
    let probe = Probe { stops: [stops, Vec::new()], read };
    let summary = format!("{}. {}", metric_name(panel.metric, &settings.data()), probe.in_words(record..=record));
    Chart { title: panel.title.clone(), axes: Some([x, y]), marks, summary, probe: Some(probe) }
}

fn reader(picture: Picture, metric: Metric, levels: Vec<Level>, stops: Vec<f64>) -> Rc<dyn Fn([usize; 2]) -> Readout> {
    Rc::new(move |[record, _]| {
        let step = picture.results.borrow().steps()[record];
        let mut rows = Vec::new();
        for (results, is_pinned) in
            [(&picture.results, false)].into_iter().chain(picture.pinned.iter().map(|pinned| (pinned, true)))
        {
            let results = results.borrow();
            let (settings, record) = (results.plan().settings(), results.record_at(Some(step)));
            let Some(metric) = counterpart(&picture, &results, metric) else { continue };
            for &method in settings.methods().iter().filter(|method| metric != Metric::SwitchedOff || method.uses_sam())
            {
                let (name, own_step) = (results.plan().method_name(method), results.steps()[record]);
                let name = match is_pinned {
                    false => name.into(),
                    true if own_step == step => format!("{name}, pinned"),
                    true => format!("{name}, pinned, step {own_step}"),
                };
                let swatch = Swatch::Line(Stroke::of(method).faded(if is_pinned { PINNED_OPACITY } else { 1.0 }));
                rows.push((
                    Some(swatch),
                    name,
                    value_text(&results, 0, method, results.summary(0, method, record, metric)),
                ));
            }
        }
        rows.extend(
            levels.iter().map(|level| (Some(Swatch::Line(level.stroke)), level.name.clone(), readable(level.value, 4))),
        );
        let heading = format!("Step {}", readable(step.into(), 8));
        Readout { heading, rows, region: [0.0, 1.0].map(|height| [stops[record], height]), cell: None }
    })
}
