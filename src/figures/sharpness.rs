//! The figure of sharpness over training, beside the loss that it mostly follows and the test error that it is said to
//! explain. Sharpness is the trace of the Gauss–Newton matrix of the unaugmented training loss.

use super::curves::{self, MetricPanel};
use super::scene::Scene;
use crate::common::Metric;
use crate::plot::Figure;

pub fn figure(scene: &Scene) -> Figure {
    let panels = [
        MetricPanel::new("Sharpness", Metric::Sharpness, "Sharpness"),
        MetricPanel::new("Training loss", Metric::TrainLoss, "Loss"),
        MetricPanel::new("Test error", Metric::TestError, "Error"),
    ];
    let caption = "Sharpness is the plain loss's curvature, summed over all directions of the weights. It shrinks as points \
                   are fitted, so read it beside the loss.";
    curves::figure(scene, "Is it flatness that helps?", caption, &panels)
}
