//! The output on the training set's noise, over training.

use super::panels::with_optimum;
use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::figures::curves::{self, Panel};
use crate::plot::Figure;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let mut panels = vec![
        Panel::new("Dominant noise", Metric::DominantOutput, "Output"),
        Panel::new("Background noise", Metric::BackgroundOutput, "Output"),
    ];
    panels.truncate(scene.data().noises_per_point());
    let caption = "The mean output on the training set's own noise patches, signed by their labels. Noise says nothing of \
                   the label, so any rise is memorisation.";
    curves::figure(scene, "Noise memorised", caption, with_optimum(scene, panels))
}
