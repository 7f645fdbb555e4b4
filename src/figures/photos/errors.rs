//! The figure of the test error on Fashion-MNIST: its curves over training, and each method's paired difference from
//! the first method.
//!
//! The *scene* holds the settings and the results so far. Line widths and radii are in *ems*, multiples of the font
//! size.

use super::scene::PhotoScene;
use crate::common::Metric::TestError;
use crate::experiment::Method;
use crate::figures::curves::{self, MetricPanel};
use crate::figures::difference::{Difference, FIXED_TEST_SET};
use crate::figures::rows::NamedRows;
use crate::figures::scene::ONLY_CELL;
use crate::figures::style::{THEORY, ink_of};
use crate::plot::{Border, Chart, Figure, Mark, Scale, Stroke, Swatch};
use crate::text::count;

/// Percentage points in an error of 1.
const PERCENTAGE_POINTS: f64 = 100.0;
/// In percentage points. A smaller *margin*, the half-width of a 95% interval, would print as 0.0.
const MIN_PRINTED_MARGIN: f64 = 0.05;

pub fn figure(scene: &PhotoScene) -> Figure {
    let caption = "The share of unseen images misclassified. Guessing gives 0.9.";
    let panels = [MetricPanel::new("Over training", TestError, "Test error")];
    let mut figure = curves::figure(scene, "Test error", caption, &panels);

    let [baseline, others @ ..] = scene.methods() else { return figure };
    if others.is_empty() {
        return figure;
    }
    let difference = |&method| {
        let known = Difference::new(&scene.results.borrow(), ONLY_CELL, method, *baseline, scene.record(), TestError);
        known.filter(|difference| difference.mean.is_finite())
    };
    let differences: Vec<Option<Difference>> = others.iter().map(difference).collect();
    figure.caption += " Methods share a run's images, initial weights and batches, so they are compared run by run.";
    if differences.iter().flatten().any(|difference| difference.margin.is_some()) {
        figure.caption += &format!(" An interval that crosses zero leaves the order open. {FIXED_TEST_SET}");
    }
    figure.charts.push(chart(scene, *baseline, others, &differences));
    figure
}

/// A row for each of the `others`: a ring for each run's difference from the baseline, a dot for their mean, and a line
/// for its 95% interval. A difference is `None` until both methods have finished a run, or if one diverged.
fn chart(scene: &PhotoScene, baseline: Method, others: &[Method], differences: &[Option<Difference>]) -> Chart {
    let mut extremes = Vec::new();
    for difference in differences.iter().flatten() {
        extremes.extend(difference.runs.iter().map(|run| PERCENTAGE_POINTS * run));
        if let Some(ends) = interval(difference) {
            extremes.extend(ends.map(|end| PERCENTAGE_POINTS * end));
        }
    }
    let x = Scale::around(extremes).labelled(format!("Percentage points, at step {}", scene.step()));
    let rows = NamedRows::new(others.iter().map(|&method| scene.method_name(method)).collect());

    let title = format!("Difference from {}", scene.method_name(baseline));
    let mut summary = format!("{title} in test error, at step {}.", scene.step());
    let mut marks = vec![Mark::vertical_line(x.position(0.0), THEORY)];
    for (row, (&method, difference)) in others.iter().zip(differences).enumerate() {
        let Some(difference) = difference else {
            let has_diverged = [method, baseline].into_iter().any(|method| scene.has_diverged(method));
            let why = if has_diverged { "Diverged" } else { "No whole run yet" };
            summary += &format!(" {}: {why}.", scene.method_name(method));
            marks.push(rows.note(row, why.into()));
            continue;
        };
        let place = |error: &f64| [x.position(PERCENTAGE_POINTS * error), rows.middles[row]];
        let stroke = Stroke::solid(ink_of(method), 0.2);
        let ring = Swatch::Ring(stroke.with_width(0.09));
        marks.push(Mark::Symbols { points: difference.runs.iter().map(place).collect(), swatch: ring, radius: 0.3 });
        if let Some(ends) = interval(difference) {
            marks.push(Mark::Line(ends.iter().map(place).collect(), stroke));
        }
        marks.push(Mark::Symbols { points: vec![place(&difference.mean)], swatch: Swatch::Dot(stroke), radius: 0.36 });
        marks.push(rows.numbers(row, in_percentage_points(difference)));
        let runs = match difference.runs.len() {
            1 => "one run".into(),
            runs => format!("{} runs", count(runs as u64)),
        };
        summary +=
            &format!(" {}: {} points, over {runs}.", scene.method_name(method), in_percentage_points(difference));
    }
    let subtitle = subtitle(differences).into();
    Chart { title, subtitle, summary, border: Border::Axes { x, y: rows.axis }, marks, ..Chart::default() }
}

/// The two ends of the mean's confidence interval.
fn interval(difference: &Difference) -> Option<[f64; 2]> {
    difference.margin.map(|margin| [difference.mean - margin, difference.mean + margin])
}

/// The difference as text, such as "−1.2 ± 0.4", in percentage points.
fn in_percentage_points(difference: &Difference) -> String {
    let mean = format!("{:+.1}", PERCENTAGE_POINTS * difference.mean).replace('-', "−");
    match difference.margin {
        Some(margin) if PERCENTAGE_POINTS * margin < MIN_PRINTED_MARGIN => format!("{mean} ± <0.1"),
        Some(margin) => format!("{mean} ± {:.1}", PERCENTAGE_POINTS * margin),
        None => mean,
    }
}

fn subtitle(differences: &[Option<Difference>]) -> &'static str {
    let known: Vec<&Difference> = differences.iter().flatten().collect();
    if known.is_empty() {
        ""
    } else if known.iter().any(|difference| difference.margin.is_some()) {
        "each run, and a 95% interval over the runs"
    } else if known.iter().all(|difference| difference.runs.len() == 1) {
        "one run, so no interval"
    } else {
        "the runs tie, so no interval"
    }
}
