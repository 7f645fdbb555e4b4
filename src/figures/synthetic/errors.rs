//! The test error over training, beside what the theorems conclude.

use super::panels::by_feature;
use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::experiment::theory::predicted_error;
use crate::figures::curves::{self, Level, Panel};
use crate::figures::style::{THEORY, ink_of};
use crate::plot::{Figure, Stroke};
use crate::synthetic::DataModel;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let mut overall = Panel::new("All points", Metric::TestError, "Test error");
    overall.levels.extend(scene.methods().iter().filter_map(|&method| {
        let (name, stroke) = (format!("{} in theory", scene.name(method)), Stroke { ink: ink_of(method), ..THEORY });
        Some(Level { name, value: predicted_error(scene.data(), method)?, stroke })
    }));
    let mut caption =
        "The share of fresh points misclassified. Guessing gives 0.5, and no network can beat the Bayes risk."
            .to_owned();
    if !overall.levels.is_empty() {
        caption += " A thin line in a method's colour is what its theorem concludes, where the assumptions hold.";
    }
    overall.levels.push(Level {
        name: "Bayes risk".into(),
        value: scene.data().flip(),
        stroke: THEORY.dashed(0.2, 0.5, &[]),
    });
    let (title, by_rarity) = match scene.data().model {
        DataModel::FeatureNoise { .. } => {
            ("Test error by rarity", by_feature(scene, Metric::TestErrorOn, "Test error"))
        }
        DataModel::SignalNoise { .. } => ("Test error", Vec::new()),
    };
    curves::figure(scene, title, &caption, [overall].into_iter().chain(by_rarity).collect())
}
