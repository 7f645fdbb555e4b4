//! Sharpness beside the loss that it mostly follows, and the test error that it is said to explain.

use super::curves::{self, Panel};
use super::scene::Scene;
use crate::common::Metric;
use crate::plot::Figure;
use crate::text::readable;

pub fn figure(scene: &Scene) -> Figure {
    let panels = vec![
        Panel::new("Sharpness", Metric::Sharpness, "Sharpness"),
        Panel::new("Training loss", Metric::TrainLoss, "Loss"),
        Panel::new("Test error", Metric::TestError, "Error"),
    ];
    let standing = |&method| {
        let mean = |metric| Some(readable(scene.results.borrow().mean(0, method, scene.record(), metric)?, 3));
        Some(format!(
            " {}: sharpness {}, test error {}.",
            scene.name(method),
            mean(Metric::Sharpness)?,
            mean(Metric::TestError)?
        ))
    };
    let caption = format!(
        "Sharpness is the plain loss's curvature, summed over all directions of the weights: the trace of its Gauss–Newton \
         matrix. It shrinks as points are fitted, so read it beside the loss. The numbers are those at step {}.{}",
        scene.step(),
        String::from_iter(scene.methods().iter().filter_map(standing))
    );
    curves::figure(scene, "Is it flatness that helps?", &caption, panels)
}
