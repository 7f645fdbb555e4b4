//! The figure of the training loss and the training error, over training.

use super::curves::{self, MetricPanel};
use super::scene::Scene;
use crate::common::Metric;
use crate::experiment::Model;
use crate::plot::Figure;

pub fn figure(scene: &Scene) -> Figure {
    let panels = [
        MetricPanel::new("Training loss", Metric::TrainLoss, "Loss"),
        MetricPanel::new("Training error", Metric::TrainError, "Error"),
    ];
    let caption = match scene.model() {
        Model::Synthetic(_) => {
            "Each method's own objective, and its error without augmentation, on the whole training set."
        }
        Model::Photos(_) => {
            "The cross-entropy and the error on the training images as they are, against their labels as given."
        }
    };
    curves::figure(scene, "Fitting the training set", caption, &panels)
}
