//! Writes "Harmful" and "Benign" on the two regions of overfitting on a heatmap, as in Chen et al.'s Figure 1.
//!
//! Both regions fit the training set, and overfitting is *harmful* where the test error is well above the Bayes risk.
//!
//! The search tries a grid of positions for each name, keeps those that lie wholly in the region and clear of the
//! lines, and takes the most central. Lengths are fractions of the heatmap's sides. A *cell* is one of its squares,
//! numbered row by row from the bottom.

use std::ops::Range;

use crate::common::Metric;
use crate::experiment::{Method, Results, Sweep, SweepShape};
use crate::plot::{Label, Mark, Point, centres};

/// The room that a name needs.
const NAME_WIDTH: f64 = 0.22;
const NAME_HEIGHT: f64 = 0.09;
/// Only a network whose training error is at most this has overfitted at all.
const MAX_TRAINING_ERROR: f64 = 0.01;
/// The number of positions tried along each axis.
const TRIES: usize = 24;
/// The clearances from lines to try in turn, as multiples of a name's size. A large one is preferred, since text is
/// relatively larger on a small heatmap.
const CLEARANCES: [f64; 4] = [1.8, 1.4, 1.0, 0.0];

/// A name in each region that has room for one, away from the lines among a chart's `marks`. `excesses` tells how far
/// each cell's test error is above the level that counts as harmful.
pub fn names(
    results: &Results,
    sweep: &Sweep,
    panel: usize,
    method: Method,
    excesses: &[Option<f64>],
    marks: &[Mark],
) -> Vec<Mark> {
    let SweepShape { columns, rows, .. } = sweep.shape();
    let training_errors = results.settled_means(sweep.cells_of(panel), method, Metric::TrainError);
    // A cell that has not fitted its training set is neither harmful nor benign.
    let is_harmful = |cell: usize| {
        let has_overfitted = training_errors[cell]? <= MAX_TRAINING_ERROR;
        has_overfitted.then_some(excesses[cell]? > 0.0)
    };
    let obstacles = points_on_lines(marks);
    let mut names = Vec::new();
    for (name, harmful) in [("Harmful", true), ("Benign", false)] {
        let places = places_inside(columns, rows, |cell| is_harmful(cell) == Some(harmful));
        if let Some(place) = clearest(&places, &obstacles) {
            names.push(Label::new(place, name).bold().with_background().into());
        }
    }
    names
}

/// The places at which a name covers only cells that are inside a region.
fn places_inside(columns: usize, rows: usize, is_inside: impl Fn(usize) -> bool) -> Vec<Point> {
    // For each cell, how many consecutive cells from it on are inside. One look-up then checks a row under a name.
    let cells = columns * rows;
    let mut inside_from = vec![0; cells + 1];
    for cell in (0..cells).rev().filter(|&cell| is_inside(cell)) {
        inside_from[cell] = inside_from[cell + 1] + 1;
    }
    let mut places = Vec::new();
    for up in centres(TRIES) {
        for across in centres(TRIES) {
            // The places keep half a name from the map's sides.
            let x = 0.5 + (1.0 - NAME_WIDTH) * (across - 0.5);
            let y = 0.5 + (1.0 - NAME_HEIGHT) * (up - 0.5);
            let covered_columns = covered_cells(x, NAME_WIDTH, columns);
            let is_row_inside = |row| inside_from[covered_columns.start + columns * row] >= covered_columns.len();
            if covered_cells(y, NAME_HEIGHT, rows).all(is_row_inside) {
                places.push([x, y]);
            }
        }
    }
    places
}

/// Those of the `count` cells along an axis that an interval touches.
fn covered_cells(centre: f64, length: f64, count: usize) -> Range<usize> {
    let start = (centre - length / 2.0) * count as f64;
    let end = (centre + length / 2.0) * count as f64;
    start as usize..(end.ceil() as usize).min(count)
}

/// Points along every line, close enough together that no name fits between two.
fn points_on_lines(marks: &[Mark]) -> Vec<Point> {
    let spacing = NAME_HEIGHT / 3.0;
    let mut points: Vec<Point> = Vec::new();
    for mark in marks {
        let Mark::Line(line, _) = mark else { continue };
        for &[from, to] in line.array_windows() {
            let parts = (distance(from, to) / spacing).ceil() as usize;
            for fraction in centres(parts) {
                let point = [0, 1].map(|axis| from[axis] + fraction * (to[axis] - from[axis]));
                // A fine map has far more segments than are needed.
                if points.last().is_none_or(|&last| distance(last, point) > spacing / 2.0) {
                    points.push(point);
                }
            }
        }
    }
    points
}

/// Of the places with the most clearance from the obstacles and the map's left and right sides, the one nearest their
/// mean.
fn clearest(places: &[Point], obstacles: &[Point]) -> Option<Point> {
    CLEARANCES.into_iter().find_map(|clearance| {
        let half_width = clearance * NAME_WIDTH / 2.0;
        let half_height = clearance * NAME_HEIGHT / 2.0;
        let is_clear = |&[x, y]: &Point| {
            let touches =
                |&[other_x, other_y]: &Point| (other_x - x).abs() < half_width && (other_y - y).abs() < half_height;
            (half_width..=1.0 - half_width).contains(&x) && !obstacles.iter().any(touches)
        };
        let clear: Vec<Point> = places.iter().copied().filter(is_clear).collect();
        let mean = [0, 1].map(|axis| clear.iter().map(|place| place[axis]).sum::<f64>() / clear.len() as f64);
        clear.into_iter().min_by(|&first, &second| distance(first, mean).total_cmp(&distance(second, mean)))
    })
}

fn distance([from_x, from_y]: Point, [to_x, to_y]: Point) -> f64 {
    (to_x - from_x).hypot(to_y - from_y)
}
