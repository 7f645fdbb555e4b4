//! What each augmentation does to a point, and what SAM does in a step.

use super::images::{Patches, sign};
use super::scene::SyntheticScene;
use crate::experiment::{Method, Objective};
use crate::figures::style::{ink_of, line_of};
use crate::plot::{Align, Border, Chart, Figure, Ink, Label, Margins, Mark, Point, Shape, Stroke, Swatch};
use crate::text::{percent, readable};

const ASPECT: f64 = 1.35;
const ROWS: f64 = 3.0;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let (patches, values) = (Patches::new(scene), scene.link.values());
    let labels = &patches.layout.labels;
    let first = labels.iter().position(|&label| label > 0.0).unwrap_or_default();
    let second = labels.iter().position(|&label| label != labels[first]).unwrap_or(labels.len() - 1);
    let mut charts = Vec::new();
    charts.extend(values.has_objective(Objective::Cutout).then(|| cutout(&patches, first, scene.model.cut)));
    charts.extend(values.has_objective(Objective::CutMix).then(|| cutmix(&patches, first, second)));
    charts
        .extend(values.has_objective(Objective::Mixup).then(|| mixup(&patches, [first, second], scene.settings.blend)));
    let augments = if charts.is_empty() {
        ""
    } else {
        "Each is one example: training averages over every choice of points and places. "
    };
    charts.extend(values.has_sam().then(|| sam(scene.settings.tau)));
    let climbs = if values.has_sam() { "SAM's valley is a sketch, not this network's loss." } else { "" };
    Figure {
        title: "The methods".into(),
        caption: format!("{augments}{climbs}"),
        charts,
        shape: Shape::Sketch,
        ..Figure::default()
    }
}

fn sketch(method: Method, summary: String, marks: Vec<Mark>) -> Chart {
    let border = Border::Margins(Margins { aspect: ASPECT, least_width: 22.0, left: 0.2, right: 1.0, bottom: 0.2 });
    Chart { title: method.name().into(), border, marks, summary, ..Chart::default() }
}

/// Where a patch lies, in one of three rows that each have a line of text above them.
fn region(patches: &Patches, row: usize, place: usize) -> [Point; 2] {
    let (pitch, top) = (1.0 / patches.layout.places.max(3) as f64, 0.905 - row as f64 / ROWS);
    let (left, width) = (place as f64 * pitch, 0.95 * pitch);
    [[left, top - width * ASPECT / patches.frame.aspect()], [left + width, top]]
}

fn row(patches: &Patches, row: usize, words: String, patch: impl Fn(usize) -> Option<usize>) -> Vec<Mark> {
    let label =
        Label::new([0.0, region(patches, row, 0)[1][1]], words).aligned(Align::Left).shifted(0.0, -0.85).muted();
    let places =
        (0..patches.layout.places).filter_map(|place| Some(patches.draw(patch(place)?, region(patches, row, place))));
    places.flatten().chain([label.into()]).collect()
}

fn whole(patches: &Patches, index: usize, start: &str, point: usize) -> Vec<Mark> {
    let words = format!("{start} labelled {}", sign(patches.layout.labels[point]));
    row(patches, index, words, |place| Some(patches.layout.point(point)[place]))
}

fn cutout(patches: &Patches, point: usize, cut: usize) -> Chart {
    let own = patches.layout.point(point);
    // Noise is cut from the loudest on, since that is the case that matters.
    let rank = |place: usize| (0..own.len()).filter(|&other| (own[other], other) < (own[place], place)).count();
    let is_cut = |place: usize| (1..=cut).contains(&rank(place));
    let words = format!("With {cut} of {} set to zero, it keeps its label", own.len());
    let mut marks = whole(patches, 0, "A point", point);
    marks.extend(row(patches, 1, words, |place| (!is_cut(place)).then(|| own[place])));
    marks.extend(
        (0..own.len())
            .filter(|&place| is_cut(place))
            .map(|place| Mark::outline(region(patches, 1, place), line_of(Method::Cutout))),
    );
    sketch(
        Method::Cutout,
        format!("Cutout sets {cut} of a point's {} patches to zero, and keeps its label.", own.len()),
        marks,
    )
}

