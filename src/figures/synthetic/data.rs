//! Training points as pictures: one of each rarity, or of each label.

use super::images::{Patches, dimension_note, sign};
use super::scene::SyntheticScene;
use crate::experiment::theory::Rarity;
use crate::plot::{Border, Chart, Figure, Label, Margins, Shape};
use crate::synthetic::DataModel;

const MOST_COLUMNS: usize = 4;
/// A point of fewer patches leaves the rest of its row empty, so that all pictures are about one size.
const LEAST_COLUMNS: usize = 3;
/// In widths of a column: the gap between patches, and the room for a name between rows.
const GAP: f64 = 0.05;
const NAME_ROOM: f64 = 0.3;
/// The ems that a column needs for its patch's name.
const LEAST_COLUMN_EMS: f64 = 5.2;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let (patches, data) = (Patches::new(scene), scene.data());
    let (caption, points) = match &data.model {
        DataModel::FeatureNoise { frequencies, .. } => (
            format!(
                "A point is {} patches: one feature that gives its label away, and noise that does not.",
                data.patches
            ),
            of_each_rarity(scene, &patches, frequencies),
        ),
        DataModel::SignalNoise { .. } => (
            format!(
                "A point is {} patches: a signal whose sign is the true label, and one vector of noise in the rest.",
                data.patches
            ),
            of_each_label(scene, &patches),
        ),
    };
    let scales = if patches.frame.has_speckle { " Noise has a colour scale of its own." } else { "" };
    Figure {
        title: "The data".into(),
        caption: caption + scales + dimension_note(&patches.frame, data.d),
        charts: points.into_iter().map(|(point, title)| chart(scene, &patches, point, title)).collect(),
        shape: Shape::Sketch,
        ..Figure::default()
    }
}

/// The first point that passes a test, labelled +1 if one is.
fn first(patches: &Patches, test: impl Fn(usize) -> bool) -> Option<usize> {
    let labels = &patches.layout.labels;
    (0..labels.len()).filter(|&point| test(point)).min_by_key(|&point| labels[point] < 0.0)
}

fn of_each_rarity(scene: &SyntheticScene, patches: &Patches, frequencies: &[f64]) -> Vec<(usize, String)> {
    let kind_of = |point| patches.layout.feature_index(scene.data(), point);
    let classes = [Rarity::Common, Rarity::Rare, Rarity::ExtremelyRare].into_iter();
    let mut points = Vec::from_iter(
        classes.filter_map(|class| first(patches, |point| Rarity::of(frequencies, kind_of(point)) == class)),
    );
    if let [only] = points[..] {
        points.extend(first(patches, |point| patches.layout.labels[point] != patches.layout.labels[only]));
    }
    points.into_iter().map(|point| (point, scene.feature_title(kind_of(point)))).collect()
}

fn of_each_label(scene: &SyntheticScene, patches: &Patches) -> Vec<(usize, String)> {
    let (layout, is_flipped) = (&patches.layout, |point| patches.layout.is_flipped(scene.data(), point));
    let with_label = |label: f32| first(patches, |point| layout.labels[point] == label && !is_flipped(point));
    let points =
        [(with_label(1.0), "Signal μ"), (with_label(-1.0), "Signal −μ"), (first(patches, is_flipped), "A wrong label")];
    points.into_iter().filter_map(|(point, title)| Some((point?, title.into()))).collect()
}

fn chart(scene: &SyntheticScene, patches: &Patches, point: usize, title: String) -> Chart {
    let own = patches.layout.point(point);
    let rows = own.len().div_ceil(MOST_COLUMNS);
    let columns = own.len().div_ceil(rows).max(LEAST_COLUMNS);
    let patch_height = (1.0 - GAP) / patches.frame.aspect();
    let (width, height) = (columns as f64 - GAP, rows as f64 * (patch_height + NAME_ROOM) - NAME_ROOM);
    let mut marks = Vec::new();
    for (place, &patch) in own.iter().enumerate() {
        let (left, top) = ((place % columns) as f64, height - (place / columns) as f64 * (patch_height + NAME_ROOM));
        let [low, high] = [[left, top - patch_height], [left + 1.0 - GAP, top]].map(|[x, y]| [x / width, y / height]);
        let (names, under) = (patches.names(patch), [(low[0] + high[0]) / 2.0, low[1]]);
        let name = Label::new(under, names[0]).within(1.0 / width, &names[1..]).shifted(0.0, 0.85);
        marks.extend(patches.draw(patch, [low, high]));
        marks.push(if patches.noise(patch).is_some() { name.muted() } else { name }.into());
    }
    let (label, names) =
        (sign(patches.layout.labels[point]), Vec::from_iter(own.iter().map(|&patch| patches.names(patch)[0])));
    Chart {
        summary: format!(
            "{title}. A training point labelled {label}, whose patches are: {}.",
            names.join(", ").to_ascii_lowercase()
        ),
        title,
        subtitle: format!("labelled {label}"),
        icon: patches.frame.glyphs[patches.layout.feature_of(point) % scene.data().feature_dimensions()].glyph.lines(),
        border: Border::Margins(Margins {
            aspect: width / height,
            least_width: width * LEAST_COLUMN_EMS,
            left: 0.1,
            right: 1.0,
            bottom: 1.6,
        }),
        marks,
        probe: None,
    }
}
