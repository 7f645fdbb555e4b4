//! The figure of Fashion-MNIST training images as each method sees them: the start of one batch, augmented, with its
//! labels.
//!
//! It replays the first run's random stream of batches, so these are the very images that were trained on.
//!
//! The *scene* holds the settings and the results so far. Its `sample` is the first run's images, once they have
//! loaded. A *point* is a training image's index, and a *tile* is its place in the batch and on the chart. Line widths
//! are in *ems*, multiples of the font size.

use super::grid::{PhotoGrid, SHORT_CLASSES};
use super::scene::PhotoScene;
use crate::content::gist;
use crate::experiment::{Method, Objective};
use crate::figures::style::ink_of;
use crate::photos::{CLASSES, MethodChoices, Partner, SIDE, Sample, Square};
use crate::plot::{Chart, Figure, Ink, Mark, Paging, PanelShape, Region, Stroke};
use crate::synthetic::MAX_EXAMPLES;

const GRID: PhotoGrid = PhotoGrid { columns: 4, rows: 1, min_tile_width: 5.9 };
/// The ems that the cross after a wrong label adds to a tile's text.
const CROSS_WIDTH: f64 = 1.1;

pub fn figure(scene: &PhotoScene) -> Figure {
    // The reader steps through batches with the URL's `point`, which counts from 1.
    let batch = scene.link.viewing.point.unwrap_or(1) as usize - 1;
    // SAM changes no image, so only the first method with each augmentation has a chart.
    let mut methods: Vec<Method> = Vec::new();
    for &method in scene.methods() {
        if methods.iter().all(|earlier| earlier.objective() != method.objective()) {
            methods.push(method);
        }
    }

    let mut caption =
        String::from("The first images of a batch of the first run, with the labels that the network is taught.");
    if has_wrong_labels(scene) {
        caption += " A cross marks a wrong label.";
    }
    if methods.len() < scene.methods().len() {
        caption += " SAM changes no image.";
    }
    if scene.link.values().has_objective(Objective::Mixup) {
        caption += " This Mixup has a fixed λ, whereas the usual one draws it from a Beta distribution for each batch.";
    }
    Figure {
        title: "The images".into(),
        caption,
        charts: methods.into_iter().map(|method| chart(scene, method, batch)).collect(),
        panel_shape: PanelShape::Sketch,
        paging: Some(Paging { index: batch, count: MAX_EXAMPLES }),
        ..Figure::default()
    }
}

fn has_wrong_labels(scene: &PhotoScene) -> bool {
    scene.model.setup.flip > 0.0
}

fn chart(scene: &PhotoScene, method: Method, batch: usize) -> Chart {
    let title = scene.method_name(method);
    let (marks, labels) = match &scene.sample {
        Some(sample) => images(scene, sample, method, batch),
        None => (GRID.placeholders(), "None has arrived yet".into()),
    };
    let mut grid = GRID;
    if has_wrong_labels(scene) {
        grid.min_tile_width += CROSS_WIDTH;
    }
    Chart {
        title: title.into(),
        // A few words on what the method does.
        subtitle: gist(method, title, scene.link.values()).into(),
        summary: format!("Training images under {title}. {labels}."),
        border: grid.border(),
        marks,
        ..Chart::default()
    }
}

/// The marks of a batch's first images, and their labels in words.
fn images(scene: &PhotoScene, sample: &Sample, method: Method, batch: usize) -> (Vec<Mark>, String) {
    let first_run = 0;
    let mut loader = scene.model.batch_loader(&scene.settings.recipe(method, first_run));
    for _ in 0..batch {
        loader.next_batch();
    }
    let (points, augmentation) = loader.next_batch();

    let mut marks = Vec::new();
    let mut labels = Vec::new();
    for (tile, &point) in points.iter().enumerate().take(GRID.tiles()) {
        // The partner is the image that is pasted or blended into this one. An unmixed image is its own, with weight 0.
        let Partner { index: partner_index, weight: partner_weight } = augmentation.partner(tile);
        let partner = points[partner_index];
        let original = sample.image(point);
        let mut augmented = original;
        augmentation.apply(tile, &original, &sample.image(partner), &mut augmented);
        marks.push(GRID.picture(tile, &augmented));

        let changed_box = match &augmentation.mixing {
            MethodChoices::Cutout(holes) => Some(&holes[tile]),
            MethodChoices::CutMix { square, .. } => Some(square),
            MethodChoices::Plain | MethodChoices::Mixup { .. } => None,
        };
        if let Some(square) = changed_box
            && square.area_fraction() > 0.0
        {
            marks.push(outline(tile, square, method));
        }

        let mut words = Vec::new();
        for (line, part) in soft_label(sample, point, partner, partner_weight).iter().enumerate() {
            let long = part.text(sample, &CLASSES);
            marks.push(GRID.text(tile, line, &long, &part.text(sample, &SHORT_CLASSES)).into());
            words.push(long);
        }
        labels.push(words.join(" and "));
    }
    (marks, labels.join("; "))
}

/// One training image's part in the label of an augmented image.
struct LabelPart {
    point: usize,
    /// The part's weight in per cent, or `None` if it is the only part.
    percent: Option<f32>,
}

impl LabelPart {
    /// The part as text, such as "70% Coat", with a cross if the label is wrong.
    fn text(&self, sample: &Sample, class_names: &[&str]) -> String {
        let label = sample.labels[self.point];
        let weight = self.percent.map(|percent| format!("{percent}% ")).unwrap_or_default();
        let cross = if label == sample.true_label(self.point) { "" } else { " ✗" };
        format!("{weight}{}{cross}", class_names[label])
    }
}

/// The label of an image that is mixed with a partner. It has two parts only if the two labels differ and the partner's
/// weight rounds to at least 1%.
fn soft_label(sample: &Sample, point: usize, partner: usize, partner_weight: f32) -> Vec<LabelPart> {
    let percent = (100.0 * partner_weight).round();
    if percent > 0.0 && sample.labels[point] != sample.labels[partner] {
        vec![LabelPart { point, percent: Some(100.0 - percent) }, LabelPart { point: partner, percent: Some(percent) }]
    } else {
        vec![LabelPart { point, percent: None }]
    }
}

/// The outline of the pixels that Cutout masks or CutMix pastes.
fn outline(tile: usize, square: &Square, method: Method) -> Mark {
    let picture = GRID.region(tile);
    let x = |column: usize| picture.left + picture.width() * column as f64 / SIDE as f64;
    let y = |row: usize| picture.top - picture.height() * row as f64 / SIDE as f64;
    let Square { rows, columns } = square;
    let region = Region { left: x(columns.start), right: x(columns.end), bottom: y(rows.end), top: y(rows.start) };
    // The pictures are dark in either theme, so the line takes the dark theme's colour.
    let colour = ink_of(method).dark;
    Mark::outline(region, Stroke::solid(Ink { light: colour, dark: colour }, 0.12))
}
