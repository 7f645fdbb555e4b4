//! The figure of every training patch's output at the timeline's step, as a strip plot for each method.
//!
//! The x axis has a column for each group of points, such as those with the rare feature. Each column has a strip for
//! the feature itself and one for each kind of noise. Noise with a high output has been memorised.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. The *timeline*
//! is the page's slider over the steps of training. Line widths are in *ems*, multiples of the font size.

use std::rc::Rc;

use super::panels::OPTIMUM_NAME;
use super::patch_groups::{PatchGroup, PatchRole};
use super::scene::SyntheticScene;
use crate::experiment::{Method, Objective};
use crate::figures::scene::empty_panel_note;
use crate::figures::statistics::median;
use crate::figures::style::{THEORY, ink_of};
use crate::plot::{
    Border, Chart, Figure, Ink, LegendEntry, Mark, Region, Scale, Stroke, Swatch, Tick, Tooltip, TooltipRow,
    TooltipSource, centres, extent,
};
use crate::synthetic::{PointLayout, SyntheticSnapshot};
use crate::text::{listed, readable};

/// More dots than this in one strip would only overlap.
const MAX_DOTS: usize = 160;
/// A symbol's radius in ems. Dots are smaller if there are more than `MANY_POINTS` training points.
const RADIUS: f64 = 0.26;
const SMALL_RADIUS: f64 = 0.17;
const MANY_POINTS: usize = 60;
/// The fraction of a column's width, and of a strip's, that is left free on each side.
const COLUMN_PADDING: f64 = 0.14;
const STRIP_PADDING: f64 = 0.1;
/// The step of a low-discrepancy jitter, which spreads dots evenly across a strip and keeps each dot's x fixed during
/// training.
const GOLDEN_RATIO: f64 = 0.618_034;
/// The short line that marks a feature's output.
const FEATURE_LINE: Stroke = Stroke::solid(Ink::TEXT, 0.24);

fn swatch(role: PatchRole, ink: Ink) -> Swatch {
    match role {
        PatchRole::Feature => Swatch::Line(FEATURE_LINE),
        PatchRole::DominantNoise => Swatch::Dot(Stroke::fill(ink).faded(0.55)),
        PatchRole::BackgroundNoise => Swatch::Ring(Stroke::solid(ink, 0.07).faded(0.55)),
    }
}

/// The symbol of noise in a point whose label is flipped.
fn flipped_swatch(ink: Ink) -> Swatch {
    Swatch::Cross(Stroke::solid(ink, 0.11))
}

pub fn figure(scene: &SyntheticScene) -> Figure {
    let training_set = scene.training_set();
    let groups: Rc<[PatchGroup]> = PatchGroup::all(scene, &training_set).into();
    let roles = PatchRole::all(scene);
    let optima = match scene.cutmix_optimum(training_set.positive_fraction()) {
        Some(optimum) => vec![optimum.positive, optimum.negative],
        None => Vec::new(),
    };

    let extremes = |snapshot: &SyntheticSnapshot| {
        let strips = groups.iter().flat_map(|group| roles.iter().map(move |&role| (group, role)));
        let outputs = strips.flat_map(|(group, role)| group.signed_outputs(role, &snapshot.outputs));
        extent(outputs).map(Vec::from).unwrap_or_default()
    };
    let y = scene.steady_scale(&optima, extremes).labelled("Output × label");
    let mut charts = Vec::new();
    for (index, &method) in scene.methods().iter().enumerate() {
        charts.push(chart(scene, method, &groups, &optima, y.for_panel(index)));
    }

    let mut legend: Vec<LegendEntry> =
        roles.iter().map(|&role| LegendEntry::new(swatch(role, Ink::MUTED), role.name(scene))).collect();
    if groups.iter().any(|group| group.is_flipped) {
        legend.push(LegendEntry::new(flipped_swatch(Ink::MUTED), "Noise with a wrong label"));
    }
    if !optima.is_empty() {
        legend.push(LegendEntry::new(Swatch::Line(THEORY), OPTIMUM_NAME));
    }
    Figure {
        title: "The output of every patch".into(),
        caption: format!(
            "Each training patch's output at step {} of the first run, signed by its label and grouped by its point's \
             kind. Any noise that stands high is memorised. A strip draws at most {MAX_DOTS} dots.{}{}",
            scene.step(),
            flipped_points_in_words(scene, &training_set),
            scene.missing_snapshots_in_words()
        ),
        legend,
        charts,
        ..Figure::default()
    }
}

