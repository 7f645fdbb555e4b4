//! The boundary between benign and harmful overfitting.

use featurelab::experiment::Key;
use featurelab::experiment::Method::*;
use featurelab::experiment::theory::Boundary;

use crate::{assert_near, run};

#[test]
fn chen_theorem_sgd_has_an_exponent_of_a_quarter() {
    let results = run("#/heatmaps?preset=chen-theorem-sgd");
    let boundary = Boundary::measured(&results, Erm, 0).unwrap();
    let (first, second, exponent) = boundary.exponent(results.plan().sweep().unwrap()).unwrap();
    assert_eq!([first, second], [Key::Mu, Key::D]);
    assert_near(exponent, 0.25, 0.02);
    let (theory, constant) = boundary.fit_theory(&results).unwrap();
    assert_near(theory.exponent(results.plan().sweep().unwrap()).unwrap().2, 0.25, 0.002);
    assert_near(constant * 2f64.powi(4), 1.0, 0.5);
}

#[test]
fn chen_theorem_sam_has_an_upright_boundary() {
    let results = run("#/heatmaps?preset=chen-theorem-sam");
    let columns = Boundary::measured(&results, Sam, 0).unwrap().points;
    assert_near(columns[19].unwrap()[0], columns[3].unwrap()[0], 1.0);
}
