//! A mean over runs as a line in its band, whatever it is drawn against.

use crate::common::Metric;
use crate::plot::{Ink, LegendKey, Mark, Point, Scale, Stroke, Swatch};

const BAND_OPACITY: f64 = 0.14;

/// A place along the line, with the mean there and how far the band reaches either way.
pub type Record = [f64; 3];

/// An axis that suits a metric, and holds these records and levels.
pub fn scale(metric: Metric, records: &[Record], levels: impl Iterator<Item = f64>) -> Scale {
    let upper = records.iter().flat_map(|[_, mean, sd]| [*mean, mean + sd]).chain(levels);
    let lower = records.iter().map(|[_, mean, sd]| mean - sd);
    match metric {
        // On a logarithmic axis, a band may reach down without end.
        Metric::TrainLoss | Metric::Sharpness => Scale::logarithmic(upper),
        Metric::SwitchedOff => Scale::around([1.0]),
        // A band may reach past what a share can be.
        metric if metric.is_error() => {
            Scale::around(upper.chain(lower).map(|value| value.clamp(0.0, 1.0)).chain([0.5]))
        }
        _ => Scale::around(upper.chain(lower)),
    }
}

/// The line this far towards the band's upper edge. The records' places are from 0 to 1.
pub fn edge(records: &[Record], y: &Scale, side: f64) -> Vec<Point> {
    let height = |mean: f64, sd: f64| if side == 0.0 { mean } else { mean + side * sd };
    records.iter().map(|&[place, mean, sd]| [place, y.position(height(mean, sd))]).collect()
}

pub fn band(records: &[Record], y: &Scale, stroke: Stroke) -> Vec<Mark> {
    let area = |piece: &[Record]| {
        let outline = edge(piece, y, 1.0).into_iter().chain(edge(piece, y, -1.0).into_iter().rev());
        Mark::Area(outline.collect(), stroke.faded(BAND_OPACITY))
    };
    records.split(|[.., sd]| sd.is_nan()).filter(|piece| piece.len() > 1).map(area).collect()
}

pub fn band_key(name: String) -> LegendKey {
    LegendKey(Swatch::Block(Stroke::solid(Ink::MUTED, 0.0).faded(2.0 * BAND_OPACITY)), name)
}
