//! The figure of what the network learns: its output on each feature, or on the signal and the noise, over training.
//!
//! The *scene* holds the settings and the results so far. Where CutMix is trained, a line marks the patch output that
//! minimises its loss, if one does.

use super::panels::{add_cutmix_optimum, feature_icon, panel_per_feature};
use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::figures::curves::{self, MetricPanel};
use crate::plot::Figure;
use crate::synthetic::DataModel;

pub fn figure(scene: &SyntheticScene) -> Figure {
    match scene.data().model {
        DataModel::FeatureNoise { .. } => each_feature(scene),
        DataModel::SignalNoise { .. } => signal_and_noise(scene),
    }
}

/// For Oh and Yun's data, in which each label has features of different frequencies.
fn each_feature(scene: &SyntheticScene) -> Figure {
    let mut panels = panel_per_feature(scene, Metric::Output, "Output");
    // By default the first feature is the common one, on which CutMix's output rises and then falls.
    panels[0].marks_overshoot = true;
    add_cutmix_optimum(scene, &mut panels);
    let caption = "The network's output z on each feature of the label +1. Near zero, the feature is not learned.";
    curves::figure(scene, "Features learned", caption, &panels)
}

/// For Chen et al.'s data, which has one signal vector.
fn signal_and_noise(scene: &SyntheticScene) -> Figure {
    let mut signal = MetricPanel::new("Signal learned", Metric::SignalOutput, "Output");
    // The signal counts as the only feature.
    signal.icon = feature_icon(0);
    let mut panels = [signal, MetricPanel::new("Noise memorised", Metric::NoiseOutput, "Output")];
    add_cutmix_optimum(scene, &mut panels);
    let caption = "The network's output on the signal, and its mean output on the training set's noise, both signed by \
                   the label.";
    curves::figure(scene, "Signal and noise", caption, &panels)
}
