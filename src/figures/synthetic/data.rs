//! The figure of the synthetic data: a few training points with each patch as an image. It shows one point of each
//! rarity for Oh and Yun's data, and one of each label for Chen et al.'s.
//!
//! The *scene* holds the settings and the results so far. A *glyph* is the small shape that stands for a feature in an
//! image, and *speckle* is how noise looks. Margins and shifts of labels are in *ems*, multiples of the font size.

use super::images::{dimension_note, label_text};
use super::painter::PatchPainter;
use super::scene::SyntheticScene;
use crate::experiment::theory::Rarity;
use crate::plot::{Border, Chart, Figure, Label, Margins, PanelShape, Region};
use crate::synthetic::{DataModel, PointLayout};

const MAX_COLUMNS: usize = 4;
/// A point of fewer patches leaves the rest of its row empty, so that all pictures are about one size.
const MIN_COLUMNS: usize = 3;
/// In widths of a column: the gap between patches, and the room for a name between rows.
const GAP: f64 = 0.05;
const NAME_ROOM: f64 = 0.3;
/// The ems that a column needs for its patch's name.
const MIN_COLUMN_EMS: f64 = 5.2;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let painter = PatchPainter::new(scene);
    let data = scene.data();
    let mut caption = format!("A point is {} patches: ", data.patches);
    let charts = match &data.model {
        DataModel::FeatureNoise { frequencies, .. } => {
            caption += "one feature that gives its label away, and noise that does not.";
            one_of_each_rarity(scene, &painter, frequencies)
        }
        DataModel::SignalNoise { .. } => {
            caption += "a signal whose sign is the true label, and one vector of noise in the rest.";
            one_of_each_label(scene, &painter)
        }
    };
    if painter.basis.has_speckle {
        caption += " Noise has a colour scale of its own.";
    }
    caption += dimension_note(&painter.basis, data.d);
    Figure { title: "The data".into(), caption, charts, panel_shape: PanelShape::Sketch, ..Figure::default() }
}

/// The first training point that satisfies a predicate, preferring those labelled +1.
fn find_point(training_set: &PointLayout, test: impl Fn(usize) -> bool) -> Option<usize> {
    let passing = || (0..training_set.labels.len()).filter(|&point| test(point));
    passing().find(|&point| training_set.labels[point] > 0.0).or_else(|| passing().next())
}

/// A chart for one point of each feature rarity, or for one of each label if the training set has only one rarity.
fn one_of_each_rarity(scene: &SyntheticScene, painter: &PatchPainter, frequencies: &[f64]) -> Vec<Chart> {
    let training_set = &painter.training_set;
    let feature_of = |point| training_set.feature_index(scene.data(), point);
    let with_rarity = |rarity| find_point(training_set, |point| Rarity::of(frequencies, feature_of(point)) == rarity);
    let mut points: Vec<usize> =
        [Rarity::Common, Rarity::Rare, Rarity::ExtremelyRare].into_iter().filter_map(with_rarity).collect();
    if let [only] = points[..]
        && let Some(opposite) =
            find_point(training_set, |point| training_set.labels[point] != training_set.labels[only])
    {
        points.push(opposite);
    }
    points.into_iter().map(|point| chart(scene, painter, point, scene.feature_title(feature_of(point)))).collect()
}

/// A chart for one point of each label, and for a point whose label is flipped, if there is one.
fn one_of_each_label(scene: &SyntheticScene, painter: &PatchPainter) -> Vec<Chart> {
    let training_set = &painter.training_set;
    let is_flipped = |point| training_set.is_flipped(scene.data(), point);
    let rightly_labelled =
        |label: f32| find_point(training_set, |point| training_set.labels[point] == label && !is_flipped(point));
    let candidates = [
        ("Signal μ", rightly_labelled(1.0)),
        ("Signal −μ", rightly_labelled(-1.0)),
        ("A wrong label", find_point(training_set, is_flipped)),
    ];
    candidates.into_iter().filter_map(|(title, point)| Some(chart(scene, painter, point?, title.into()))).collect()
}

/// One point's patches in a grid, each over its name.
fn chart(scene: &SyntheticScene, painter: &PatchPainter, point: usize, title: String) -> Chart {
    let patches = painter.training_set.point(point);
    let rows = patches.len().div_ceil(MAX_COLUMNS);
    let columns = patches.len().div_ceil(rows).max(MIN_COLUMNS);

    // These lengths are in widths of a column.
    let image_height = (1.0 - GAP) / painter.basis.aspect();
    let row_height = image_height + NAME_ROOM;
    let width = columns as f64 - GAP;
    let height = rows as f64 * row_height - NAME_ROOM;

    let mut marks = Vec::new();
    let mut full_names = Vec::new();
    for (place, &patch) in patches.iter().enumerate() {
        let left = (place % columns) as f64;
        let top = height - (place / columns) as f64 * row_height;
        let region = Region {
            left: left / width,
            right: (left + 1.0 - GAP) / width,
            bottom: (top - image_height) / height,
            top: top / height,
        };
        marks.extend(painter.draw(patch, region));

        let names = painter.names(patch);
        let mut name = Label::new(region.bottom_centre(), names[0]).or_shorter(&names[1..]).max_width(1.0 / width);
        if painter.is_noise(patch) {
            name = name.muted();
        }
        marks.push(name.shifted(0.0, 0.85).into());
        full_names.push(names[0].to_ascii_lowercase());
    }

    let label = label_text(painter.training_set.labels[point]);
    // The signals μ and −μ are two patches in one dimension, and so share a glyph.
    let glyph = painter.training_set.feature_of(point) % scene.data().feature_dimensions();
    let margins =
        Margins { aspect: width / height, min_width: width * MIN_COLUMN_EMS, left: 0.1, right: 1.0, bottom: 1.6 };
    Chart {
        summary: format!("{title}. A training point labelled {label}, whose patches are: {}.", full_names.join(", ")),
        title,
        subtitle: format!("labelled {label}"),
        icon: painter.basis.glyphs[glyph].glyph.lines(),
        border: Border::Margins(margins),
        marks,
        ..Chart::default()
    }
}
