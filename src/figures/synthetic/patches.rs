//! The distribution of patch outputs by kind, at the timeline's step.

use std::rc::Rc;

use super::panels::OPTIMUM;
use super::scene::SyntheticScene;
use crate::content::feature_name;
use crate::experiment::{Method, Objective};
use crate::figures::style::{THEORY, ink_of};
use crate::figures::summary::median;
use crate::plot::{
    Border, Chart, Figure, Ink, LegendKey, Mark, Probe, Readout, Scale, Stroke, Swatch, centres, extent, part,
};
use crate::synthetic::{DataModel, PointLayout};
use crate::text::{listed, readable};

/// More dots than this in one strip would only overlap.
const MOST_DOTS: usize = 160;

/// The patches of one kind in the points with one feature: each one's index and label.
type Strip = Vec<(usize, f32)>;

/// The points of one feature, or those with a right or a wrong label.
struct Group {
    name: String,
    tick: String,
    /// The feature itself, the dominant noise, and the background.
    strips: [Strip; 3],
    is_flipped: bool,
}

fn groups(scene: &SyntheticScene, layout: &PointLayout) -> Vec<Group> {
    let (data, has_flips) = (scene.data(), (0..scene.data().n).any(|point| layout.is_flipped(scene.data(), point)));
    let group = |kind: usize, is_flipped: bool| {
        let features =
            [1.0, -1.0].map(|label| (data.feature_patch(label, kind), if is_flipped { -label } else { label }));
        let mut strips = [features.into(), Vec::new(), Vec::new()];
        let is_own =
            |&point: &usize| layout.feature_index(data, point) == kind && layout.is_flipped(data, point) == is_flipped;
        for point in (0..data.n).filter(is_own) {
            (0..data.noises_per_point()).for_each(|noise| {
                strips[1 + noise.min(1)].push((data.noise_patch(point, noise), layout.labels[point]))
            });
        }
        let tick = match data.features_per_label() {
            _ if has_flips => if is_flipped { "Wrong labels" } else { "Right labels" }.into(),
            1 => "All points".into(),
            2 | 3 => scene.short_feature_name(kind),
            _ => format!("#{}", kind + 1),
        };
        Group { name: if has_flips { tick.clone() } else { feature_name(data, kind) }, tick, strips, is_flipped }
    };
    (0..data.features_per_label()).map(|kind| group(kind, false)).chain(has_flips.then(|| group(0, true))).collect()
}

/// How many of the points with a wrong label each method fits against their signal, in a sentence.
fn flips_in_words(scene: &SyntheticScene, layout: &PointLayout) -> String {
    let flipped = Vec::from_iter((0..scene.data().n).filter(|&point| layout.is_flipped(scene.data(), point)));
    let fitted = |&method| {
        let interior = scene.interior(method)?;
        let is_fitted = |&&point: &&usize| {
            let towards = |patch: &usize| layout.labels[point] * interior.outputs[*patch];
            towards(&layout.feature_of(point)) <= 0.0 && layout.point(point).iter().map(towards).sum::<f32>() > 0.0
        };
        Some(format!("{} under {}", flipped.iter().filter(is_fitted).count(), scene.name(method)))
    };
    let counts = listed(scene.methods().iter().filter_map(fitted), "and");
    if flipped.is_empty() || counts.is_empty() {
        return String::new();
    }
    format!(" Of the {} with a wrong label, the noise alone fits {counts}, against their signal.", flipped.len())
}

fn signed<'a>(strip: &'a Strip, outputs: &'a [f32]) -> impl Iterator<Item = f64> + 'a {
    strip.iter().map(|&(patch, label)| f64::from(label * outputs[patch]))
}

fn swatches(ink: Ink) -> [Swatch; 3] {
    [
        Swatch::Line(Stroke::solid(Ink::TEXT, 0.24)),
        Swatch::Dot(Stroke::solid(ink, 0.0).faded(0.55)),
        Swatch::Ring(Stroke::solid(ink, 0.07).faded(0.55)),
    ]
}

fn flipped(ink: Ink) -> Swatch {
    Swatch::Cross(Stroke::solid(ink, 0.11))
}

