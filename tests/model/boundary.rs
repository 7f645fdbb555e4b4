//! The boundary between benign and harmful overfitting.

use std::f64::consts::PI;

use featurelab::experiment::Method::*;
use featurelab::experiment::theory::{Boundary, TheoremFit, branches};
use featurelab::experiment::{CellPosition, Key, Method, Results};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{assert_near, link, run};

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

#[test]
fn a_contour_crosses_where_the_interpolated_height_is_zero() {
    let heights = [1.0, -3.0].map(Some);
    let sorted = |mut lines: Vec<Vec<[f64; 2]>>| {
        assert_eq!(lines.len(), 1);
        lines[0].sort_by(|a, b| a.partial_cmp(b).unwrap());
        lines.remove(0)
    };
    assert_eq!(sorted(branches(2, 1, &heights)), [[0.25, -0.5], [0.25, 0.0], [0.25, 0.5]]);
    assert_eq!(sorted(branches(1, 2, &heights)), [[-0.5, 0.25], [0.0, 0.25], [0.5, 0.25]]);
}

#[test]
fn at_a_saddle_the_corners_with_the_centres_sign_stay_connected() {
    // The cells (0, 0) and (1, 1) have the first height. Each line cuts off one corner, and stays nearest to it.
    let cuts_off_the_first_cell = |diagonal: f64, others: f64| {
        let lines = branches(2, 2, &[diagonal, others, others, diagonal].map(Some));
        assert_eq!(lines.len(), 2);
        lines.iter().any(|line| line.iter().flatten().all(|&coordinate| coordinate < 0.5))
    };
    for sign in [1.0, -1.0] {
        assert!(cuts_off_the_first_cell(sign, -3.0 * sign));
        assert!(!cuts_off_the_first_cell(3.0 * sign, -sign));
    }
}

/// The boundary on which a function of the column and the row is zero, with results that have not been trained.
fn drawn(axes: &str, height: impl Fn(f64, f64) -> f64) -> (Boundary, Results) {
    let results = Results::new(link(&format!("#/heatmaps?preset=chen-2&{axes}")).plan);
    let sweep = results.plan().sweep().unwrap();
    let columns = sweep.shape().columns;
    let cells = sweep.cells_of(0);
    let heights: Vec<_> = cells.map(|cell| Some(height((cell % columns) as f64, (cell / columns) as f64))).collect();
    (Boundary::trace(sweep, 0, &heights).unwrap(), results)
}

#[test]
fn a_power_law_is_solved_for_the_signal_on_either_axis() {
    // A cell doubles μ and quadruples d, and the line gains 0.6 cells of μ for each of d. So μ ∝ d^0.3.
    let mu_across = drawn("x=mu:1:256:9:log&y=d:100:409600:7:log", |mu, d| mu - 0.6 * d - 1.1);
    let mu_upwards = drawn("x=d:100:409600:7:log&y=mu:1:256:9:log", |d, mu| mu - 0.6 * d - 1.1);
    for (boundary, results) in [mu_across, mu_upwards] {
        let law = boundary.power_law(results.plan(), Erm).unwrap();
        assert_eq!([law.first, law.second], [Key::Mu, Key::D]);
        assert_near(law.exponent, 0.3, 1e-6);
    }
}

#[test]
fn a_power_law_needs_three_points_within_half_a_cell_of_a_line_on_logarithmic_axes() {
    // The line zigzags about an upright one, by this many cells to either side.
    let has_law = |axes: &str, stray: f64| {
        let (boundary, results) = drawn(axes, |column, row| column - 4.3 - stray * (row * PI).cos());
        boundary.power_law(results.plan(), Erm).is_some()
    };
    let logarithmic = "x=mu:3:768:9:log&y=d:100:1e8:7:log";
    assert!(has_law(logarithmic, 0.47));
    assert!(!has_law(logarithmic, 0.54));
    assert!(has_law("x=mu:3:768:9:log&y=d:100:1e8:3:log", 0.0));
    assert!(!has_law("x=mu:3:768:9:log&y=d:100:1e8:2:log", 0.0));
    assert!(!has_law("x=mu:3:768:9&y=d:100:1e8:7:log", 0.0));
}

#[test]
fn a_boundary_on_the_theorems_curve_gives_back_its_constant() {
    // The ratio n‖μ‖⁴/(d·P⁴σ_p⁴) ignores τ. At ‖μ‖ = 7.6 it is 20·7.6⁴/(10⁴·2⁴).
    let mu_across = drawn("x=mu:1:13:5&y=tau:1:4:4", |column, _| column - 2.2);
    let mu_upwards = drawn("x=tau:1:4:4&y=mu:1:13:5", |_, row| row - 2.2);
    for (boundary, results) in [mu_across, mu_upwards] {
        let fit = boundary.fit_theory(&results).unwrap();
        assert_near(fit.constant, 20.0 * 7.6f64.powi(4) / 160_000.0, 1e-9);
    }
}

#[test]
fn the_excess_is_measured_from_a_tenth_above_each_cells_bayes_risk() {
    // A network of zeros ties on every point, so its test error is ½.
    let results = run("#/heatmaps?preset=chen-2&methods=erm&sigma_0=0&steps=0&runs=1&x=flip:0.05,0.3&y=d:100");
    let excesses = Boundary::excesses(&results, Erm, 0).unwrap();
    assert_near(excesses[0].unwrap(), 0.35, 1e-6);
    assert_near(excesses[1].unwrap(), 0.1, 1e-6);
}
