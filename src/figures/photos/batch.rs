//! Training images as each method sees them.

use super::scene::PhotoScene;
use super::tiles::{Tiles, names};
use crate::content::gist;
use crate::experiment::{Method, Objective};
use crate::figures::style::ink_of;
use crate::photos::{CLASSES, MethodChoices, Partner, SIDE, Sample, Square};
use crate::plot::{Chart, Figure, Ink, Mark, Shape, Stroke};
use crate::synthetic::MAX_EXAMPLES;

const TILES: Tiles = Tiles { columns: 4, rows: 1, least_width: 5.9 };

pub fn figure(scene: &PhotoScene) -> Figure {
    let (index, all) = (scene.link.viewing.point as usize - 1, scene.methods());
    // SAM changes no image.
    let first_alike =
        |method: &Method| all.iter().find(|other| other.objective() == method.objective()) == Some(method);
    let flips = if scene.model.setup.flip > 0.0 { " A cross marks a wrong label." } else { "" };
    let shared = if all.iter().all(first_alike) { "" } else { " SAM changes no image." };
    let mixup = if scene.link.values().has_objective(Objective::Mixup) {
        " This Mixup has a fixed λ, whereas the usual one draws it from a Beta distribution for each batch."
    } else {
        ""
    };
    Figure {
        title: "The images".into(),
        caption: format!(
            "The first images of a batch of the first run, with the labels that the network is taught.{flips}{shared}{mixup}"
        ),
        charts: all.iter().copied().filter(first_alike).map(|method| chart(scene, method, index)).collect(),
        shape: Shape::Sketch,
        page: Some([index, MAX_EXAMPLES]),
        ..Figure::default()
    }
}

fn chart(scene: &PhotoScene, method: Method, batch: usize) -> Chart {
    let title = scene.name(method);
    let blank = || ((0..TILES.columns).map(|index| TILES.blank(index)).collect(), "None has arrived yet".into());
    let (marks, labels) = scene.sample.as_ref().map_or_else(blank, |sample| images(scene, sample, method, batch));
    let room_for_cross = if scene.model.setup.flip > 0.0 { 1.1 } else { 0.0 };
    Chart {
        title: title.into(),
        subtitle: gist(method, title, scene.link.values()).into(),
        summary: format!("Training images under {title}. {labels}."),
        border: Tiles { least_width: TILES.least_width + room_for_cross, ..TILES }.border(),
        marks,
        ..Chart::default()
    }
}

/// The images, and their labels in words.
fn images(scene: &PhotoScene, sample: &Sample, method: Method, batch: usize) -> (Vec<Mark>, String) {
    let mut feed = scene.model.batch_loader(&scene.settings.recipe(method, 0));
    let (points, changes) = (0..batch).fold(feed.next_batch(), |_, _| feed.next_batch());
    let (mut marks, mut labels) = (Vec::new(), Vec::new());
    for (index, &point) in points.iter().enumerate().take(TILES.columns) {
        let Partner { index: other, weight: share } = changes.partner(index);
        let [own, source] = [point, points[other]].map(|point| sample.image(point));
        let mut image = own;
        changes.apply(index, &own, &source, &mut image);
        marks.push(TILES.picture(index, &image));
        marks.extend(match &changes.mixing {
            MethodChoices::Cutout(holes) => outline(index, &holes[index], method),
            MethodChoices::CutMix { square, .. } => outline(index, square, method),
            MethodChoices::Plain | MethodChoices::Mixup { .. } => None,
        });

        let percent = (100.0 * share).round();
        let is_mixed = percent > 0.0 && sample.labels[point] != sample.labels[points[other]];
        let parts = [(point, 100.0 - percent), (points[other], percent)].into_iter().take(1 + usize::from(is_mixed));
        let mut words = Vec::new();
        for (line, (point, percent)) in parts.enumerate() {
            let (label, start) = (sample.labels[point], if is_mixed { format!("{percent}% ") } else { String::new() });
            let cross = if label == sample.true_label(point) { "" } else { " ✗" };
            let [long, short] = names(label).map(|name| format!("{start}{name}{cross}"));
            marks.push(TILES.text(index, line, [&long, &short]).into());
            words.push(format!("{start}{}{cross}", CLASSES[label]));
        }
        labels.push(words.join(" and "));
    }
    (marks, labels.join("; "))
}

fn outline(index: usize, square: &Square, method: Method) -> Option<Mark> {
    let ([[left, bottom], [right, top]], Square { rows, columns }) = (TILES.region(index), square);
    let at = |row: usize, column: usize| {
        [left + (right - left) * column as f64 / SIDE as f64, top + (bottom - top) * row as f64 / SIDE as f64]
    };
    // The pictures are dark in either theme.
    let ink = Ink { light: ink_of(method).dark, ..ink_of(method) };
    (square.area_fraction() > 0.0)
        .then(|| Mark::outline([at(rows.end, columns.start), at(rows.start, columns.end)], Stroke::solid(ink, 0.12)))
}
