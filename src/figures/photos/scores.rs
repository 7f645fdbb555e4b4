//! How consistent the images are that each method gets wrong: Oh and Yun's Table 1.
//!
//! That follows the test error, so each method's error stands beside it.

use std::rc::Rc;

use super::rows::Rows;
use super::scene::PhotoScene;
use crate::common::Metric::{self, Consistency, ConsistencyQuartile, TestError};
use crate::content::metric_name;
use crate::experiment::Method;
use crate::figures::scene::Scene;
use crate::figures::spread::band_key;
use crate::figures::style::ink_of;
use crate::photos::JUDGES;
use crate::plot::{Border, Chart, Figure, Ink, LegendKey, Mark, Probe, Readout, Scale, Stroke, Swatch, centres, part};
use crate::text::readable;

const METRICS: [Metric; 5] =
    [Consistency, ConsistencyQuartile(1), ConsistencyQuartile(2), ConsistencyQuartile(3), TestError];
const MEDIAN: Stroke = Stroke::solid(Ink::MUTED, 0.14);

pub fn figure(scene: &PhotoScene) -> Figure {
    Figure {
        title: "How hard are the images that it gets wrong?".into(),
        caption: format!(
            "An image's consistency is the share of {JUDGES} other plainly trained networks that get it right. These scores \
             are model-made, and stand in for the C-scores of Oh and Yun's Table 1. They found the mistakes' scores lower \
             for Cutout than for ERM, and lowest for CutMix. Each is a mean over the runs that make mistakes, at step {}.",
            scene.step()
        ),
        legend: vec![
            LegendKey(Swatch::Dot(MEDIAN), "Mean".into()),
            LegendKey(Swatch::Line(MEDIAN), "Median".into()),
            band_key("Middle half".into()),
        ],
        charts: vec![chart(scene)],
        ..Figure::default()
    }
}

/// A metric's mean over the runs that have it. One without mistakes has no consistency.
fn mean(scene: &Scene, method: Method, metric: Metric) -> Option<f64> {
    let results = scene.results.borrow();
    let over_all_runs = results.mean(0, method, scene.record(), metric);
    if over_all_runs.is_some() || scene.has_diverged(method) {
        return over_all_runs;
    }
    let mut runs = results.each_run(0, method, scene.record(), metric)?;
    runs.retain(|value| value.is_finite());
    let sum: f64 = runs.iter().copied().map(f64::from).sum();
    (!runs.is_empty()).then(|| sum / runs.len() as f64)
}

fn why_empty(scene: &Scene, method: Method) -> &'static str {
    if scene.has_diverged(method) {
        "Diverged"
    } else if mean(scene, method, TestError).is_some() {
        "No mistakes"
    } else {
        "Not trained this far"
    }
}

fn chart(scene: &PhotoScene) -> Chart {
    let methods = scene.methods();
    let rows = Rows::new(methods.iter().map(|&method| scene.name(method)).collect());
    let half_height = 0.3 / methods.len().max(3) as f64;
    let mut marks = Vec::new();
    for (row, &method) in methods.iter().enumerate() {
        let values = METRICS.map(|metric| mean(scene, method, metric));
        let [Some(mean), Some(lower), Some(median), Some(upper), Some(error)] = values else {
            marks.push(rows.note(row, why_empty(scene, method).into()));
            continue;
        };
        let stroke = Stroke { ink: ink_of(method), ..MEDIAN };
        let middle = rows.heights[row];
        let bottom = middle - half_height;
        let top = middle + half_height;
        marks.extend([
            Mark::Block([[lower, bottom], [upper, top]], stroke.faded(0.18)),
            Mark::Line(vec![[median, bottom], [median, top]], stroke),
            Mark::Symbols(vec![[mean, middle]], Swatch::Dot(stroke), 0.33),
            rows.numbers(row, format!("{mean:.3} at {:.1}%", 100.0 * error)),
        ]);
    }

    let source = Scene::clone(scene);
    let last_row = methods.len() - 1;
    let read = move |[_, from_bottom]: [usize; 2]| readout(&source, last_row - from_bottom);
    let sentences: Vec<String> = (0..methods.len()).map(|row| readout(scene, row).in_words()).collect();
    let x = Scale::spanning([1.0]).labelled("Consistency of the mistakes");
    Chart {
        title: "Mean consistency".into(),
        subtitle: "at each method's test error".into(),
        summary: sentences.join(" "),
        border: Border::axes(x, rows.axis.without_grid()),
        marks,
        probe: Some(Probe { stops: [Vec::new(), centres(methods.len())], read: Rc::new(read) }),
        ..Chart::default()
    }
}

fn readout(scene: &Scene, row: usize) -> Readout {
    let methods = scene.methods();
    let method = methods[row];
    let model = scene.link.plan.cell(0).model;
    let line = |metric| {
        let value = mean(scene, method, metric).map(|mean| readable(mean, 4));
        (None, metric_name(metric, &model), value.unwrap_or_else(|| why_empty(scene, method).to_ascii_lowercase()))
    };
    let region = part([0, methods.len() - 1 - row], [1, methods.len()]);
    Readout { heading: scene.name(method).into(), rows: METRICS.map(line).into(), region, cell: None }
}
