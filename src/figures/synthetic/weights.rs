//! Each method's trained filter as an image.

use std::rc::Rc;

use super::images::{OUTLINE, dimension_note, image, sign};
use super::scene::SyntheticScene;
use crate::content::{cell_name, feature_name, gist};
use crate::experiment::Method;
use crate::plot::{Align, Border, Chart, Figure, Label, Margins, Mark, Probe, Readout, Shape, WHOLE, centres};
use crate::synthetic::{DataModel, PixelBasis, SyntheticSnapshot};
use crate::text::{readable, rounded};

/// Full colour is this share of the brightest glyph, unless this many standard deviations of the speckle are more.
const BRIGHTEST: f64 = 0.8;
const SPECKLE_SDS: f64 = 3.6;
const BAR_CELLS: usize = 24;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let (data, m, plan) = (scene.data(), scene.model.setup.network.m, &scene.link.plan);
    let frame = PixelBasis::new(data, scene.settings.seed(0));
    let what = match (&data.model, m) {
        (DataModel::FeatureNoise { .. }, 1) => "The filter for the label +1".into(),
        (DataModel::FeatureNoise { .. }, _) => format!("The sum of the {m} filters for the label +1"),
        (DataModel::SignalNoise { .. }, 1) => "The filter for +1 less that for −1".into(),
        (DataModel::SignalNoise { .. }, _) => format!("The {m} filters for +1 less those for −1"),
    };
    let place = plan.sweep().map(|sweep| {
        format!(
            " {} ({})",
            if sweep.y.is_some() { "in the marked cell" } else { "at the marked point" },
            cell_name(sweep, plan.marked_cell())
        )
    });
    let run = if scene.settings.runs > 1 { " of the first run" } else { "" };
    let glyphs = match data.model {
        DataModel::FeatureNoise { .. } => {
            "Each feature has its own place, those of +1 above those of −1, and shows there once it is learned."
        }
        DataModel::SignalNoise { .. } => "The signal shows in the middle once it is learned.",
    };
    let speckle = if frame.has_speckle { " The speckle is memorised noise and the random start." } else { "" };
    let limits = Vec::from_iter(scene.methods().iter().map(|&method| limit(scene, &frame, method)));
    // The images keep their size unless a bar's numbers need powers of ten.
    let bar_room = if limits.iter().all(|limit| (0.01..1e4).contains(limit)) { 5.2 } else { 7.4 };
    let border =
        Border::Margins(Margins { aspect: frame.aspect(), least_width: 9.8, left: 1.7, right: bar_room, bottom: 1.6 });
    let charts = scene
        .methods()
        .iter()
        .zip(limits)
        .map(|(&method, limit)| Chart { border: border.clone(), ..chart(scene, &frame, method, limit) });
    Figure {
        title: "The filters".into(),
        caption: format!(
            "{what}, at step {}{run}{}. {glyphs}{speckle}{}{}",
            scene.step(),
            place.unwrap_or_default(),
            dimension_note(&frame, data.d),
            scene.absences()
        ),
        charts: charts.collect(),
        shape: Shape::Sketch,
        ..Figure::default()
    }
}

/// The value in full colour. It is the end of training's, so that glyphs surface as that plays, unless the present
/// filter would flood it.
fn limit(scene: &SyntheticScene, frame: &PixelBasis, method: Method) -> f64 {
    let suited = |interior: &SyntheticSnapshot| {
        let glyphs =
            frame.glyphs.iter().zip(&interior.filter).map(|(place, coefficient)| (coefficient * place.unit()).abs());
        (BRIGHTEST * f64::from(glyphs.fold(0.0, f32::max))).max(SPECKLE_SDS * frame.speckle(&interior.filter))
    };
    let [last, present] =
        [scene.last_interior(method), scene.interior(method)].map(|known| known.map_or(0.0, |known| suited(&known)));
    Some(rounded(last.max(BRIGHTEST * present), 2)).filter(|limit| (*limit as f32).is_normal()).unwrap_or(1.0)
}

