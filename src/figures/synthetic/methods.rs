//! The figure that explains the link's methods: what Cutout, CutMix and Mixup do to a training point, and what SAM does
//! in a step.
//!
//! An augmentation's panel has up to three rows of patches: the original points, and then the result.
//!
//! A *place* is one of the P positions of a patch in a point. Line widths, margins and shifts of labels are in *ems*,
//! multiples of the font size.

use super::images::label_text;
use super::painter::PatchPainter;
use super::sam_sketch;
use super::scene::SyntheticScene;
use crate::experiment::{Method, Objective};
use crate::figures::style::{LINE_WIDTH, ink_of, line_of};
use crate::plot::{Align, Border, Chart, Figure, Label, Margins, Mark, PanelShape, Region, Stroke};
use crate::text::percent;

/// A panel's width over its height.
const ASPECT: f64 = 1.35;
const ROWS: usize = 3;
/// The top of the first row's images, which leaves room for a line of text.
const FIRST_ROW_TOP: f64 = 0.905;
/// A point of fewer patches leaves the rest of its row empty, so that its images are not too high for the row.
const MIN_COLUMNS: usize = 3;
/// The fraction of its column that an image fills.
const IMAGE_WIDTH: f64 = 0.95;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let painter = PatchPainter::new(scene);
    let values = scene.link.values();
    // One point labelled +1 and one labelled −1, as far as the training set has them.
    let labels = &painter.layout.labels;
    let base = labels.iter().position(|&label| label > 0.0).unwrap_or_default();
    let partner = labels.iter().position(|&label| label != labels[base]).unwrap_or(labels.len() - 1);

    let mut charts = Vec::new();
    if values.has_objective(Objective::Cutout) {
        charts.push(cutout(&painter, base, scene.model.cut));
    }
    if values.has_objective(Objective::CutMix) {
        charts.push(cutmix(&painter, base, partner));
    }
    if values.has_objective(Objective::Mixup) {
        charts.push(mixup(&painter, base, partner, scene.settings.blend));
    }
    let mut caption = String::new();
    if !charts.is_empty() {
        caption += "Each is one example: training averages over every choice of points and places. ";
    }
    if values.has_sam() {
        charts.push(panel(Method::Sam, sam_sketch::SUMMARY.into(), sam_sketch::marks(scene.settings.tau)));
        caption += "SAM's valley is a sketch, not this network's loss.";
    }
    Figure { title: "The methods".into(), caption, charts, panel_shape: PanelShape::Sketch, ..Figure::default() }
}

fn panel(method: Method, summary: String, marks: Vec<Mark>) -> Chart {
    let border = Border::Margins(Margins { aspect: ASPECT, min_width: 22.0, left: 0.2, right: 1.0, bottom: 0.2 });
    Chart { title: method.name().into(), border, marks, summary, ..Chart::default() }
}

/// Where the image of the patch in one place of a point lies, in a row counted from the top.
fn region(painter: &PatchPainter, row: usize, place: usize) -> Region {
    let column_width = 1.0 / painter.layout.places.max(MIN_COLUMNS) as f64;
    let width = IMAGE_WIDTH * column_width;
    let height = width * ASPECT / painter.basis.aspect();
    let left = place as f64 * column_width;
    let top = FIRST_ROW_TOP - row as f64 / ROWS as f64;
    Region { left, right: left + width, bottom: top - height, top }
}

/// The line of text above a row.
fn row_heading(painter: &PatchPainter, row: usize, text: String) -> Mark {
    Label::new([0.0, region(painter, row, 0).top], text).aligned(Align::Left).shifted(0.0, -0.85).muted().into()
}

/// A row with a training point as it is.
fn original(painter: &PatchPainter, row: usize, point: usize) -> Vec<Mark> {
    let heading = format!("A point labelled {}", label_text(painter.layout.labels[point]));
    let mut marks = vec![row_heading(painter, row, heading)];
    for (place, &patch) in painter.layout.point(point).iter().enumerate() {
        marks.extend(painter.draw(patch, region(painter, row, place)));
    }
    marks
}

/// A point, and the same with `cut` of its patches set to zero.
fn cutout(painter: &PatchPainter, point: usize, cut: usize) -> Chart {
    let patches = painter.layout.point(point);
    let places = patches.len();
    // By index, a point's feature comes first and its dominant noise next. The example keeps the feature and cuts from
    // the dominant noise on, since that is the case in which Cutout helps.
    let mut places_by_index: Vec<usize> = (0..places).collect();
    places_by_index.sort_by_key(|&place| patches[place]);
    let cut_places: Vec<usize> = places_by_index.into_iter().skip(1).take(cut).collect();

    let mut marks = original(painter, 0, point);
    marks.push(row_heading(painter, 1, format!("With {cut} of {places} set to zero, it keeps its label")));
    for (place, &patch) in patches.iter().enumerate() {
        if cut_places.contains(&place) {
            marks.push(Mark::outline(region(painter, 1, place), line_of(Method::Cutout)));
        } else {
            marks.extend(painter.draw(patch, region(painter, 1, place)));
        }
    }
    let summary = format!("Cutout sets {cut} of a point's {places} patches to zero, and keeps its label.");
    panel(Method::Cutout, summary, marks)
}

/// Two points, and the base with the last third of its patches pasted in from the donor.
fn cutmix(painter: &PatchPainter, base: usize, donor: usize) -> Chart {
    let layout = &painter.layout;
    let places = layout.places;
    let pasted = (places / 3).max(1);
    let kept = places - pasted;
    let base_label = label_text(layout.labels[base]);
    let donor_label = label_text(layout.labels[donor]);
    let label = format!("{kept}/{places} of {base_label} and {pasted}/{places} of {donor_label}");

    let mut marks = original(painter, 0, base);
    marks.extend(original(painter, 1, donor));
    marks.push(row_heading(painter, 2, format!("Their mix is labelled {label}")));
    for place in 0..places {
        let source = if place < kept { base } else { donor };
        marks.extend(painter.draw(layout.point(source)[place], region(painter, 2, place)));
    }
    let highlight = Stroke::solid(ink_of(Method::CutMix), LINE_WIDTH);
    for place in kept..places {
        marks.push(Mark::outline(region(painter, 1, place), highlight));
        marks.push(Mark::outline(region(painter, 2, place), highlight));
    }
    let summary = format!("CutMix pastes {pasted} of {places} patches from another point. The label is {label}.");
    panel(Method::CutMix, summary, marks)
}

/// Two points, and their blend λ·first + (1 − λ)·second.
fn mixup(painter: &PatchPainter, first: usize, second: usize, lambda: f64) -> Chart {
    let layout = &painter.layout;
    let first_label = label_text(layout.labels[first]);
    let second_label = label_text(layout.labels[second]);
    let label = format!("{} of {first_label} and {} of {second_label}", percent(lambda), percent(1.0 - lambda));

    let mut marks = original(painter, 0, first);
    marks.extend(original(painter, 1, second));
    marks.push(row_heading(painter, 2, format!("Their blend is {label}")));
    for place in 0..layout.places {
        let region = region(painter, 2, place);
        marks.extend(painter.draw_blend(layout.point(first)[place], layout.point(second)[place], lambda, region));
    }
    panel(Method::Mixup, format!("Mixup blends two points place by place. The label is {label}."), marks)
}
