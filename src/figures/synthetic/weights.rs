//! The figure of each method's trained filter as an image, with a colour bar.
//!
//! In the pixel basis that the patches are drawn in too, a feature that is learned shows as its own small shape, its
//! *glyph*. Memorised noise and the initial weights show as speckle.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. In a sweep,
//! those are from the *marked cell*, the point of its grid nearest the settings in the controls.
//! Margins and shifts of labels are in *ems*, multiples of the font size.

use super::images::{OUTLINE, dimension_note, image, label_text};
use super::scene::SyntheticScene;
use crate::content::{cell_name, feature_name, gist};
use crate::experiment::Method;
use crate::figures::scene::empty_panel_note;
use crate::plot::{
    Align, Border, Chart, Figure, Label, Margins, Mark, PanelShape, Region, Tooltip, TooltipRow, TooltipSource, centres,
};
use crate::synthetic::{DataModel, PixelBasis, SyntheticSnapshot};
use crate::text::{readable, rounded};

/// The colour scale saturates at this fraction of the brightest glyph, unless [`SPECKLE_SDS`] gives a higher limit.
const BRIGHTEST_FRACTION: f64 = 0.8;
/// The least colour limit, in standard deviations of the speckle, so that hardly any speckle saturates.
const SPECKLE_SDS: f64 = 3.6;
/// The colour bar, to the right of the image.
const BAR: Region = Region { left: 1.02, right: 1.042, ..Region::WHOLE };
/// The steps of colour in the colour bar.
const BAR_SHADES: usize = 24;

pub fn figure(scene: &SyntheticScene) -> Figure {
    let first_run = 0;
    let basis = PixelBasis::new(scene.data(), scene.settings.seed(first_run));
    let limits: Vec<f64> = scene.methods().iter().map(|&method| colour_limit(scene, &basis, method)).collect();
    // The images keep their size unless a bar's numbers need powers of ten.
    let are_numbers_short = limits.iter().all(|limit| (0.01..1e4).contains(limit));
    let room_for_bar = if are_numbers_short { 5.2 } else { 7.4 };
    let margins = Margins { aspect: basis.aspect(), min_width: 9.8, left: 1.7, right: room_for_bar, bottom: 1.6 };
    let charts =
        scene.methods().iter().zip(limits).map(|(&method, limit)| chart(scene, &basis, method, limit, margins));
    Figure {
        title: "The filters".into(),
        caption: caption(scene, &basis),
        charts: charts.collect(),
        panel_shape: PanelShape::Sketch,
        ..Figure::default()
    }
}

fn caption(scene: &SyntheticScene, basis: &PixelBasis) -> String {
    let data = scene.data();
    let m = scene.model.setup.network.m;
    let mut caption = match (&data.model, m) {
        (DataModel::FeatureNoise { .. }, 1) => "The filter for the label +1".into(),
        (DataModel::FeatureNoise { .. }, _) => format!("The sum of the {m} filters for the label +1"),
        (DataModel::SignalNoise { .. }, 1) => "The filter for +1 less that for −1".into(),
        (DataModel::SignalNoise { .. }, _) => format!("The {m} filters for +1 less those for −1"),
    };
    caption += &format!(", at step {}", scene.step());
    if scene.settings.runs > 1 {
        caption += " of the first run";
    }
    let plan = &scene.link.plan;
    if let Some(sweep) = plan.sweep() {
        let place = if sweep.y.is_some() { "in the marked cell" } else { "at the marked point" };
        caption += &format!(" {place} ({})", cell_name(sweep, plan.marked_cell()));
    }
    caption += match data.model {
        DataModel::FeatureNoise { .. } => ". It needs only the upper glyphs, which are that label's features.",
        DataModel::SignalNoise { .. } => ". The signal's glyph shows once it is learned.",
    };
    if basis.has_speckle {
        caption += " Speckle is memorised noise and the random start.";
    }
    caption + dimension_note(basis, data.d) + &scene.missing_snapshots_in_words()
}

/// The pixel value at which the colour scale saturates. It is chosen for the end of training, so that the glyphs emerge
/// as the reader plays through the steps. It rises only if the filter at the selected step is much brighter than the
/// last.
fn colour_limit(scene: &SyntheticScene, basis: &PixelBasis, method: Method) -> f64 {
    let suited_to = |snapshot: &SyntheticSnapshot| {
        // A filter's first coordinates are its coefficients along the features.
        let glyph_pixels = basis.glyphs.iter().zip(&snapshot.filter).map(|(glyph, weight)| weight * glyph.unit());
        let brightest = glyph_pixels.map(f32::abs).fold(0.0, f32::max);
        (BRIGHTEST_FRACTION * f64::from(brightest)).max(SPECKLE_SDS * basis.speckle(&snapshot.filter))
    };
    let at_end = scene.last_snapshot(method).map_or(0.0, |snapshot| suited_to(&snapshot));
    let at_step = scene.snapshot(method).map_or(0.0, |snapshot| suited_to(&snapshot));
    let limit = rounded(at_end.max(BRIGHTEST_FRACTION * at_step), 2);
    // Pixels are divided by the limit in single precision, and it is 0 without a snapshot.
    if (limit as f32).is_normal() { limit } else { 1.0 }
}

