//! The figure of memorisation: the network's output on the training set's own noise patches, over training.
//!
//! The *scene* holds the settings and the results so far. Where CutMix is trained, a line marks the patch output that
//! minimises its loss, if one does.

use super::panels::add_cutmix_optimum;
use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::figures::curves::{self, MetricPanel};
use crate::plot::Figure;

pub fn figure(scene: &SyntheticScene) -> Figure {
    // A point's first noise patch is the dominant one, and any others are weaker background.
    let mut panels = vec![MetricPanel::new("Dominant noise", Metric::DominantOutput, "Output")];
    if scene.data().noises_per_point() > 1 {
        panels.push(MetricPanel::new("Background noise", Metric::BackgroundOutput, "Output"));
    }
    add_cutmix_optimum(scene, &mut panels);
    let caption = "The mean output on the training set's own noise patches, signed by their labels. Noise says nothing of \
                   the label, so any rise is memorisation.";
    curves::figure(scene, "Noise memorised", caption, &panels)
}