fn names(scene: &SyntheticScene) -> &'static [&'static str] {
    let names: &[_] = match scene.data().model {
        DataModel::FeatureNoise { .. } => &["Feature", "Dominant noise", "Background"],
        DataModel::SignalNoise { .. } => &["Signal", "Noise"],
    };
    &names[..1 + scene.data().noises_per_point().min(2)]
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let layout = scene.layout();
    let (groups, optimum) = (Rc::new(groups(scene, &layout)), scene.optimum(layout.positive_fraction()));
    let extents = scene.sample_interiors(|interior| {
        extent(groups.iter().flat_map(|group| &group.strips).flat_map(|strip| signed(strip, &interior.outputs)))
    });
    let y = Scale::around(extents.into_iter().chain([optimum]).flatten().flatten());

    let mut legend = Vec::from_iter(
        swatches(Ink::MUTED).into_iter().zip(names(scene)).map(|(swatch, &name)| LegendKey(swatch, name.into())),
    );
    legend.extend(
        groups
            .iter()
            .find(|group| group.is_flipped)
            .map(|_| LegendKey(flipped(Ink::MUTED), "Noise with a wrong label".into())),
    );
    legend.extend(optimum.map(|_| LegendKey(Swatch::Line(THEORY), OPTIMUM.into())));
    let charts = scene.methods().iter().enumerate().map(|(index, &method)| {
        let levels = optimum.filter(|_| method.objective() == Objective::CutMix).into_iter().flatten();
        let mut chart =
            chart(scene, method, groups.clone(), y.clone().labelled(if index == 0 { "Output × label" } else { "" }));
        chart.marks.splice(0..0, levels.map(|level| Mark::level(y.position(level), THEORY)));
        chart
    });
    Figure {
        title: "The output of every patch".into(),
        caption: format!(
            "Each training patch's output at step {} of the first run, signed by its label and grouped by its point's \
             kind. Any noise that stands high is memorised. A strip draws at most {MOST_DOTS} dots.{}{}",
            scene.step(),
            flips_in_words(scene, &layout),
            scene.absences()
        ),
        legend,
        charts: charts.collect(),
        ..Figure::default()
    }
}

fn chart(scene: &SyntheticScene, method: Method, groups: Rc<Vec<Group>>, y: Scale) -> Chart {
    let (kinds, shown, swatches) = (groups.len(), names(scene).len(), swatches(ink_of(method)));
    let radius = if scene.data().n > 60 { 0.17 } else { 0.26 };
    let mut marks = Vec::from_iter(scene.absence_note(method));
    if let Some(interior) = scene.interior(method) {
        for (kind, index) in (0..kinds).flat_map(|kind| (0..shown).map(move |index| (kind, index))) {
            let across = |share: f64| {
                (kind as f64 + 0.14 + 0.72 * (index as f64 + 0.1 + 0.8 * share) / shown as f64) / kinds as f64
            };
            let heights =
                signed(&groups[kind].strips[index], &interior.outputs).take(MOST_DOTS).map(|value| y.position(value));
            if let Swatch::Line(stroke) = swatches[index] {
                marks.extend(
                    heights.map(|height| Mark::Line(vec![[across(0.1), height], [across(0.9), height]], stroke)),
                );
            } else {
                // The golden ratio spreads the dots evenly, and keeps each in its place as training goes.
                let dots =
                    heights.enumerate().map(|(dot, height)| [across((dot as f64 * 0.618_034 + 0.5).fract()), height]);
                let (symbol, size) =
                    if groups[kind].is_flipped { (flipped(ink_of(method)), 0.26) } else { (swatches[index], radius) };
                marks.push(Mark::Symbols(dots.collect(), symbol, size));
            }
        }
    }
    let x = Scale::named(centres(kinds).into_iter().zip(groups.iter().map(|group| group.tick.clone())));
    let source = scene.clone();
    let read = move |[kind, _]: [usize; 2]| {
        let describe = |strip: &Strip| {
            let values = Vec::from_iter(signed(strip, &source.interior(method)?.outputs));
            let [low, high] = extent(values.iter().copied())?;
            Some(format!("{} ({} to {})", readable(median(values)?, 3), readable(low, 3), readable(high, 3)))
        };
        let rows = names(&source).iter().zip(swatches).zip(&groups[kind].strips);
        let rows =
            rows.map(|((&name, swatch), strip)| (Some(swatch), name.to_owned(), describe(strip).unwrap_or("–".into())));
        let heading = format!("{}: median and range", groups[kind].name);
        Readout { heading, rows: rows.collect(), region: part([kind, 0], [kinds, 1]), cell: None }
    };
    let probe = Probe { stops: [centres(kinds), Vec::new()], read: Rc::new(read) };
    let title = scene.name(method).to_owned();
    Chart {
        summary: format!("Patch outputs of {title}. {}", probe.in_words(0..kinds)),
        title,
        border: Border::axes(x, y),
        marks,
        probe: Some(probe),
        ..Chart::default()
    }
}
