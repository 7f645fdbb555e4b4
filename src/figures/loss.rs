//! The training loss and error, over training.

use super::curves::{self, Panel};
use super::scene::Scene;
use crate::common::Metric;
use crate::plot::Figure;

pub fn figure(scene: &Scene) -> Figure {
    let panels = vec![
        Panel::new("Training loss", Metric::TrainLoss, "Loss"),
        Panel::new("Training error", Metric::TrainError, "Error"),
    ];
    let caption = match scene.link.values().has_photos() {
        true => "The cross-entropy and the error on the training images as they are, against their labels as given.",
        false => "Each method's own objective, and its error without augmentation, on the whole training set.",
    };
    curves::figure(scene, "Fitting the training set", caption, panels)
}
