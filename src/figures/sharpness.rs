//! The figure of sharpness over training, beside the loss that it mostly follows and the test error that it is said to
//! explain.

use super::curves::{self, MetricPanel};
use super::scene::Scene;
use crate::common::Metric;
use crate::plot::Figure;
use crate::text::readable;

pub fn figure(scene: &Scene) -> Figure {
    let panels = [
        MetricPanel::new("Sharpness", Metric::Sharpness, "Sharpness"),
        MetricPanel::new("Training loss", Metric::TrainLoss, "Loss"),
        MetricPanel::new("Test error", Metric::TestError, "Error"),
    ];
    let mut caption = format!(
        "Sharpness is the plain loss's curvature, summed over all directions of the weights: the trace of its Gauss–Newton \
         matrix. It shrinks as points are fitted, so read it beside the loss. The numbers are those at step {}.",
        scene.step(),
    );
    for &method in scene.methods() {
        let Some(sharpness) = scene.mean(method, Metric::Sharpness) else { continue };
        let Some(error) = scene.mean(method, Metric::TestError) else { continue };
        let name = scene.method_name(method);
        caption += &format!(" {name}: sharpness {}, test error {}.", readable(sharpness, 3), readable(error, 3));
    }
    curves::figure(scene, "Is it flatness that helps?", &caption, &panels)
}
