//! Puts panels of training curves together as a figure, and chooses the vertical axes that they share.
//!
//! The *scene* holds the settings and the results so far. It may also hold `pinned` results, which are drawn for
//! comparison, and the `earlier` settings' results, which only keep the axes from jumping while new ones come in.

use super::chart::chart;
use super::curve::Curve;
use super::legend::legend;
use super::panel::MetricPanel;
use crate::figures::band::{self, MeanPoint};
use crate::figures::scene::Scene;
use crate::plot::{Figure, Scale};

/// A figure with a chart for each panel.
pub fn figure(scene: &Scene, title: &str, caption: &str, panels: &[MetricPanel]) -> Figure {
    let mut charts = Vec::new();
    for sharing_an_axis in panels.chunk_by(|first, second| first.y_label == second.y_label) {
        let y = y_scale(scene, sharing_an_axis);
        for (index, panel) in sharing_an_axis.iter().enumerate() {
            charts.push(chart(scene, panel, y.for_panel(index)));
        }
    }
    Figure { title: title.into(), caption: caption.into(), legend: legend(scene, panels), charts, ..Figure::default() }
}

/// An axis that covers these panels' whole curves, so that it stays fixed as the reader moves through the steps.
fn y_scale(scene: &Scene, panels: &[MetricPanel]) -> Scale {
    let mut curves = Vec::new();
    for results in [&scene.results].into_iter().chain(&scene.pinned).chain(&scene.earlier) {
        for panel in panels {
            curves.extend(Curve::of_each_method(scene, panel, &results.borrow()));
        }
    }
    // A curve that diverges would flatten the other curves, so it sets the axis only if all curves diverge.
    if !curves.iter().all(Curve::has_diverged) {
        curves.retain(|curve| !curve.has_diverged());
    }
    let points: Vec<MeanPoint> = curves.into_iter().flat_map(|curve| curve.points).collect();
    let references: Vec<f64> = panels.iter().flat_map(|panel| &panel.references).map(|line| line.value).collect();
    band::y_scale(panels[0].metric, &points, &references).labelled(panels[0].y_label)
}
