//! The least consistent test images that a method gets right and the one before does not: Oh and Yun's Figures 3 and 4.

use super::scene::PhotoScene;
use super::tiles::{Tiles, names};
use crate::common::ascending;
use crate::experiment::Method;
use crate::photos::{CLASSES, Sample};
use crate::plot::{Chart, Figure, Label, Shape};
use crate::text::count;

const TILES: Tiles = Tiles { columns: 5, rows: 2, least_width: 5.3 };

pub fn figure(scene: &PhotoScene) -> Figure {
    Figure {
        title: "Where the methods differ".into(),
        caption: format!(
            "Test images that one method gets right and the one before it does not, at step {} of the first run, as in Oh and \
             Yun's Figures 3 and 4. Those of the lowest model-made consistency come first. Under each true class stands the \
             wrong answer. Any two networks differ on some images, so weigh those gained against those lost.{}",
            scene.step(),
            scene.absences()
        ),
        charts: scene.methods().windows(2).map(|pair| chart(scene, [pair[0], pair[1]])).collect(),
        shape: Shape::Sketch,
        ..Figure::default()
    }
}

fn chart(scene: &PhotoScene, methods: [Method; 2]) -> Chart {
    let [earlier, later] = methods.map(|method| scene.name(method));
    let mut chart = Chart { title: format!("{later} over {earlier}"), border: TILES.border(), ..Chart::default() };
    let (Some(sample), [Some(before), Some(after)]) = (&scene.sample, methods.map(|method| scene.snapshot(method)))
    else {
        chart.marks = (0..TILES.columns * TILES.rows).map(|index| TILES.blank(index)).collect();
        return Chart { summary: format!("{}: not known at this step.", chart.title), ..chart };
    };
    let [gained, lost] = [[&after, &before], [&before, &after]]
        .map(|[right, wrong]| only(sample, &right.predictions, &wrong.predictions));
    chart.subtitle = format!("{} gained, {} lost", count(gained.len() as u64), count(lost.len() as u64));
    let mut gained = ascending(gained, |&test| sample.consistency(test).into());
    gained.truncate(TILES.columns * TILES.rows);
    for (index, &test) in gained.iter().enumerate() {
        let wrong = names(before.predictions[test].into())
            .map(|name| format!("not {}", name.to_ascii_lowercase().replace("t-shirt", "T-shirt")));
        chart.marks.extend([
            TILES.picture(index, &sample.test_image(test)),
            TILES.text(index, 0, names(sample.test_label(test))).into(),
            TILES.text(index, 1, [&wrong[0], &wrong[1]]).muted().into(),
        ]);
    }
    chart.marks.extend(gained.is_empty().then(|| Label::new([0.5, 0.6], "No image is gained").muted().into()));
    let classes = String::from_iter(gained.iter().map(|&test| format!(" {}.", CLASSES[sample.test_label(test)])));
    Chart { summary: format!("{}: {}.{classes}", chart.title, chart.subtitle), ..chart }
}

/// The test images that only the first answers get right.
fn only(sample: &Sample, right: &[u8], wrong: &[u8]) -> Vec<usize> {
    let is_right = |answers: &[u8], test: usize| usize::from(answers[test]) == sample.test_label(test);
    (0..right.len()).filter(|&test| is_right(right, test) && !is_right(wrong, test)).collect()
}
