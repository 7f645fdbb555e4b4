//! Names the regions of harmful and benign overfitting on a heatmap, as in Chen et al.'s Figure 1.

use crate::common::Metric;
use crate::experiment::{Method, Results, Sweep, SweepShape};
use crate::plot::{Label, Mark, Point, centres};

/// The share of the map's width and height that a name needs.
const ROOM: [f64; 2] = [0.22, 0.09];
/// Only a network that gets at most this share of its training set wrong has overfitted at all.
const MOST_TRAINING_ERROR: f64 = 0.01;
/// The places that are tried along each axis.
const TRIES: usize = 24;
/// A name keeps this many times its [`ROOM`] clear of lines if it can, since it is larger on a small map.
const CLEARANCES: [f64; 4] = [1.8, 1.4, 1.0, 0.0];

/// A name in each region that has room for one, away from the lines among a chart's `marks`.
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
    let is_harmful = |cell: usize| {
        let has_overfitted = training_errors[cell]? <= MOST_TRAINING_ERROR;
        has_overfitted.then_some(excesses[cell]? > 0.0)
    };
    let obstacles = points_on_lines(marks);
    let mut names = Vec::new();
    for (name, side) in [("Harmful", true), ("Benign", false)] {
        let places = places_inside([columns, rows], |cell| is_harmful(cell) == Some(side));
        if let Some(place) = clearest(&places, &obstacles) {
            names.push(Label::new(place, name).bold().on_plate().into());
        }
    }
    names
}

/// The places where [`ROOM`] lies wholly inside a region of a grid of this many columns and rows.
fn places_inside(shape: [usize; 2], is_inside: impl Fn(usize) -> bool) -> Vec<Point> {
    // For each cell, how many in a row from it on are inside.
    let cells = shape[0] * shape[1];
    let mut inside_from = vec![0; cells + 1];
    for cell in (0..cells).rev().filter(|&cell| is_inside(cell)) {
        inside_from[cell] = inside_from[cell + 1] + 1;
    }
    let covered = |centre: Point, axis: usize| {
        let [from, to] = [-0.5, 0.5].map(|side| (centre[axis] + side * ROOM[axis]) * shape[axis] as f64);
        from as usize..(to.ceil() as usize).min(shape[axis])
    };
    let mut places = Vec::new();
    for up in centres(TRIES) {
        for across in centres(TRIES) {
            let centre = [0.5 + (1.0 - ROOM[0]) * (across - 0.5), 0.5 + (1.0 - ROOM[1]) * (up - 0.5)];
            let columns = covered(centre, 0);
            if covered(centre, 1).all(|row| inside_from[columns.start + shape[0] * row] >= columns.len()) {
                places.push(centre);
            }
        }
    }
    places
}

/// Points along every line, close enough together that no name fits between two.
fn points_on_lines(marks: &[Mark]) -> Vec<Point> {
    let spacing = ROOM[1] / 3.0;
    let mut points: Vec<Point> = Vec::new();
    for mark in marks {
        let Mark::Line(line, _) = mark else { continue };
        for &[from, to] in line.array_windows() {
            let parts = (distance(from, to) / spacing).ceil() as usize;
            for share in centres(parts) {
                let point = [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
                // A fine map has far more segments than are needed.
                if points.last().is_none_or(|&last| distance(last, point) > spacing / 2.0) {
                    points.push(point);
                }
            }
        }
    }
    points
}

/// Of the places that are furthest from the obstacles and the map's sides, the one nearest their mean.
fn clearest(places: &[Point], obstacles: &[Point]) -> Option<Point> {
    CLEARANCES.into_iter().find_map(|clearance| {
        let reach = ROOM.map(|room| clearance * room / 2.0);
        let is_clear = |place: &Point| {
            let touches = |obstacle: &Point| (0..2).all(|axis| (obstacle[axis] - place[axis]).abs() < reach[axis]);
            (reach[0]..=1.0 - reach[0]).contains(&place[0]) && !obstacles.iter().any(touches)
        };
        let clear: Vec<Point> = places.iter().copied().filter(is_clear).collect();
        let mean = [0, 1].map(|axis| clear.iter().map(|place| place[axis]).sum::<f64>() / clear.len() as f64);
        clear.into_iter().min_by(|&first, &second| distance(first, mean).total_cmp(&distance(second, mean)))
    })
}

fn distance(from: Point, to: Point) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}
