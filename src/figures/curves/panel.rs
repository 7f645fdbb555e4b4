//! What a figure asks for in one panel of training curves: a metric, and any reference lines.
//!
//! The *scene* holds the settings and the results so far. A panel may also draw *pinned* results: those of other
//! settings, which the reader has kept for comparison.

use crate::common::Metric;
use crate::experiment::theory::Rarity;
use crate::experiment::{Method, Results};
use crate::figures::scene::{ONLY_CELL, Scene};
use crate::plot::{Point, Stroke};

/// One metric to plot against the step.
#[derive(Clone)]
pub struct MetricPanel {
    pub title: String,
    /// The polylines of a symbol before the title.
    pub icon: Vec<Vec<Point>>,
    pub metric: Metric,
    /// Neighbouring panels with the same label share their vertical axis.
    pub y_label: &'static str,
    pub references: Vec<ReferenceLine>,
    /// Whether the panel annotates where CutMix's curve rises and then falls.
    pub marks_overshoot: bool,
}

/// A horizontal line at a value that theory gives.
#[derive(Clone)]
pub struct ReferenceLine {
    pub name: String,
    pub value: f64,
    pub stroke: Stroke,
}

impl MetricPanel {
    pub fn new(title: impl Into<String>, metric: Metric, y_label: &'static str) -> Self {
        Self { title: title.into(), icon: Vec::new(), metric, y_label, references: Vec::new(), marks_overshoot: false }
    }

    /// The methods in `results` that have this panel's metric. Only SAM's ascent switches activations off.
    pub(super) fn methods(&self, results: &Results) -> Vec<Method> {
        let has_metric = |method: &Method| self.metric != Metric::SwitchedOff || method.uses_sam();
        results.plan().methods().iter().copied().filter(has_metric).collect()
    }

    /// The metric in `results` that corresponds to this panel's, if there is one.
    ///
    /// Pinned results may have other features than the scene's, so a feature is matched by its rarity (common, rare or
    /// extremely rare) and not by its index.
    pub(super) fn metric_in(&self, scene: &Scene, results: &Results) -> Option<Metric> {
        let metric = match self.metric {
            Metric::Output(feature) => Metric::Output(matching_feature(scene, feature, results)?),
            Metric::TestErrorOn(feature) => Metric::TestErrorOn(matching_feature(scene, feature, results)?),
            metric => metric,
        };
        results.plan().metrics().contains(&metric).then_some(metric)
    }
}

/// The feature in `results` that has the same rarity as the scene's `feature`.
fn matching_feature(scene: &Scene, feature: usize, results: &Results) -> Option<usize> {
    let own_model = scene.model();
    let other_model = results.plan().cell(ONLY_CELL).model;
    let own_frequencies = own_model.synthetic()?.setup.data.frequencies();
    let other_frequencies = other_model.synthetic()?.setup.data.frequencies();
    Rarity::counterpart(own_frequencies, feature, other_frequencies)
}
