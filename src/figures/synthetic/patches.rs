//! The distribution of patch outputs by kind, at the timeline's step.

use std::rc::Rc;

use super::scene::SyntheticScene;
use crate::content::feature_name;
use crate::experiment::{Method, Objective};
use crate::figures::style::{THEORY, ink_of};
use crate::plot::{Chart, Figure, Ink, LegendKey, Mark, Probe, Readout, Scale, Stroke, Swatch, centres, extent, part};
use crate::synthetic::{Data, DataModel, Layout};
use crate::text::readable;

/// More dots than this in one strip would only overlap.
const MOST_DOTS: usize = 160;

/// The patches of one kind in the points with one feature: each one's index and label.
type Strip = Vec<(usize, f32)>;

/// For each feature: the feature itself, the dominant noise, and the background.
fn strips(data: &Data, layout: &Layout) -> Vec<[Strip; 3]> {
    let features = |kind| [1.0, -1.0].map(|label| (data.feature_patch(label, kind), label)).into();
    let mut strips = Vec::from_iter((0..data.kinds()).map(|kind| [features(kind), Vec::new(), Vec::new()]));
    for (point, &label) in layout.labels.iter().enumerate() {
        let own = &mut strips[layout.feature_of(point) % data.kinds()];
        (0..data.noises()).for_each(|noise| own[1 + noise.min(1)].push((data.noise_patch(point, noise), label)));
    }
    strips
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

fn names(scene: &SyntheticScene) -> &'static [&'static str] {
    let names: &[_] = match scene.data().model {
        DataModel::FeatureNoise { .. } => &["Feature", "Dominant noise", "Background"],
        DataModel::SignalNoise { .. } => &["Signal", "Noise"],
    };
    &names[..1 + scene.data().noises().min(2)]
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let (data, layout) = (scene.data(), scene.layout());
    let (strips, optimum) = (Rc::new(strips(data, &layout)), scene.optimum(layout.positive_share()));
    let extents = scene.sample_interiors(|interior| {
        extent(strips.iter().flatten().flat_map(|strip| signed(strip, &interior.outputs)))
    });
    let y = Scale::around(extents.into_iter().chain([optimum]).flatten().flatten());

    let mut legend = Vec::from_iter(
        swatches(Ink::MUTED).into_iter().zip(names(scene)).map(|(swatch, &name)| LegendKey(swatch, name.into())),
    );
    legend.extend(optimum.map(|_| LegendKey(Swatch::Line(THEORY), "CutMix's optimum z*".into())));
    let charts = scene.methods().iter().enumerate().map(|(index, &method)| {
        let levels = optimum.filter(|_| method.objective() == Objective::CutMix).into_iter().flatten();
        let mut chart =
            chart(scene, method, strips.clone(), y.clone().labelled(if index == 0 { "Output × label" } else { "" }));
        chart
            .marks
            .splice(0..0, levels.map(|level| Mark::Line([0.0, 1.0].map(|x| [x, y.position(level)]).into(), THEORY)));
        chart
    });
    Figure {
        title: "The output of every patch".into(),
        caption: format!(
            "Each training patch's output at step {} of the first run, signed by its label and grouped by its point's \
             feature. Any noise that stands high is memorised. A strip draws at most {MOST_DOTS} dots.{}",
            scene.step(),
            scene.absences()
        ),
        legend,
        charts: charts.collect(),
        ..Figure::default()
    }
}

fn chart(scene: &SyntheticScene, method: Method, strips: Rc<Vec<[Strip; 3]>>, y: Scale) -> Chart {
    let (kinds, shown, swatches) = (strips.len(), names(scene).len(), swatches(ink_of(method)));
    let radius = if scene.data().n > 60 { 0.17 } else { 0.26 };
    let mut marks = Vec::from_iter(scene.absence_note(method));
    if let Some(interior) = scene.interior(method) {
        for (kind, index) in (0..kinds).flat_map(|kind| (0..shown).map(move |index| (kind, index))) {
            let across = |share: f64| {
                (kind as f64 + 0.14 + 0.72 * (index as f64 + 0.1 + 0.8 * share) / shown as f64) / kinds as f64
            };
            let heights =
                signed(&strips[kind][index], &interior.outputs).take(MOST_DOTS).map(|value| y.position(value));
            if let Swatch::Line(stroke) = swatches[index] {
                marks.extend(
                    heights.map(|height| Mark::Line(vec![[across(0.1), height], [across(0.9), height]], stroke)),
                );
            } else {
                // The golden ratio spreads the dots evenly, and keeps each in its place as training goes.
                let dots =
                    heights.enumerate().map(|(dot, height)| [across((dot as f64 * 0.618_034 + 0.5).fract()), height]);
                marks.push(Mark::Symbols(dots.collect(), swatches[index], radius));
            }
        }
    }
    let source = scene.clone();
    let read = move |[kind, _]: [usize; 2]| {
        let describe = |strip: &Strip| {
            let mut values = Vec::from_iter(signed(strip, &source.interior(method)?.outputs));
            values.sort_unstable_by(f64::total_cmp);
            let [low, below, above, high] =
                [0, values.len().checked_sub(1)? / 2, values.len() / 2, values.len() - 1].map(|at| values[at]);
            Some(format!("{} ({} to {})", readable((below + above) / 2.0, 3), readable(low, 3), readable(high, 3)))
        };
        let rows = names(&source).iter().zip(swatches).zip(&strips[kind]);
        let rows =
            rows.map(|((&name, swatch), strip)| (Some(swatch), name.to_owned(), describe(strip).unwrap_or("–".into())));
        let heading = format!("{}: median and range", feature_name(source.data(), kind));
        Readout { heading, rows: rows.collect(), region: part([kind, 0], [kinds, 1]), cell: None }
    };
    let label = |kind: usize| match kinds {
        1 => "All points".into(),
        2 | 3 => scene.short_feature_name(kind),
        _ => format!("#{}", kind + 1),
    };
    let x = Scale::placed(centres(kinds).into_iter().zip((0..kinds).map(label)));
    let probe = Probe { stops: [centres(kinds), Vec::new()], read: Rc::new(read) };
    let title = scene.name(method).to_owned();
    Chart {
        summary: format!("Patch outputs of {title}. {}", probe.in_words(0..kinds)),
        title,
        axes: Some([x, y]),
        marks,
        probe: Some(probe),
    }
}
