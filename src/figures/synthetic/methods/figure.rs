//! Assembles the panels that illustrate Cutout, CutMix, Mixup and SAM, and chooses the two synthetic training points
//! that the augmentations are shown on.
//!
//! The *scene* holds the settings and the results so far. A method's *objective* is its augmentation, with or without
//! SAM.

use super::panel::Panel;
use super::{augmentations, outputs, sam_sketch};
use crate::experiment::{Method, Objective};
use crate::figures::synthetic::painter::PatchPainter;
use crate::figures::synthetic::scene::SyntheticScene;
use crate::plot::{Figure, LegendEntry, PanelShape, Swatch};
use crate::synthetic::example_points;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let painter = PatchPainter::new(scene);
    let values = scene.link.values();
    let has_cutout = values.has_objective(Objective::Cutout);
    let has_cutmix = values.has_objective(Objective::CutMix);
    let panel = Panel::new(scene, &painter, has_cutout, has_cutmix);
    // The first example is a point that noise is likely to fit. Its partner has the other label, if any point does.
    let labels = &painter.training_set.labels;
    let base = example_points(scene.data(), &painter.training_set)[0];
    let partner = labels.iter().position(|&label| label != labels[base]).unwrap_or(labels.len() - 1);

    let mut figure = Figure { title: "The methods".into(), panel_shape: PanelShape::Sketch, ..Figure::default() };
    if has_cutout {
        figure.charts.push(augmentations::cutout(&panel, base));
    }
    if has_cutmix {
        figure.charts.push(augmentations::cutmix(&panel, base, partner));
    }
    if has_cutout || has_cutmix {
        figure.legend = vec![
            LegendEntry::new(Swatch::Dot(outputs::RANGE.faded(1.0)), "Output on this point"),
            LegendEntry::new(Swatch::Line(outputs::RANGE), "Its range, if other patches are chosen instead"),
        ];
        figure.caption += &format!(
            "Training averages over every choice of points and patches. The outputs are at step {} of the first run. ",
            scene.step()
        );
    }
    if values.has_objective(Objective::Mixup) {
        figure.charts.push(augmentations::mixup(&panel, base, partner));
        figure.caption += "Mixup trains on the blend of every pair. ";
    }
    if values.has_sam() {
        figure.charts.push(panel.chart(Method::Sam, sam_sketch::SUMMARY.into(), sam_sketch::marks(scene.settings.tau)));
        figure.caption += "SAM's valley is a sketch, not this network's loss.";
    }
    figure
}
