//! One line of a line chart: a method's metric, or a difference of two methods', at each value of the swept parameter.
//!
//! Each of those values is one *cell* of the sweep, whose grid has only row 0. A *panel* is one value of an optional
//! further parameter. A sweep has one *record*, its measurement at the end of training. Line widths are in *ems*,
//! multiples of the font size.

use crate::experiment::{Axis, CellPosition, Results, Summary};
use crate::figures::band::MeanPoint;
use crate::figures::difference::Difference;
use crate::figures::quantity::Quantity;
use crate::figures::scene::{ONLY_RECORD, Scene};
use crate::figures::style::line_of;
use crate::plot::{Ink, Stroke};

/// The fraction of the chart's width that is left free at each end.
const MARGIN: f64 = 0.025;
const DIFFERENCE: Stroke = Stroke::solid(Ink::TEXT, 0.16);

/// A quantity along one panel of a sweep.
pub struct SweepLine {
    pub quantity: Quantity,
    /// One point for each cell whose runs have all finished.
    pub points: Vec<MeanPoint>,
}

impl SweepLine {
    /// The line is empty if `results` lack this panel, as the results of earlier settings may.
    pub fn new(quantity: Quantity, results: &Results, panel: usize) -> Self {
        let mut points = Vec::new();
        if let Some(sweep) = results.plan().sweep()
            && panel < sweep.shape().panels
        {
            for (column, &value) in sweep.x.values.iter().enumerate() {
                if let Some(Summary { mean, sd }) =
                    summary(quantity, results, sweep.cell(CellPosition { column, row: 0, panel }))
                {
                    points.push(MeanPoint { x: x_position(&sweep.x, value), mean, spread: sd });
                }
            }
        }
        Self { quantity, points }
    }

    /// Whether the line is a difference with a confidence interval at some point.
    pub fn has_interval(&self) -> bool {
        self.quantity.is_difference() && self.points.iter().any(|point| point.spread.is_finite())
    }
}

/// A quantity's mean and spread in one cell, once all the runs have finished. A method's spread is its standard
/// deviation, and a difference's is the half-width of its 95% confidence interval.
pub fn summary(quantity: Quantity, results: &Results, cell: usize) -> Option<Summary> {
    let Quantity { method, baseline, metric } = quantity;
    if !results.is_settled(cell, method) {
        return None;
    }
    let Some(baseline) = baseline else { return results.summary(cell, method, ONLY_RECORD, metric) };
    if !results.is_settled(cell, baseline) {
        return None;
    }
    let difference = Difference::new(results, cell, method, baseline, ONLY_RECORD, metric)?;
    Some(Summary { mean: difference.mean, sd: difference.margin.unwrap_or(f64::NAN) })
}

/// Where a value of the swept parameter lies across a chart. The values of a list, such as `n:10,20,500`, are evenly
/// spaced, whatever their sizes.
pub fn x_position(axis: &Axis, value: f64) -> f64 {
    let is_list = axis.count.is_none() && axis.values.len() > 1;
    let fraction = if is_list && let Some(index) = axis.values.iter().position(|&listed| listed == value) {
        index as f64 / (axis.values.len() - 1) as f64
    } else {
        axis.fraction_of(value)
    };
    MARGIN + (1.0 - 2.0 * MARGIN) * fraction
}

pub fn line_stroke(quantity: Quantity) -> Stroke {
    if quantity.is_difference() { DIFFERENCE } else { line_of(quantity.method) }
}

pub fn line_name(quantity: Quantity, scene: &Scene) -> String {
    quantity.name(|method| scene.method_name(method))
}
