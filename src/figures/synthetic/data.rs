//! Pictures of the data and of what each method does to it.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::scene::SyntheticScene;
use crate::experiment::{Method, Objective};
use crate::figures::style::{ink_of, label_ink, line_of};
use crate::plot::{Align, Cell, Chart, Figure, Ink, Mark, Point, SKETCH_ASPECT, Shape, Stroke, Swatch};
use crate::synthetic::{DataModel, Layout};

const PIXELS: usize = 7;
/// A patch is wide enough for a name under it in a row of at most this many.
const MOST_NAMED: usize = 4;
const OUTLINE: Stroke = Stroke::solid(Ink::MUTED, 0.07);

struct Sketcher<'a> {
    scene: &'a SyntheticScene,
    layout: Layout,
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let sketcher = Sketcher { scene, layout: scene.layout() };
    let labels = &sketcher.layout.labels;
    let first = labels.iter().position(|&label| label > 0.0).unwrap_or_default();
    let second = labels.iter().position(|&label| label != labels[first]).unwrap_or(labels.len() - 1);
    let mut charts = vec![sketcher.point(first), sketcher.point(second)];
    charts.extend(scene.link.values().has_objective(Objective::Cutout).then(|| sketcher.cutout(first)));
    charts.extend(scene.link.values().has_objective(Objective::CutMix).then(|| sketcher.cutmix(first, second)));
    charts.extend(scene.link.values().has_sam().then(sam));
    let caption = "Two points of the first training set, with their patches in their places. The shapes and speckles only \
                   stand for vectors of d numbers.";
    Figure {
        title: "The data and the methods".into(),
        caption: caption.into(),
        charts,
        shape: Shape::Sketch,
        ..Figure::default()
    }
}

fn sketch(title: impl Into<String>, summary: String, marks: Vec<Mark>) -> Chart {
    Chart { title: title.into(), marks, summary, ..Chart::default() }
}

fn note(at: Point, text: impl Into<String>) -> Mark {
    Mark::Text(at, text.into(), Ink::MUTED, Align::Centre)
}

fn outline([[left, bottom], [right, top]]: [Point; 2], stroke: Stroke) -> Mark {
    Mark::Line(vec![[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]], stroke)
}