fn cutmix(patches: &Patches, base: usize, donor: usize) -> Chart {
    let (layout, places) = (&patches.layout, patches.layout.places);
    let pasted = (places / 3).max(1);
    let [own, other] = [base, donor].map(|point| sign(layout.labels[point]));
    let label = format!("{}/{places} of {own} and {pasted}/{places} of {other}", places - pasted);
    let mixed = |place: usize| Some(layout.point(if place >= places - pasted { donor } else { base })[place]);
    let mut marks = [whole(patches, 0, "A point", base), whole(patches, 1, "A point", donor)].concat();
    marks.extend(row(patches, 2, format!("Their mix is labelled {label}"), mixed));
    let stroke = Stroke::solid(ink_of(Method::CutMix), 0.18);
    marks.extend(
        (places - pasted..places)
            .flat_map(|place| [1, 2].map(|row| Mark::outline(region(patches, row, place), stroke))),
    );
    sketch(
        Method::CutMix,
        format!("CutMix pastes {pasted} of {places} patches from another point. The label is {label}."),
        marks,
    )
}

fn mixup(patches: &Patches, points: [usize; 2], blend: f64) -> Chart {
    let ([own, other], shares) = (points.map(|point| sign(patches.layout.labels[point])), [blend, 1.0 - blend]);
    let label = format!("{} of {own} and {} of {other}", percent(shares[0]), percent(shares[1]));
    let mut marks = [0, 1].map(|index| whole(patches, index, "A point", points[index])).concat();
    marks.extend(row(patches, 2, format!("Their blend is {label}"), |_| None));
    for place in 0..patches.layout.places {
        let parts = [0, 1].map(|index| (patches.layout.point(points[index])[place], shares[index] as f32));
        marks.extend(patches.draw_blend(parts, region(patches, 2, place)));
    }
    sketch(Method::Mixup, format!("Mixup blends two points place by place. The label is {label}."), marks)
}

/// A loss with one valley, and SAM's two moves on it. The climb grows with the radius, but stays on the picture.
fn sam(tau: f64) -> Chart {
    const FLOOR: f64 = 0.2;
    let on_loss = |x: f64| [x, 0.16 + 1.25 * (x - FLOOR).powi(2)];
    let (start, ink) = (0.6, ink_of(Method::Sam));
    let probe = start + 0.36 * tau.sqrt() / (tau.sqrt() + 0.25);
    let end = start - 0.45 * (probe - FLOOR);
    let above = |x: f64| [on_loss(x)[0] - 0.025, on_loss(x)[1] + 0.05];
    let step = |height, text: String| Label::new([0.0, height], text).aligned(Align::Left);
    let marks = vec![
        Mark::Line((1..50).map(|index| on_loss(f64::from(index) / 50.0)).collect(), Stroke::solid(Ink::MUTED, 0.12)),
        Mark::Arrow([above(start), above(probe + 1e-3)], Stroke::solid(ink, 0.14).dashed(0.25, 0.55, &[])),
        Mark::Arrow([above(start - 0.02), above(end + 0.01)], Stroke::solid(ink, 0.2)),
        Mark::Symbols(vec![on_loss(start), on_loss(end)], Swatch::Dot(Stroke::solid(Ink::TEXT, 0.0)), 0.3),
        Mark::Symbols(vec![on_loss(probe)], Swatch::Ring(Stroke::solid(Ink::TEXT, 0.1)), 0.3),
        step(0.92, format!("1. Climb a distance τ = {}", readable(tau, 2))).into(),
        step(0.92, "2. Go down from the start,".into()).shifted(0.0, 1.7).into(),
        step(0.92, "by the slope found up there".into()).shifted(1.15, 3.0).into(),
        Label::new(on_loss(start), "Start").aligned(Align::Left).shifted(0.5, 0.9).muted().into(),
        Label::new(on_loss(FLOOR), "Loss").shifted(0.0, 1.1).muted().into(),
    ];
    let summary =
        "SAM climbs the loss by a distance τ, and then descends from where it started, by the slope found up there.";
    sketch(Method::Sam, summary.into(), marks)
}
