//! The figure of what a network has memorised about its Fashion-MNIST training images: their pixel noise, and their
//! wrong labels.
//!
//! For each of these two corruptions that is present, the figure has a gallery for each method and then a bar chart of
//! the rates. The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks. Its
//! `sample` is that run's images, once they have loaded, and a *point* is a training image's index there.

use super::grid::PhotoGrid;
use super::scene::PhotoScene;
use crate::common::Metric;
use crate::experiment::Method;
use crate::figures::scene::empty_panel_note;
use crate::figures::style::ink_of;
use crate::photos::{CLASSES, Predictions, Sample};
use crate::plot::{Align, Chart, Figure, Ink, Label, Mark, PanelShape, Region, Stroke};
use crate::text::{nearest_thousandth, percent};

const GRID: PhotoGrid = PhotoGrid { columns: 4, rows: 2, min_tile_width: 5.6 };
/// Where a bar of the rates starts, and where it would end at 100%. Its name stands to the left and its number to the
/// right.
const BAR_START: f64 = 0.36;
const BAR_END: f64 = 0.82;
/// Bars are sized as if there were at least this many, which caps their thickness.
const MIN_BARS: usize = 5;

/// A corruption of the training set that a network can fit only by memorising it.
#[derive(Clone, Copy)]
enum Memorised {
    Noise,
    WrongLabels,
}

pub fn figure(scene: &PhotoScene) -> Figure {
    let setup = scene.model.setup;
    let mut kinds = Vec::new();
    let mut caption = String::new();
    if setup.pixel_noise > 0.0 {
        kinds.push(Memorised::Noise);
        caption +=
            "A training image that is right with its own noise, and wrong with fresh noise, was fitted by that noise. ";
    }
    if setup.flip > 0.0 {
        kinds.push(Memorised::WrongLabels);
        caption += "A wrong label can only be learned by heart. ";
    }
    // With neither corruption the figure keeps its shape, and the caption says what to add.
    if kinds.is_empty() {
        kinds.push(Memorised::Noise);
        caption +=
            "These images have no pixel noise and no wrong labels. Add either, and this shows what is memorised.";
    } else {
        caption += &format!("These are the first such images, at step {} of the first run.", scene.step());
    }

    let mut charts = Vec::new();
    for kind in kinds {
        charts.extend(scene.methods().iter().map(|&method| gallery(scene, method, kind)));
        charts.push(rates(scene, kind));
    }
    Figure {
        title: "What is memorised".into(),
        caption: caption + &scene.missing_snapshots_in_words(),
        charts,
        panel_shape: PanelShape::Sketch,
        group_size: scene.methods().len() + 1,
        ..Figure::default()
    }
}

/// The first few training images that one method has memorised in this way.
fn gallery(scene: &PhotoScene, method: Method, kind: Memorised) -> Chart {
    let title = scene.method_name(method);
    let mut chart = Chart { title: title.into(), border: GRID.border(), ..Chart::default() };
    let (Some(sample), Some(snapshot)) = (&scene.sample, scene.snapshot(method)) else {
        return Chart { summary: format!("{title}: not known at this step."), marks: GRID.placeholders(), ..chart };
    };
    let predictions = &snapshot.predictions;
    let points: Vec<usize>;
    match kind {
        Memorised::Noise => {
            let is_fitted = |&point: &usize| predictions.is_fitted(sample, point);
            let needs_its_noise = |&point: &usize| predictions.with_fresh_noise[point] != predictions.training[point];
            points = (0..sample.labels.len()).filter(is_fitted).filter(needs_its_noise).collect();
            chart.subtitle = format!("{} of {} fitted by their noise", points.len(), sample.labels.len());
            chart.marks = noise_pairs(sample, predictions, &points);
        }
        Memorised::WrongLabels => {
            points = predictions.fitted_wrong_labels(sample);
            chart.subtitle = format!("{} of {} wrong labels learned", points.len(), sample.wrongly_labelled().count());
            chart.marks = wrong_labels(sample, &points);
        }
    }
    if points.is_empty() {
        chart.marks.push(empty_panel_note("No such image"));
    }
    let images_shown = match kind {
        Memorised::Noise => GRID.columns,
        Memorised::WrongLabels => GRID.tiles(),
    };
    let classes: Vec<&str> = points.iter().take(images_shown).map(|&point| CLASSES[sample.labels[point]]).collect();
    chart.summary = format!("{title}: {}. {}", chart.subtitle, classes.join(", "));
    chart
}

/// A column for each image: with its own noise above, and with fresh noise below. Each has the network's prediction.
fn noise_pairs(sample: &Sample, predictions: &Predictions, points: &[usize]) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (upper, &point) in points.iter().enumerate().take(GRID.columns) {
        let lower = upper + GRID.columns;
        marks.push(GRID.picture(upper, &sample.image(point)));
        marks.push(GRID.class_name(upper, sample.labels[point]).into());
        marks.push(GRID.text(upper, 1, "own noise", "own").muted().into());
        marks.push(GRID.picture(lower, &sample.image_with_fresh_noise(point)));
        marks.push(GRID.class_name(lower, predictions.with_fresh_noise[point].into()).into());
        marks.push(GRID.text(lower, 1, "fresh noise", "fresh").muted().into());
    }
    marks
}

/// Each image with its true class, and the wrong label that the network gives it.
fn wrong_labels(sample: &Sample, points: &[usize]) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (tile, &point) in points.iter().enumerate().take(GRID.tiles()) {
        marks.push(GRID.picture(tile, &sample.image(point)));
        marks.push(GRID.class_name(tile, sample.true_label(point)).into());
        marks.push(GRID.remark(tile, "as", sample.labels[point]).into());
    }
    marks
}

/// A bar for each method, with its mean over the runs.
fn rates(scene: &PhotoScene, kind: Memorised) -> Chart {
    let (title, metric) = match kind {
        Memorised::Noise => ("Training error with fresh noise", Metric::FreshNoiseError),
        Memorised::WrongLabels => ("Wrong labels fitted", Metric::WrongLabelsFitted),
    };
    let row_height = 1.0 / scene.methods().len().max(MIN_BARS) as f64;
    let mut summary = format!("{title}.");
    let mut marks = Vec::new();
    for (row, &method) in scene.methods().iter().enumerate() {
        let middle = 1.0 - (row as f64 + 0.5) * row_height;
        let bar = |fraction: f64| Region {
            left: BAR_START,
            right: BAR_START + fraction * (BAR_END - BAR_START),
            bottom: middle - 0.28 * row_height,
            top: middle + 0.28 * row_height,
        };
        let rate = scene.mean(method, metric);
        let number = rate.map_or("–".into(), |rate| percent(nearest_thousandth(rate)));
        summary += &format!(" {} {number}.", scene.method_name(method));
        marks.push(Mark::Rectangle(bar(1.0), Stroke::fill(Ink::GRID)));
        marks.push(Mark::Rectangle(bar(rate.unwrap_or_default()), Stroke::fill(ink_of(method))));
        marks.push(Label::new([0.0, middle], scene.method_name(method)).aligned(Align::Left).into());
        marks.push(Label::new([1.0, middle], number).aligned(Align::Right).bold().into());
    }
    let subtitle = if scene.settings.runs > 1 { "mean over the runs" } else { "" };
    Chart { title: title.into(), subtitle: subtitle.into(), summary, border: GRID.border(), marks, ..Chart::default() }
}