fn chart(scene: &SyntheticScene, basis: &PixelBasis, method: Method, limit: f64, margins: Margins) -> Chart {
    let title = scene.link.plan.method_name_in([scene.link.plan.marked_cell()], method);
    let mut chart = Chart {
        title: title.into(),
        // A few words on what the method does.
        subtitle: gist(method, title, scene.link.values()).into(),
        border: Border::Margins(margins),
        marks: glyph_names(scene, basis),
        ..Chart::default()
    };
    if let Some(snapshot) = scene.snapshot(method) {
        chart.marks.extend(image(Region::WHOLE, basis.columns, &basis.image(&snapshot.filter), limit as f32));
        chart.marks.extend(colour_bar(limit));
        let tooltip = tooltip(scene, basis, title, &snapshot.filter);
        chart.summary = tooltip.in_words();
        chart.tooltips = Some(TooltipSource::single(tooltip));
    } else if let Some(why) = scene.why_no_snapshot(method) {
        chart.marks.push(Mark::outline(Region::WHOLE, OUTLINE));
        chart.marks.push(empty_panel_note(why));
        chart.summary = format!("The filter of {title}. {why}.");
    }
    chart
}

/// The filter's coefficient along each feature, and the size of the rest.
fn tooltip(scene: &SyntheticScene, basis: &PixelBasis, method_name: &str, filter: &[f32]) -> Tooltip {
    let data = scene.data();
    let mut rows = Vec::new();
    for (glyph, &coefficient) in filter[..basis.glyphs.len()].iter().enumerate() {
        let mut name = feature_name(data, glyph % data.features_per_label());
        if matches!(data.model, DataModel::FeatureNoise { .. }) {
            name += &format!(" of {}", label_of_glyph(scene, glyph));
        }
        rows.push(TooltipRow::plain(name, readable(coefficient.into(), 3)));
    }
    if basis.has_speckle {
        rows.push(TooltipRow::plain("Speckle, sd of a pixel", readable(basis.speckle(filter), 2)));
    }
    let heading = format!("{method_name}'s coefficients at step {}", scene.step());
    Tooltip { heading, rows, region: Region::WHOLE, cell: None }
}

/// The glyphs are numbered through the features of +1, and then through those of −1.
fn label_of_glyph(scene: &SyntheticScene, glyph: usize) -> &'static str {
    label_text(if glyph < scene.data().features_per_label() { 1.0 } else { -1.0 })
}

/// Under each column of glyphs its features' names, and beside each row their label.
fn glyph_names(scene: &SyntheticScene, basis: &PixelBasis) -> Vec<Mark> {
    let features = scene.data().features_per_label();
    let glyphs = &basis.glyphs;
    let [_, top_row] = glyphs[0].centre;
    let columns = glyphs[..features].iter().take_while(|glyph| glyph.centre[1] == top_row).count();

    let mut marks = Vec::new();
    for (column, glyph) in glyphs[..columns].iter().enumerate() {
        let at = [glyph.centre[0], 0.0];
        let name = if columns == features {
            let short = scene.short_feature_name(column);
            let shortest = short.replace("Common", "Comm.").replace("Extr. rare", "Extr.");
            Label::new(at, feature_name(scene.data(), column)).or_shorter(&[&short, &shortest])
        } else {
            // A label's features take several rows, so a column lists the numbers of all its features.
            let numbers: Vec<String> = (column + 1..=features).step_by(columns).map(|n| n.to_string()).collect();
            let numbers = numbers.join(", ");
            Label::new(at, format!("#{numbers}")).or_shorter(&[&numbers])
        };
        marks.push(name.max_width(1.1 / columns as f64).shifted(0.0, 0.85).muted().into());
    }
    // A lone glyph is the signal, which serves both labels.
    if glyphs.len() > 1 {
        for (index, glyph) in glyphs.iter().enumerate() {
            let starts_a_row = (index % features).is_multiple_of(columns);
            if starts_a_row {
                let label = Label::new([0.0, glyph.centre[1]], label_of_glyph(scene, index));
                marks.push(label.aligned(Align::Right).shifted(-0.35, 0.0).muted().into());
            }
        }
    }
    marks
}

/// The colours from −`limit` to `limit`, with a number at each end and in the middle.
fn colour_bar(limit: f64) -> Vec<Mark> {
    let values: Vec<f32> = centres(BAR_SHADES).into_iter().map(|height| 2.0 * height as f32 - 1.0).collect();
    let mut marks = image(BAR, 1, &values, 1.0);
    for height in [0.0, 0.5, 1.0] {
        let number = Label::new([BAR.right, height], readable((2.0 * height - 1.0) * limit, 2));
        // The numbers at the ends move half a line towards the middle, to stay beside the bar.
        let ems_down = height - 0.5;
        marks.push(number.aligned(Align::Left).shifted(0.3, ems_down).muted().into());
    }
    marks
}
