//! Parts that several of the synthetic model's figures of training curves share: a panel for each feature, and the line
//! at CutMix's optimum.
//!
//! At the global minimum of CutMix's loss, all patches of the points with one label have the same output z*, whether
//! they are features or noise (Oh and Yun, Section 4.2). Outputs here are signed by the label. The *scene* holds the
//! settings and the results so far.

use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::figures::curves::{MetricPanel, ReferenceLine};
use crate::figures::style::THEORY;
use crate::plot::Point;
use crate::synthetic::Glyph;

/// The legend's name for the line at CutMix's optimum.
pub const OPTIMUM_NAME: &str = "z*, the output at CutMix's least loss";

/// The small shape that stands for a feature in the images, as polylines. Each label has its own, and this is +1's.
pub fn feature_icon(feature: usize) -> Vec<Vec<Point>> {
    let is_positive = true;
    Glyph::of(is_positive, feature).lines()
}

/// A panel for each feature. `metric` takes the feature's index.
pub fn panel_per_feature(
    scene: &SyntheticScene,
    metric: fn(usize) -> Metric,
    y_label: &'static str,
) -> Vec<MetricPanel> {
    let panel = |feature| MetricPanel {
        icon: feature_icon(feature),
        ..MetricPanel::new(scene.feature_title(feature), metric(feature), y_label)
    };
    (0..scene.data().features_per_label()).map(panel).collect()
}

/// Adds a line to each panel of patch outputs, at the two labels' z*, averaged as the panel's metric averages them.
/// There is none without CutMix, or if its loss has no such minimum: with two patches, one label, or label noise.
pub fn add_cutmix_optimum(scene: &SyntheticScene, panels: &mut [MetricPanel]) {
    // z* depends on the balance of the labels. A single run uses its own balance, and several runs average to ½.
    let positive_fraction = if scene.settings.runs == 1 { scene.training_set().positive_fraction() } else { 0.5 };
    let Some(optimum) = scene.cutmix_optimum(positive_fraction) else { return };
    for panel in panels {
        let positive_weight = match panel.metric {
            // This is measured on a feature of the label +1 alone.
            Metric::Output(_) => 1.0,
            // This is the plain mean over the signals μ and −μ.
            Metric::SignalOutput => 0.5,
            // The outputs on noise are means over all the training points.
            _ => positive_fraction,
        };
        let value = optimum.mean(positive_weight);
        panel.references.push(ReferenceLine { name: OPTIMUM_NAME.into(), value, stroke: THEORY });
    }
}
