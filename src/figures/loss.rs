//! The figure of the training loss and the training error, over training.

use super::curves::{self, MetricPanel};
use super::scene::Scene;
use crate::common::Metric;
use crate::content::DataModelContent;
use crate::plot::Figure;

pub fn figure(scene: &Scene) -> Figure {
    let panels = [
        MetricPanel::new("Training loss", Metric::TrainLoss, "Loss"),
        MetricPanel::new("Training error", Metric::TrainError, "Error"),
    ];
    let caption = DataModelContent::of(scene.link.values().data).loss_caption;
    curves::figure(scene, "Fitting the training set", caption, &panels)
}
