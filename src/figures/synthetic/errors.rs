//! The figure of the synthetic model's test error over training, beside what the theorems conclude.
//!
//! The *scene* holds the settings and the results so far. Only Oh and Yun's theorems give a number for a method's
//! error, and only their `FeatureNoise` data has several features, each of which gets a panel.

use super::panels::panel_per_feature;
use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::experiment::theory::predicted_error;
use crate::figures::curves::{self, MetricPanel, ReferenceLine};
use crate::figures::style::{DASHED_GUIDE, THEORY, ink_of};
use crate::plot::{Figure, Stroke};
use crate::synthetic::DataModel;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let mut overall = MetricPanel::new("All points", Metric::TestError, "Test error");
    for &method in scene.methods() {
        if let Some(value) = predicted_error(scene.data(), method) {
            let name = format!("{} in theory", scene.method_name(method));
            overall.references.push(ReferenceLine { name, value, stroke: Stroke { ink: ink_of(method), ..THEORY } });
        }
    }
    let mut caption = String::from(
        "The share of fresh points misclassified. Guessing gives 0.5, and no network can beat the Bayes risk.",
    );
    if !overall.references.is_empty() {
        caption += " A thin line in a method's colour is what its theorem concludes, where the assumptions hold.";
    }
    // The best classifier errs only on the labels that are flipped.
    let bayes_risk = scene.data().flip();
    overall.references.push(ReferenceLine { name: "Bayes risk".into(), value: bayes_risk, stroke: DASHED_GUIDE });

    let mut panels = vec![overall];
    let title = match scene.data().model {
        DataModel::FeatureNoise { .. } => {
            panels.extend(panel_per_feature(scene, Metric::TestErrorOn, "Test error"));
            "Test error by rarity"
        }
        DataModel::SignalNoise { .. } => "Test error",
    };
    curves::figure(scene, title, &caption, &panels)
}
