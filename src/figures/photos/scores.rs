//! The figure of how hard the Fashion-MNIST test images are that each method gets wrong, after Oh and Yun's Table 1.
//!
//! An image's *consistency* is the fraction of independently trained networks that get it right, a proxy for the
//! C-score. A network with fewer mistakes tends to be left with the less consistent images, so each method's test error
//! stands beside its scores.
//!
//! The *scene* holds the settings and the results so far. Line widths and radii are in *ems*, multiples of the font
//! size.

use super::scene::PhotoScene;
use crate::common::Metric::{self, Consistency, ConsistencyQuartile, TestError};
use crate::content::metric_name;
use crate::experiment::Method;
use crate::figures::band;
use crate::figures::rows::NamedRows;
use crate::figures::scene::{ONLY_CELL, Scene};
use crate::figures::style::ink_of;
use crate::photos::JUDGES;
use crate::plot::{
    Border, Chart, Figure, Ink, LegendEntry, Mark, Region, Scale, Stroke, Swatch, Tooltip, TooltipRow, TooltipSource,
    centres,
};
use crate::text::readable;

/// What a row shows: the mistakes' mean consistency, its three quartiles, and the test error.
const METRICS: [Metric; 5] =
    [Consistency, ConsistencyQuartile(1), ConsistencyQuartile(2), ConsistencyQuartile(3), TestError];
const MEDIAN: Stroke = Stroke::solid(Ink::MUTED, 0.14);

pub fn figure(scene: &PhotoScene) -> Figure {
    Figure {
        title: "How hard are the images that it gets wrong?".into(),
        caption: format!(
            "An image's consistency is the share of {JUDGES} other plainly trained networks that get it right. These \
             model-made scores stand in for Oh and Yun's C-scores. Each is a mean over the runs that make mistakes, at step {}.",
            scene.step()
        ),
        legend: vec![
            LegendEntry::new(Swatch::Dot(MEDIAN), "Mean"),
            LegendEntry::new(Swatch::Line(MEDIAN), "Median"),
            band::legend_entry("Middle half"),
        ],
        charts: vec![chart(scene)],
        ..Figure::default()
    }
}

/// A metric's mean over the runs that have it. A run without mistakes has no consistency.
fn mean(scene: &Scene, method: Method, metric: Metric) -> Option<f64> {
    let over_all_runs = scene.mean(method, metric);
    if over_all_runs.is_some() || scene.has_diverged(method) {
        return over_all_runs;
    }
    // One run's NaN spoils the stored mean, so the others are averaged here.
    let mut runs = scene.results.borrow().each_run(ONLY_CELL, method, scene.record(), metric)?;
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

/// A box plot for each method, without whiskers. Consistencies run from 0 to 1, so each is its own x coordinate.
fn chart(scene: &PhotoScene) -> Chart {
    let methods = scene.methods();
    let rows = NamedRows::new(methods.iter().map(|&method| scene.method_name(method)).collect());
    let mut marks = Vec::new();
    for (row, &method) in methods.iter().enumerate() {
        let values = METRICS.map(|metric| mean(scene, method, metric));
        let [Some(mean), Some(lower_quartile), Some(median), Some(upper_quartile), Some(error)] = values else {
            marks.push(rows.note(row, why_empty(scene, method).into()));
            continue;
        };
        let stroke = Stroke { ink: ink_of(method), ..MEDIAN };
        let middle_half = rows.bar(row, lower_quartile, upper_quartile);
        marks.extend([
            Mark::Rectangle(middle_half, stroke.faded(0.18)),
            Mark::Line(vec![[median, middle_half.bottom], [median, middle_half.top]], stroke),
            Mark::Symbols { points: vec![[mean, rows.middles[row]]], swatch: Swatch::Dot(stroke), radius: 0.33 },
            rows.numbers(row, format!("{mean:.3} at {:.1}%", 100.0 * error)),
        ]);
    }

    let sentences: Vec<String> = (0..methods.len()).map(|row| tooltip(scene, row).in_words()).collect();
    let x = Scale::spanning([1.0]).labelled("Consistency of the mistakes");
    Chart {
        title: "Mean consistency".into(),
        subtitle: "at each method's test error".into(),
        summary: sentences.join(" "),
        border: Border::Axes { x, y: rows.axis.without_grid() },
        marks,
        tooltips: Some(tooltips(Scene::clone(scene))),
        ..Chart::default()
    }
}

fn tooltips(scene: Scene) -> TooltipSource {
    let rows = scene.methods().len();
    TooltipSource::along_y(centres(rows), move |from_bottom| tooltip(&scene, rows - 1 - from_bottom))
}

/// The tooltip of a row, counted from the top.
fn tooltip(scene: &Scene, row: usize) -> Tooltip {
    let methods = scene.methods();
    let method = methods[row];
    let model = scene.model();
    let metric_row = |metric| {
        let value = match mean(scene, method, metric) {
            Some(mean) => readable(mean, 4),
            None => why_empty(scene, method).to_ascii_lowercase(),
        };
        TooltipRow::plain(metric_name(metric, &model), value)
    };
    Tooltip {
        heading: scene.method_name(method).into(),
        rows: METRICS.map(metric_row).into(),
        region: Region::WHOLE.in_row(methods.len() - 1 - row, methods.len()),
        cell: None,
    }
}
