//! The output on each feature, or on the signal and the noise, over training.

use super::panels::{by_feature, with_optimum};
use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::figures::curves::{self, Panel};
use crate::plot::Figure;
use crate::synthetic::{DataModel, Glyph};

pub fn figure(scene: &SyntheticScene) -> Figure {
    let (title, caption, panels) = match scene.data().model {
        DataModel::FeatureNoise { .. } => (
            "Features learned",
            "The network's output z on each feature of the label +1. Near zero, the feature is not learned.",
            by_feature(scene, Metric::Output, "Output"),
        ),
        DataModel::SignalNoise { .. } => (
            "Signal and noise",
            "The network's output on the signal, and its mean output on the training set's noise, both signed by the label.",
            vec![
                Panel {
                    icon: Glyph::of(true, 0).lines(),
                    ..Panel::new("Signal learned", Metric::SignalOutput, "Output")
                },
                Panel::new("Noise memorised", Metric::NoiseOutput, "Output"),
            ],
        ),
    };
    curves::figure(scene, title, caption, with_optimum(scene, panels))
}