impl Sketcher<'_> {
    fn label(&self, point: usize) -> &'static str {
        if self.layout.labels[point] > 0.0 { "+1" } else { "−1" }
    }

    fn point(&self, point: usize) -> Chart {
        let names = Vec::from_iter(self.layout.point(point).iter().map(|&patch| self.name(patch)));
        let marks = self.row(|place| Some(self.layout.point(point)[place]), |place| names[place].clone());
        let names = Vec::from_iter(names.iter().map(|name| name.join(" ").to_lowercase()));
        let title = format!("A point labelled {}", self.label(point));
        sketch(&title, format!("{title}, whose patches are: {}.", names.join(", ")), marks)
    }

    fn cutout(&self, point: usize) -> Chart {
        let (patches, cut) = (self.layout.point(point), self.scene.model.cut);
        // The loudest noise is cut first, since that is the case that matters.
        let mut places =
            Vec::from_iter((0..patches.len()).filter(|&place| patches[place] != self.layout.feature_of(point)));
        places.sort_unstable_by_key(|&place| patches[place]);
        places.truncate(cut);
        let kept = |place| (!places.contains(&place)).then(|| patches[place]);
        let mut marks =
            self.row(kept, |place| [if places.contains(&place) { "Set to zero" } else { "" }.into(), String::new()]);
        marks.push(self.footnote(format!("The label stays {}.", self.label(point))));
        sketch(
            "Cutout",
            format!("Cutout sets {cut} of a point's {} patches to zero, and keeps its label.", patches.len()),
            marks,
        )
    }

    fn cutmix(&self, base: usize, donor: usize) -> Chart {
        let places = self.layout.places;
        let pasted = (places / 3).max(1);
        let source = |place: usize| if place >= places - pasted { donor } else { base };
        let name = |place| [format!("From {}", self.label(source(place))), String::new()];
        let mut marks = self.row(|place| Some(self.layout.point(source(place))[place]), name);
        marks.extend(
            (places - pasted..places)
                .map(|place| outline(self.region(place), Stroke::solid(ink_of(Method::CutMix), 0.22))),
        );
        let label = format!(
            "{}/{places} of {} and {pasted}/{places} of {}",
            places - pasted,
            self.label(base),
            self.label(donor)
        );
        marks.push(self.footnote(format!("The label is {label}.")));
        sketch(
            "CutMix",
            format!("CutMix pastes {pasted} of {places} patches from another point. The label is {label}."),
            marks,
        )
    }

    /// A line of text under the patches and their names.
    fn footnote(&self, text: String) -> Mark {
        let gap = if self.layout.places > MOST_NAMED { 0.1 } else { 0.24 };
        Mark::Text([0.01, self.region(self.layout.places - 1)[0][1] - gap], text, Ink::TEXT, Align::Left)
    }

    /// Where a place's patch is drawn. Many patches take two rows.
    fn region(&self, place: usize) -> [Point; 2] {
        let rows = if self.layout.places > MOST_NAMED { 2 } else { 1 };
        let columns = self.layout.places.div_ceil(rows);
        let pitch = (0.92 / columns as f64).min([0.36, 0.26][rows - 1]);
        let (left, top) = ((place % columns) as f64 * pitch, 0.99 - (place / columns) as f64 * pitch * SKETCH_ASPECT);
        [[left + 0.01, top - 0.9 * pitch * SKETCH_ASPECT], [left + 0.01 + 0.9 * pitch, top]]
    }

    fn row(&self, patch: impl Fn(usize) -> Option<usize>, name: impl Fn(usize) -> [String; 2]) -> Vec<Mark> {
        let mut marks = Vec::new();
        for place in 0..self.layout.places {
            let region = self.region(place);
            marks.extend(patch(place).map(|patch| Mark::Cells { region, columns: PIXELS, cells: self.pixels(patch) }));
            marks.push(outline(region, if patch(place).is_some() { OUTLINE } else { line_of(Method::Cutout) }));
            if self.layout.places <= MOST_NAMED {
                let under = |line: f64| [(region[0][0] + region[1][0]) / 2.0, region[0][1] - 0.085 - 0.1 * line];
                marks.extend(name(place).into_iter().zip([0.0, 1.0]).map(|(text, line)| note(under(line), text)));
            }
        }
        marks
    }

    /// Which of its point's noise vectors a patch is, unless it is a feature.
    fn noise(&self, patch: usize) -> Option<usize> {
        let data = self.scene.data();
        Some(patch.checked_sub(2 * data.kinds())? % data.noises())
    }

    fn name(&self, patch: usize) -> [String; 2] {
        let kind = patch % self.scene.data().kinds();
        match (self.noise(patch), &self.scene.data().model) {
            (None, DataModel::FeatureNoise { .. }) => [self.scene.short_feature_name(kind), "feature".into()],
            (None, DataModel::SignalNoise { .. }) => ["Signal".into(), String::new()],
            (Some(0), DataModel::FeatureNoise { .. }) => ["Dominant".into(), "noise".into()],
            (Some(_), DataModel::FeatureNoise { .. }) => ["Background".into(), "noise".into()],
            (Some(_), DataModel::SignalNoise { .. }) => ["Noise".into(), String::new()],
        }
    }

    fn pixels(&self, patch: usize) -> Vec<Cell> {
        let data = self.scene.data();
        let Some(noise) = self.noise(patch) else {
            let is_positive = patch < data.kinds();
            let inked = |[x, y]: [usize; 2]| x.max(y) < 3 && if is_positive { x == 0 || y == 0 } else { x == y };
            let offsets =
                (0..PIXELS * PIXELS).map(|pixel| [pixel % PIXELS, pixel / PIXELS].map(|at| at.abs_diff(PIXELS / 2)));
            return offsets
                .map(|offset| Cell::Filled(label_ink(is_positive), if inked(offset) { 1.0 } else { 0.08 }))
                .collect();
        };
        let loudest = data.strength(0).max(data.strength(1)).max(f64::MIN_POSITIVE);
        let (contrast, mut generator) =
            ((data.strength(noise) / loudest).powi(2), Xoshiro256PlusPlus::seed_from_u64(patch as u64));
        (0..PIXELS * PIXELS)
            .map(|_| Cell::Filled(Ink::TEXT, 0.8 * contrast * generator.random::<f64>().powi(2)))
            .collect()
    }
}

/// A loss with one valley, and SAM's two moves on it.
fn sam() -> Chart {
    let on_loss = |x: f64| [x, 0.2 + 1.25 * (x - 0.22).powi(2)];
    let (start, probe, end, ink) = (0.66, 0.88, 0.36, ink_of(Method::Sam));
    let above = |x: f64| [on_loss(x)[0] - 0.025, on_loss(x)[1] + 0.06];
    let marks = vec![
        Mark::Line((1..50).map(|index| on_loss(f64::from(index) / 50.0)).collect(), Stroke::solid(Ink::MUTED, 0.12)),
        Mark::Arrow([above(start + 0.02), above(probe - 0.01)], Stroke::solid(ink, 0.14).dashed(0.25, 0.55, &[])),
        Mark::Arrow([above(start - 0.02), above(end + 0.02)], Stroke::solid(ink, 0.2)),
        Mark::Symbols(vec![on_loss(start), on_loss(end)], Swatch::Dot(Stroke::solid(Ink::TEXT, 0.0)), 0.3),
        Mark::Symbols(vec![on_loss(probe)], Swatch::Ring(Stroke::solid(Ink::TEXT, 0.1)), 0.3),
        Mark::Text([0.78, 0.84], "1. Climb a distance τ".into(), Ink::TEXT, Align::Right),
        Mark::Text([0.02, 0.58], "2. Go down by the".into(), Ink::TEXT, Align::Left),
        Mark::Text([0.02, 0.48], "slope found there".into(), Ink::TEXT, Align::Left),
        Mark::Text([start + 0.03, on_loss(start)[1] - 0.06], "Start".into(), Ink::MUTED, Align::Left),
        note([0.2, 0.11], "Loss"),
    ];
    sketch(
        "SAM",
        "SAM climbs the loss by a distance τ, and then descends from where it started, by the slope found up there."
            .into(),
        marks,
    )
}
