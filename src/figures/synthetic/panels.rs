//! Parts that several of the synthetic model's figures of training curves share.

use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::figures::curves::{MetricPanel, ReferenceLine};
use crate::figures::style::THEORY;
use crate::synthetic::Glyph;

/// The legend's name for the line at CutMix's optimum.
pub const OPTIMUM_NAME: &str = "z*, the output at CutMix's least loss";

/// A panel for each feature, with the glyph that stands for it in the images. `metric` takes the feature's index.
pub fn panel_per_feature(
    scene: &SyntheticScene,
    metric: fn(usize) -> Metric,
    y_label: &'static str,
) -> Vec<MetricPanel> {
    let panel = |feature| MetricPanel {
        icon: Glyph::of(true, feature).lines(),
        ..MetricPanel::new(scene.feature_title(feature), metric(feature), y_label)
    };
    (0..scene.data().features_per_label()).map(panel).collect()
}

/// Adds a line at the output z* that minimises CutMix's loss to panels of patch outputs, where there is such a minimum.
pub fn add_cutmix_optimum(scene: &SyntheticScene, panels: &mut [MetricPanel]) {
    // z* depends on the balance of the labels. A single run uses its own balance, and several runs average to ½.
    let positive_fraction = if scene.settings.runs == 1 { scene.layout().positive_fraction() } else { 0.5 };
    let Some(optimum) = scene.cutmix_optimum(positive_fraction) else { return };
    for panel in panels {
        // Each label has its own z*, and a metric averages over the labels in its own proportion.
        let positive_weight = match panel.metric {
            Metric::Output(_) => 1.0,
            Metric::SignalOutput => 0.5,
            _ => positive_fraction,
        };
        let value = optimum.mean(positive_weight);
        panel.references.push(ReferenceLine { name: OPTIMUM_NAME.into(), value, stroke: THEORY });
    }
}
