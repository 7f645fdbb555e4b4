//! The noise activations that SAM's ascent switches off, over training.

use super::scene::SyntheticScene;
use crate::common::Metric;
use crate::figures::curves::{self, Panel};
use crate::plot::Figure;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let panels = vec![Panel::new("Noise activations switched off", Metric::SwitchedOff, "Share")];
    let is_in_window = scene.results.borrow().steps().iter().any(|step| scene.settings.sam_steps.contains(step));
    let caption = if is_in_window && scene.settings.tau > 0.0 {
        "Of the filters that a point's noise switches on for its own label, the share that SAM's step uphill \
         switches off. Chen et al.'s Lemma 4.3 says all of them, at the radius of their theorem."
    } else {
        "At no recorded step does SAM climb, so there is nothing to show."
    };
    curves::figure(scene, "What SAM's ascent does", caption, panels)
}
