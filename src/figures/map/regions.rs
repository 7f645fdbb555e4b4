//! Names the regions of harmful and benign overfitting on a heatmap, as in Chen et al.'s Figure 1.

use crate::common::Metric;
use crate::experiment::{Method, Results, Sweep};
use crate::plot::{Ink, Label, Mark, Point};

/// The share of the map's width and height that a name needs.
const ROOM: [f64; 2] = [0.22, 0.09];
/// Only a network that gets at most this share of its training set wrong has overfitted at all.
const MOST_TRAINING_ERROR: f64 = 0.01;
/// The colours turn from light to dark at about this test error.
const DARK_FROM: f64 = 0.22;

/// A name in each region that has room for one.
pub fn names(results: &Results, sweep: &Sweep, panel: usize, method: Method, excesses: &[Option<f64>]) -> Vec<Mark> {
    let ([columns, rows, _], mean) = (sweep.shape(), |cell, metric| results.mean(cell, method, 0, metric));
    let training_errors = results.settled_means(sweep.cells_of(panel), method, Metric::TrainError);
    let is_harmful =
        |(&excess, error): (&Option<f64>, Option<f64>)| (error? <= MOST_TRAINING_ERROR).then_some(excess? > 0.0);
    let sides = Vec::from_iter(excesses.iter().zip(training_errors).map(is_harmful));
    let name = |(name, side): (&str, bool)| {
        let [x, y] = middle([columns, rows], |index| sides[index] == Some(side))?;
        let error =
            mean(sweep.cell([(x * columns as f64) as usize, (y * rows as f64) as usize, panel]), Metric::TestError)?;
        let ink = Ink::fixed(if error < DARK_FROM { [28, 33, 40] } else { [255; 3] });
        Some(Label::new([x, y], name).within(1.2 * ROOM[0], &[]).inked(ink).bold().into())
    };
    [("Harmful", true), ("Benign", false)].into_iter().filter_map(name).collect()
}

/// Of the places where [`ROOM`] lies wholly inside a region, the one nearest their mean.
fn middle(shape: [usize; 2], is_inside: impl Fn(usize) -> bool) -> Option<Point> {
    const TRIES: usize = 24;
    // For each cell, how many in a row from it on are inside.
    let mut runs = vec![0; shape[0] * shape[1] + 1];
    (0..runs.len() - 1).rev().for_each(|index| runs[index] = if is_inside(index) { runs[index + 1] + 1 } else { 0 });
    let has_room = |centre: &Point| {
        let [across, up] = [0, 1].map(|axis| {
            let [from, to] = [-0.5, 0.5].map(|side| (centre[axis] + side * ROOM[axis]) * shape[axis] as f64);
            from as usize..(to.ceil() as usize).min(shape[axis])
        });
        up.into_iter().all(|row| runs[across.start + shape[0] * row] >= across.len())
    };
    let centre = |at: usize| {
        [(0, at % TRIES), (1, at / TRIES)]
            .map(|(axis, step)| 0.5 + (1.0 - ROOM[axis]) * ((step as f64 + 0.5) / TRIES as f64 - 0.5))
    };
    let places = Vec::from_iter((0..TRIES * TRIES).map(centre).filter(has_room));
    let mean = [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f64>() / places.len() as f64);
    let distance = |place: &Point| (place[0] - mean[0]).hypot(place[1] - mean[1]);
    places.into_iter().min_by(|first, second| distance(first).total_cmp(&distance(second)))
}
