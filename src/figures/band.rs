//! Draws a mean over runs as a line, in a shaded band that shows its spread. Training curves and one-parameter sweeps
//! both use it.

use crate::common::Metric;
use crate::plot::{Ink, LegendEntry, Mark, Point, Scale, Stroke, Swatch};

const BAND_OPACITY: f64 = 0.14;
/// The error of guessing between two labels. The error axes of training curves, and heatmaps' colours, always reach it.
pub const CHANCE_ERROR: f64 = 0.5;

/// One point of a line, with its band.
#[derive(Clone, Copy)]
pub struct MeanPoint {
    /// The point's position across the chart, from 0 to 1.
    pub x: f64,
    /// The mean over the runs, in the metric's own units.
    pub mean: f64,
    /// The band's half-width. It is NaN where there is no band, as for a single run.
    pub spread: f64,
}

impl MeanPoint {
    pub fn upper(&self) -> f64 {
        self.mean + self.spread
    }

    pub fn lower(&self) -> f64 {
        self.mean - self.spread
    }
}

/// A vertical axis that suits a metric, and covers these points, their bands and `other_values`, such as reference
/// lines.
pub fn y_scale(metric: Metric, points: &[MeanPoint], other_values: &[f64]) -> Scale {
    let upper = points.iter().flat_map(|point| [point.mean, point.upper()]).chain(other_values.iter().copied());
    let lower = points.iter().map(MeanPoint::lower);
    match metric {
        // A band's lower edge may be near zero or below it, which a logarithmic axis cannot show.
        Metric::TrainLoss | Metric::Sharpness => Scale::logarithmic(upper),
        // These metrics are fractions, so the axis spans all of [0, 1].
        Metric::SwitchedOff | Metric::Activated => Scale::around([1.0]),
        // A band may extend outside [0, 1], the range of an error rate.
        metric if metric.is_error() => {
            Scale::around(upper.chain(lower).map(|error| error.clamp(0.0, 1.0)).chain([CHANCE_ERROR]))
        }
        _ => Scale::around(upper.chain(lower)),
    }
}

/// The line through the means, in the chart's coordinates.
pub fn mean_line(points: &[MeanPoint], y: &Scale) -> Vec<Point> {
    points.iter().map(|point| [point.x, y.position(point.mean)]).collect()
}

/// The band, as a polygon for each stretch of points that have a spread.
pub fn marks(points: &[MeanPoint], y: &Scale, stroke: Stroke) -> Vec<Mark> {
    let polygon = |stretch: &[MeanPoint]| {
        let upper_edge = stretch.iter().map(|point| [point.x, y.position(point.upper())]);
        let lower_edge = stretch.iter().map(|point| [point.x, y.position(point.lower())]);
        Mark::Polygon(upper_edge.chain(lower_edge.rev()).collect(), stroke.faded(BAND_OPACITY))
    };
    points.split(|point| point.spread.is_nan()).filter(|stretch| stretch.len() > 1).map(polygon).collect()
}

/// A legend's entry for a band. Its swatch is darker than a band, since it is so small.
pub fn legend_entry(name: impl Into<String>) -> LegendEntry {
    LegendEntry::new(Swatch::Block(Stroke::fill(Ink::MUTED).faded(2.0 * BAND_OPACITY)), name)
}