/// A sentence on how many of the points with a flipped label each method fits by their noise alone: the point's output
/// has the label's sign, though the signal's does not. It is empty if there is nothing to count.
fn flipped_points_in_words(scene: &SyntheticScene, training_set: &PointLayout) -> String {
    let flipped: Vec<usize> =
        (0..scene.data().n).filter(|&point| training_set.is_flipped(scene.data(), point)).collect();
    let mut counts = Vec::new();
    for &method in scene.methods() {
        let Some(snapshot) = scene.snapshot(method) else { continue };
        let is_fitted_by_noise = |point: usize| {
            let signed_output = |patch: usize| training_set.labels[point] * snapshot.outputs[patch];
            let margin: f32 = training_set.point(point).iter().map(|&patch| signed_output(patch)).sum();
            margin > 0.0 && signed_output(training_set.feature_of(point)) <= 0.0
        };
        let fitted = flipped.iter().filter(|&&point| is_fitted_by_noise(point)).count();
        counts.push(format!("{fitted} under {}", scene.method_name(method)));
    }
    if flipped.is_empty() || counts.is_empty() {
        return String::new();
    }
    let counts = listed(counts, "and");
    format!(" Of the {} with a wrong label, the noise alone fits {counts}, against their signal.", flipped.len())
}

/// One method's chart. `optima` are each label's patch output at the minimum of CutMix's loss, or empty without one.
fn chart(scene: &SyntheticScene, method: Method, groups: &Rc<[PatchGroup]>, optima: &[f64], y: Scale) -> Chart {
    let mut marks = Vec::new();
    if method.objective() == Objective::CutMix {
        marks.extend(optima.iter().map(|&optimum| Mark::horizontal_line(y.position(optimum), THEORY)));
    }
    if let Some(snapshot) = scene.snapshot(method) {
        marks.extend(strips(scene, ink_of(method), groups, &snapshot.outputs, &y));
    } else if let Some(why) = scene.why_no_snapshot(method) {
        marks.push(empty_panel_note(why));
    }

    let ticks = centres(groups.len()).into_iter().zip(groups.iter());
    let x = Scale::categorical(ticks.map(|(position, group)| Tick::new(position, &group.short_name)).collect());
    let tooltips = tooltips(scene.clone(), method, groups.clone());
    let title = scene.method_name(method);
    Chart {
        title: title.into(),
        summary: format!("Patch outputs of {title}. {}", tooltips.in_words(0..groups.len())),
        border: Border::Axes { x, y },
        marks,
        tooltips: Some(tooltips),
        ..Chart::default()
    }
}

/// A strip for each role in each group, given every patch's output.
fn strips(scene: &SyntheticScene, ink: Ink, groups: &[PatchGroup], outputs: &[f32], y: &Scale) -> Vec<Mark> {
    let roles = PatchRole::all(scene);
    let dot_radius = if scene.data().n > MANY_POINTS { SMALL_RADIUS } else { RADIUS };
    let mut marks = Vec::new();
    for (column, group) in groups.iter().enumerate() {
        for (strip, &role) in roles.iter().enumerate() {
            // The x coordinate at a fraction of the way across this strip.
            let x = |fraction: f64| {
                let in_strips = strip as f64 + STRIP_PADDING + (1.0 - 2.0 * STRIP_PADDING) * fraction;
                let in_column = (1.0 - 2.0 * COLUMN_PADDING) * in_strips / roles.len() as f64;
                (column as f64 + COLUMN_PADDING + in_column) / groups.len() as f64
            };
            let heights = group.signed_outputs(role, outputs).take(MAX_DOTS).map(|output| y.position(output));
            if role == PatchRole::Feature {
                marks.extend(heights.map(|height| Mark::Line(vec![[x(0.1), height], [x(0.9), height]], FEATURE_LINE)));
                continue;
            }
            let jitter = |dot: usize| (dot as f64 * GOLDEN_RATIO + 0.5).fract();
            let points = heights.enumerate().map(|(dot, height)| [x(jitter(dot)), height]).collect();
            if group.is_flipped {
                marks.push(Mark::Symbols { points, swatch: flipped_swatch(ink), radius: RADIUS });
            } else {
                marks.push(Mark::Symbols { points, swatch: swatch(role, ink), radius: dot_radius });
            }
        }
    }
    marks
}

/// A tooltip for each group, with a row for each role.
fn tooltips(scene: SyntheticScene, method: Method, groups: Rc<[PatchGroup]>) -> TooltipSource {
    TooltipSource::along_x(centres(groups.len()), move |column| {
        let group = &groups[column];
        let mut rows = Vec::new();
        for &role in PatchRole::all(&scene) {
            let value = median_and_range(&scene, method, group, role).unwrap_or("–".into());
            rows.push(TooltipRow::new(swatch(role, ink_of(method)), role.name(&scene), value));
        }
        let heading = format!("{}: median and range", group.name);
        Tooltip { heading, rows, region: Region::column(column, groups.len()), cell: None }
    })
}

fn median_and_range(scene: &SyntheticScene, method: Method, group: &PatchGroup, role: PatchRole) -> Option<String> {
    let values: Vec<f64> = group.signed_outputs(role, &scene.snapshot(method)?.outputs).collect();
    let [low, high] = extent(values.iter().copied())?;
    Some(format!("{} ({} to {})", readable(median(values)?, 3), readable(low, 3), readable(high, 3)))
}
