//! A chart that overlays a histogram of each method's network outputs.
//!
//! The *scene* holds the settings and the results so far. Line widths are in *ems*, multiples of the font size.

use super::scene::Scene;
use super::statistics::mean;
use super::style::line_of;
use crate::plot::{Border, Chart, Mark, Point, Region, Scale, Tooltip, TooltipRow, TooltipSource, centres};
use crate::text::{percent, readable};

const BINS: usize = 40;

/// The fraction of the outputs in each equal-width bin.
type Histogram = [f64; BINS];

/// `outputs` has a list for each of the scene's methods, which is empty if that method's outputs are not available.
pub fn chart(scene: &Scene, title: String, outputs: &[Vec<f64>], x: &Scale, y_label: &str) -> Chart {
    let histograms: Vec<Histogram> = outputs.iter().map(|outputs| histogram(outputs, x)).collect();
    // Each panel has its own y scale, or one spike would flatten all the panels.
    let y = Scale::around(histograms.iter().flatten().copied()).labelled(y_label);

    let mut marks = Vec::new();
    let mut means = Vec::new();
    for (index, &method) in scene.methods().iter().enumerate() {
        let Some(outline) = outline(&histograms[index], &y) else { continue };
        marks.push(Mark::Polygon(outline.clone(), line_of(method).faded(0.18)));
        marks.push(Mark::Line(outline, line_of(method).with_width(0.12)));
        means.push(format!("{} {}", scene.method_name(method), readable(mean(&outputs[index]), 3)));
    }
    Chart {
        summary: format!("{title}. Mean output: {}.", means.join("; ")),
        title,
        border: Border::Axes { x: x.clone(), y },
        marks,
        tooltips: Some(tooltips(scene, histograms, x.clone())),
        ..Chart::default()
    }
}

fn histogram(outputs: &[f64], x: &Scale) -> Histogram {
    let mut fractions = [0.0; BINS];
    for &output in outputs {
        let bin = (x.position(output) * BINS as f64) as usize;
        // The axis's right end belongs to the last bin.
        fractions[bin.min(BINS - 1)] += 1.0 / outputs.len() as f64;
    }
    fractions
}

/// The stepped line around the bars, from the first that is not empty to the last.
fn outline(histogram: &Histogram, y: &Scale) -> Option<Vec<Point>> {
    let first = histogram.iter().position(|&fraction| fraction > 0.0)?;
    let last = histogram.iter().rposition(|&fraction| fraction > 0.0)?;
    let corner = |edge: usize, fraction: f64| [edge as f64 / BINS as f64, y.position(fraction)];
    let mut corners = vec![corner(first, 0.0)];
    for (bin, &fraction) in (first..).zip(&histogram[first..=last]) {
        corners.push(corner(bin, fraction));
        corners.push(corner(bin + 1, fraction));
    }
    corners.push(corner(last + 1, 0.0));
    Some(corners)
}

fn tooltips(scene: &Scene, histograms: Vec<Histogram>, x: Scale) -> TooltipSource {
    let legend = scene.method_legend();
    TooltipSource::along_x(centres(BINS), move |bin| {
        let mut rows = Vec::new();
        for (entry, histogram) in legend.iter().zip(&histograms) {
            rows.push(TooltipRow::new(entry.swatch, &entry.name, percent(histogram[bin])));
        }
        let region = Region::column(bin, BINS);
        let from = readable(x.linear_value(region.left), 3);
        let to = readable(x.linear_value(region.right), 3);
        Tooltip { heading: format!("Output {from} to {to}"), rows, region, cell: None }
    })
}
