//! The training loss and error, over training.

use super::curves::{self, Panel};
use super::scene::Scene;
use crate::common::Metric;
use crate::content::DataModelContent;
use crate::plot::Figure;

pub fn figure(scene: &Scene) -> Figure {
    let panels = vec![
        Panel::new("Training loss", Metric::TrainLoss, "Loss"),
        Panel::new("Training error", Metric::TrainError, "Error"),
    ];
    let caption = DataModelContent::of(scene.link.values().data).loss_caption;
    curves::figure(scene, "Fitting the training set", caption, panels)
}
