//! The tooltips of a panel of training curves: at one recorded step, each live curve, pinned curve and reference line.
//!
//! A *pinned* curve is from earlier results that the reader has kept for comparison, and a *live* one is from the
//! present settings. A *record* is the measurement at one step of training. The *scene* holds the settings and the
//! results so far.

use super::curve::pinned_stroke;
use super::panel::MetricPanel;
use crate::experiment::{Method, Results};
use crate::figures::scene::{ONLY_CELL, Scene, value_text};
use crate::figures::style::line_of;
use crate::plot::{Region, Scale, Swatch, Tooltip, TooltipRow, TooltipSource};
use crate::text::{count, readable};

/// A tooltip for each recorded step up to the selected one.
pub fn tooltips(scene: &Scene, panel: &MetricPanel, x: &Scale) -> TooltipSource {
    let steps = scene.results.borrow().steps()[..=scene.record()].to_vec();
    let stops = steps.iter().map(|&step| x.position(step.into())).collect();
    let scene = scene.clone();
    let panel = panel.clone();
    let x = x.clone();
    TooltipSource::along_x(stops, move |record| {
        let step = steps[record];
        Tooltip {
            heading: format!("Step {}", count(step.into())),
            rows: rows(&scene, &panel, step),
            region: Region::vertical_line(x.position(step.into())),
            cell: None,
        }
    })
}

fn rows(scene: &Scene, panel: &MetricPanel, step: u32) -> Vec<TooltipRow> {
    let mut rows = Vec::new();
    for (method, value) in values_at(scene, panel, &scene.results.borrow(), step) {
        rows.push(TooltipRow::new(Swatch::Line(line_of(method)), scene.method_name(method), value));
    }
    if let Some(pinned) = &scene.pinned {
        let pinned = pinned.borrow();
        // The pinned results may have been recorded at other steps.
        let pinned_step = pinned.steps()[pinned.record_at(Some(step))];
        let step_note = if pinned_step == step { String::new() } else { format!(", step {pinned_step}") };
        for (method, value) in values_at(scene, panel, &pinned, step) {
            let name = format!("{}, pinned{step_note}", pinned.plan().method_name(method));
            rows.push(TooltipRow::new(Swatch::Ringed(pinned_stroke(line_of(method))), name, value));
        }
    }
    for reference in &panel.references {
        rows.push(TooltipRow::new(Swatch::Line(reference.stroke), &reference.name, readable(reference.value, 4)));
    }
    rows
}

/// Each method's value as text, at the last record of `results` at or before `step`.
fn values_at(scene: &Scene, panel: &MetricPanel, results: &Results, step: u32) -> Vec<(Method, String)> {
    let Some(metric) = panel.metric_in(scene, results) else { return Vec::new() };
    let record = results.record_at(Some(step));
    let value = |method| value_text(results, ONLY_CELL, method, results.summary(ONLY_CELL, method, record, metric));
    panel.methods(results).into_iter().map(|method| (method, value(method))).collect()
}
