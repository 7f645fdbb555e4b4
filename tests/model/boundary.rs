//! The boundary between benign and harmful overfitting.

use featurelab::experiment::Method::*;
use featurelab::experiment::theory::{Boundary, TheoremFit, branches};
use featurelab::experiment::{CellPosition, Key, Method, Results};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{assert_near, run};

fn measured(results: &Results, method: Method) -> Option<Boundary> {
    Boundary::trace(results.plan().sweep()?, 0, &Boundary::excesses(results, method, 0)?)
}

/// The lines cross the way between two neighbouring cells exactly where those lie on different sides, and end
/// only at the picture's edge.
#[track_caller]
fn assert_separates(lines: &[Vec<[f64; 2]>], shape: [usize; 2], height: impl Fn([usize; 2]) -> f64) {
    let points = Vec::from_iter(lines.iter().flat_map(|line| &line[usize::from(line.first() == line.last())..]));
    for (cell, along) in (0..2 * shape[0] * shape[1]).map(|at| ([at / 2 % shape[0], at / 2 / shape[0]], at % 2)) {
        let next = [0, 1].map(|axis| cell[axis] + usize::from(axis == along));
        if next[along] < shape[along] {
            let between = |point: &&&[f64; 2]| {
                point[1 - along] == cell[1 - along] as f64 && point[along].floor() == cell[along] as f64
            };
            let expected = usize::from((height(cell) > 0.0) != (height(next) > 0.0));
            assert_eq!(points.iter().filter(between).count(), expected, "between {cell:?} and {next:?}");
        }
    }
    let on_edge = |point: &[f64; 2]| (0..2).any(|axis| [-0.5, shape[axis] as f64 - 0.5].contains(&point[axis]));
    for line in lines {
        assert!(line.first() == line.last() || on_edge(&line[0]) && on_edge(&line[line.len() - 1]), "{line:?}");
        assert!(line.windows(2).all(|pair| (0..2).all(|axis| (pair[0][axis] - pair[1][axis]).abs() <= 1.0)));
    }
}

#[test]
fn contours_separate_the_cells_of_any_grid() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for _ in 0..300 {
        let shape = [(); 2].map(|()| random.random_range(1..8));
        let heights = Vec::from_iter((0..64).map(|_| Some(random.random_range(-1.0..1.0))));
        let height = |[column, row]: [usize; 2]| heights[shape[0] * row + column].unwrap();
        assert_separates(&branches(shape[0], shape[1], &heights), shape, height);
    }
}

#[test]
fn the_radius_against_the_dimension_has_its_true_contour_and_no_power_law() {
    let results = run("#/heatmaps?preset=chen-2&x=tau:0.003:5:11:log&y=d:100:1e7:11:log");
    let sweep = results.plan().sweep().unwrap();
    let [plain, sam] = [Erm, Sam].map(|method| {
        let boundary = measured(&results, method).unwrap();
        let excesses = Boundary::excesses(&results, method, 0).unwrap();
        let excess = |[column, row]: [usize; 2]| excesses[sweep.cell(CellPosition { column, row, panel: 0 })].unwrap();
        assert_separates(&boundary.branches, [11, 11], excess);
        boundary.power_law(results.plan(), method)
    });
    assert_eq!([plain, sam], [None; 2], "GD ignores the radius, and SAM's boundary is not straight");
}

#[test]
fn chen_theorem_sgd_has_an_exponent_of_a_quarter() {
    let results = run("#/heatmaps?preset=chen-theorem-sgd");
    let boundary = measured(&results, Erm).unwrap();
    let law = boundary.power_law(results.plan(), Erm).unwrap();
    assert_eq!([law.first, law.second], [Key::Mu, Key::D]);
    assert_near(law.exponent, 0.25, 0.02);
    let TheoremFit { curve: theory, constant } = boundary.fit_theory(&results).unwrap();
    assert_near(theory.power_law(results.plan(), Erm).unwrap().exponent, 0.25, 0.002);
    assert_near(constant * 2f64.powi(4), 1.0, 0.5);
}

#[test]
fn sams_boundary_stands_upright_at_a_wide_radius() {
    for text in ["#/heatmaps?preset=chen-theorem-sam&methods=sam", "#/tour/sam?tau=0.2&methods=sam"] {
        let [line] = &measured(&run(text), Sam).unwrap().branches[..] else { panic!("{text}") };
        let column = |row: f64| line.iter().find(|point| point[1] == row).unwrap()[0];
        assert_near(column(19.0), column(3.0), 1.0);
    }
}