fn chart(scene: &SyntheticScene, frame: &PixelBasis, method: Method, limit: f64) -> Chart {
    let title = scene.link.plan.method_name_in([scene.link.plan.marked_cell()], method);
    let mut marks = glyph_names(scene, frame);
    let mut chart =
        Chart { title: title.into(), subtitle: gist(method, title, scene.link.values()).into(), ..Chart::default() };
    let Some(interior) = scene.interior(method) else {
        marks.extend([Mark::outline(WHOLE, OUTLINE)].into_iter().chain(scene.absence_note(method)));
        return Chart {
            marks,
            summary: format!("The filter of {title}. {}.", scene.absence(method).unwrap_or_default()),
            ..chart
        };
    };
    marks.extend(image(WHOLE, frame.columns, &frame.image(&interior.filter), limit as f32));
    marks.extend(colour_bar(limit));

    let names = (0..frame.glyphs.len()).map(|coordinate| place_name(scene, coordinate));
    let mut rows =
        Vec::from_iter(names.zip(&interior.filter).map(|(name, &value)| (None, name, readable(value.into(), 3))));
    rows.extend(
        frame
            .has_speckle
            .then(|| (None, "Speckle, sd of a pixel".into(), readable(frame.speckle(&interior.filter), 2))),
    );
    let readout = Readout {
        heading: format!("{title}'s coefficients at step {}", scene.step()),
        rows,
        region: WHOLE,
        cell: None,
    };
    let probe = Probe { stops: Default::default(), read: Rc::new(move |_| readout.clone()) };
    (chart.summary, chart.probe) = (probe.in_words(0..1), Some(probe));
    Chart { marks, ..chart }
}

fn place_name(scene: &SyntheticScene, coordinate: usize) -> String {
    let (data, kinds) = (scene.data(), scene.data().features_per_label());
    match data.model {
        DataModel::FeatureNoise { .. } => {
            format!(
                "{} of {}",
                feature_name(data, coordinate % kinds),
                sign(if coordinate < kinds { 1.0 } else { -1.0 })
            )
        }
        DataModel::SignalNoise { .. } => feature_name(data, 0),
    }
}

/// Under each column of glyphs its features' names, and beside each row their label.
fn glyph_names(scene: &SyntheticScene, frame: &PixelBasis) -> Vec<Mark> {
    let (kinds, places) = (scene.data().features_per_label(), &frame.glyphs);
    let columns = places[..kinds].iter().take_while(|place| place.centre[1] == places[0].centre[1]).count();
    let mut marks = Vec::from_iter((0..columns).map(|column| {
        let numbers = Vec::from_iter((column..kinds).step_by(columns).map(|kind| (kind + 1).to_string())).join(", ");
        let at = [places[column].centre[0], 0.0];
        let room = 1.1 / columns as f64;
        let label = if columns == kinds {
            let short = scene.short_feature_name(column);
            let shortest = short.replace("Common", "Comm.").replace("Extr. rare", "Extr.");
            Label::new(at, feature_name(scene.data(), column)).within(room, &[&short, &shortest])
        } else {
            Label::new(at, format!("#{numbers}")).within(room, &[&numbers])
        };
        label.shifted(0.0, 0.85).muted().into()
    }));
    let row_starts = (0..places.len()).filter(|coordinate| coordinate % kinds % columns == 0 && places.len() > 1);
    marks.extend(row_starts.map(|coordinate| {
        let label = Label::new([0.0, places[coordinate].centre[1]], sign(if coordinate < kinds { 1.0 } else { -1.0 }));
        label.aligned(Align::Right).shifted(-0.35, 0.0).muted().into()
    }));
    marks
}

/// To the right of the image.
fn colour_bar(limit: f64) -> Vec<Mark> {
    let (left, right) = (1.02, 1.042);
    let values = Vec::from_iter(centres(BAR_CELLS).into_iter().map(|share| 2.0 * share as f32 - 1.0));
    let ticks = [(0.0, -0.5), (0.5, 0.0), (1.0, 0.5)].map(|(height, inwards)| {
        let label = Label::new([right, height], readable((2.0 * height - 1.0) * limit, 2));
        label.aligned(Align::Left).shifted(0.3, inwards).muted().into()
    });
    image([[left, 0.0], [right, 1.0]], 1, &values, 1.0).into_iter().chain(ticks).collect()
}
