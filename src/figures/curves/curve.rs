//! One method's metric over training, read from results and cut to what a chart shows of it.
//!
//! The *scene* holds the settings and the results so far. A *pinned* curve is from other settings, which the reader has
//! kept for comparison. Line widths are in *ems*, multiples of the font size.

use super::panel::MetricPanel;
use crate::experiment::{Method, Results};
use crate::figures::band::MeanPoint;
use crate::figures::scene::{ONLY_CELL, Scene};
use crate::plot::{Point, Scale, Stroke};

/// One method's mean ± one standard deviation over the runs, at each recorded step.
pub struct Curve {
    pub method: Method,
    /// The points recorded so far. Each `x` is a step, until [`Self::on_axes`] makes it a position.
    pub points: Vec<MeanPoint>,
    /// The earliest step at which one of its runs diverged.
    pub diverged_at: Option<u32>,
}

impl Curve {
    /// Each method's curve in a panel. The list is empty if these results lack the panel's metric.
    pub fn of_each_method(scene: &Scene, panel: &MetricPanel, results: &Results) -> Vec<Self> {
        let Some(metric) = panel.metric_in(scene, results) else { return Vec::new() };
        let mut curves = Vec::new();
        for method in panel.methods(results) {
            let mut points = Vec::new();
            for (record, &step) in results.steps().iter().enumerate() {
                let Some(summary) = results.summary(ONLY_CELL, method, record, metric) else { break };
                points.push(MeanPoint { x: step.into(), mean: summary.mean, spread: summary.sd });
            }
            let diverged_at = results.divergence(ONLY_CELL, method).map(|divergence| divergence.step);
            curves.push(Self { method, points, diverged_at });
        }
        curves
    }

    /// The pinned curves in a panel, if anything is pinned.
    pub fn pinned(scene: &Scene, panel: &MetricPanel) -> Vec<Self> {
        match &scene.pinned {
            Some(results) => Self::of_each_method(scene, panel, &results.borrow()),
            None => Vec::new(),
        }
    }

    pub fn has_diverged(&self) -> bool {
        self.diverged_at.is_some()
    }

    /// The part up to `last_step`, placed along `x`. A curve that diverges ends where it leaves `y`, and counts as
    /// diverged from there on.
    pub fn on_axes(mut self, last_step: u32, x: &Scale, y: &Scale) -> Self {
        self.points.retain(|point| point.x <= f64::from(last_step));
        if let Some(divergence_step) = self.diverged_at {
            if let Some(first_outside) = self.points.iter().position(|point| !y.contains(point.mean)) {
                self.points.truncate(first_outside + 1);
            } else if divergence_step > last_step {
                // It diverges only after the part that is shown.
                self.diverged_at = None;
            }
        }
        for point in &mut self.points {
            point.x = x.position(point.x);
        }
        self
    }

    /// The last of the curve's points that can be drawn, in the chart's coordinates.
    pub fn end(&self, y: &Scale) -> Option<Point> {
        let last = self.points.iter().rfind(|point| !point.mean.is_nan())?;
        Some([last.x, y.position(last.mean)])
    }
}

/// A pinned curve's line is thinner than a current curve's, in the same colour and dashes.
pub fn pinned_stroke(stroke: Stroke) -> Stroke {
    stroke.with_width(0.11)
}
