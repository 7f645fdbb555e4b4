//! The figure of Fashion-MNIST test images that a method gets right and the previous method in the list gets wrong,
//! after Oh and Yun's Figures 3 and 4.
//!
//! The hardest come first: those of the lowest *consistency*, the fraction of independently trained networks that get
//! an image right.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. Its `sample` is
//! that run's images, once they have loaded.

use super::grid::PhotoGrid;
use super::scene::PhotoScene;
use crate::experiment::Method;
use crate::photos::{CLASSES, PhotoSnapshot, Sample};
use crate::plot::{Chart, Figure, Label, Mark, PanelShape};
use crate::text::count;

const GRID: PhotoGrid = PhotoGrid { columns: 5, rows: 2, min_tile_width: 5.3 };

pub fn figure(scene: &PhotoScene) -> Figure {
    Figure {
        title: "Where the methods differ".into(),
        caption: format!(
            "Test images that one method gets right and the one before it does not, at step {} of the first run, with the \
             wrong answer under each. The least consistent come first. Any two networks differ on some images, so weigh \
             those gained against those lost.{}",
            scene.step(),
            scene.missing_snapshots_in_words()
        ),
        charts: scene.methods().array_windows().map(|&[baseline, method]| chart(scene, baseline, method)).collect(),
        panel_shape: PanelShape::Sketch,
        ..Figure::default()
    }
}

/// The images that `method` classifies correctly and `baseline` misclassifies.
fn chart(scene: &PhotoScene, baseline: Method, method: Method) -> Chart {
    let title = format!("{} over {}", scene.method_name(method), scene.method_name(baseline));
    let (Some(sample), Some(baseline_network), Some(network)) =
        (&scene.sample, scene.snapshot(baseline), scene.snapshot(method))
    else {
        let summary = format!("{title}: not known at this step.");
        return Chart { title, summary, border: GRID.border(), marks: GRID.placeholders(), ..Chart::default() };
    };
    let mut gained = right_only_in_first(sample, &network, &baseline_network);
    let lost = right_only_in_first(sample, &baseline_network, &network);
    let subtitle = format!("{} gained, {} lost", count(gained.len() as u64), count(lost.len() as u64));
    gained.sort_by(|&first, &second| sample.consistency(first).total_cmp(&sample.consistency(second)));
    gained.truncate(GRID.tiles());

    let mut summary = format!("{title}: {subtitle}.");
    let mut marks: Vec<Mark> = Vec::new();
    for (tile, &image) in gained.iter().enumerate() {
        let truth = sample.test_label(image);
        let mistake = usize::from(baseline_network.predictions.test[image]);
        marks.push(GRID.picture(tile, &sample.test_image(image)));
        marks.push(GRID.class_name(tile, truth).into());
        marks.push(GRID.remark(tile, "not", mistake).into());
        summary += &format!(" {}.", CLASSES[truth]);
    }
    if gained.is_empty() {
        marks.push(Label::new([0.5, 0.6], "No image is gained").muted().into());
    }
    Chart { title, subtitle, summary, border: GRID.border(), marks, ..Chart::default() }
}

/// The indices of the test images that the first network gets right and the second gets wrong.
fn right_only_in_first(sample: &Sample, first: &PhotoSnapshot, second: &PhotoSnapshot) -> Vec<usize> {
    let is_right = |network: &PhotoSnapshot, image: usize| {
        usize::from(network.predictions.test[image]) == sample.test_label(image)
    };
    (0..first.predictions.test.len()).filter(|&image| is_right(first, image) && !is_right(second, image)).collect()
}
