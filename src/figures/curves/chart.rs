//! Draws one panel of training curves up to the timeline's step, with any pinned curves behind them.
//!
//! The *timeline* is the page's slider over the steps of training. The *scene* holds the settings and the results so
//! far. A *live* curve is from those, and a *pinned* one from other settings that the reader has kept for comparison. A
//! *record* is the measurement at one step of training. An *em* is the font size, as a unit of length.

use super::curve::{Curve, pinned_stroke};
use super::panel::MetricPanel;
use super::tooltip::tooltips;
use crate::content::metric_name;
use crate::experiment::Method;
use crate::figures::scene::Scene;
use crate::figures::style::{divergence_crosses, line_of};
use crate::figures::{band, overshoot};
use crate::plot::{Border, Chart, Mark, Point, Scale, Swatch, centres};

/// The number of rings along a pinned line.
const RINGS: usize = 6;
/// Each method's rings are offset this far along x from the previous method's, so that lines that coincide can be told
/// apart.
const RING_STAGGER: f64 = 0.025;
/// The radius of the dot at a live curve's end, in ems.
const END_DOT_RADIUS: f64 = 0.27;

pub fn chart(scene: &Scene, panel: &MetricPanel, y: Scale) -> Chart {
    let results = scene.results.borrow();
    let record = scene.record();
    let x = Scale::steps(scene.link.values().steps, scene.link.viewing.log_steps);
    let on_axes = |curves: Vec<Curve>| -> Vec<Curve> {
        curves.into_iter().map(|curve| curve.on_axes(results.steps()[record], &x, &y)).collect()
    };
    let live = on_axes(Curve::of_each_method(scene, panel, &results));
    let pinned = on_axes(Curve::pinned(scene, panel));

    let tooltips = tooltips(scene, panel, &x);
    Chart {
        title: panel.title.clone(),
        icon: panel.icon.clone(),
        summary: format!("{}. {}", metric_name(panel.metric, &scene.model()), tooltips.in_words([record])),
        marks: marks(panel, &live, &pinned, &y),
        border: Border::Axes { x, y },
        tooltips: Some(tooltips),
        ..Chart::default()
    }
}

/// From the back to the front: reference lines, bands, pinned lines, live lines, and crosses where runs diverged.
fn marks(panel: &MetricPanel, live: &[Curve], pinned: &[Curve], y: &Scale) -> Vec<Mark> {
    let mut marks = Vec::new();
    for reference in &panel.references {
        marks.push(Mark::horizontal_line(y.position(reference.value), reference.stroke));
    }
    for curve in pinned.iter().chain(live) {
        marks.extend(band::marks(&curve.points, y, line_of(curve.method)));
    }
    for (index, curve) in pinned.iter().enumerate() {
        let line = band::mean_line(&curve.points, y);
        let stroke = pinned_stroke(line_of(curve.method));
        let rings = ring_points(&line, index);
        marks.push(Mark::Line(line, stroke));
        // A radius of zero leaves only the ring of this swatch, without its piece of line.
        marks.push(Mark::Symbols { points: rings, swatch: Swatch::Ringed(stroke), radius: 0.0 });
    }
    for curve in live {
        let stroke = line_of(curve.method);
        marks.push(Mark::Line(band::mean_line(&curve.points, y), stroke));
        if panel.marks_overshoot && curve.method == Method::CutMix && !curve.has_diverged() {
            let means: Vec<Point> = curve.points.iter().map(|point| [point.x, point.mean]).collect();
            marks.extend(overshoot::marks(&means, y, stroke.ink));
        }
        if !curve.has_diverged()
            && let Some(end) = curve.end(y)
        {
            marks.push(Mark::Symbols { points: vec![end], swatch: Swatch::Dot(stroke), radius: END_DOT_RADIUS });
        }
    }
    let diverged = pinned.iter().chain(live).filter(|curve| curve.has_diverged());
    marks.push(divergence_crosses(diverged.filter_map(|curve| curve.end(y)).collect()));
    marks
}

/// Where the rings go on the pinned line with this index. The second line's are centred, and the others' lie to either
/// side.
fn ring_points(line: &[Point], index: usize) -> Vec<Point> {
    let offset = RING_STAGGER * (index as f64 - 1.0);
    let first_point_after = |centre: f64| line.iter().copied().find(|&[x, _]| x >= centre + offset);
    centres(RINGS).into_iter().filter_map(first_point_after).collect()
}
