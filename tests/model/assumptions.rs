//! Each theorem's assumptions, against values worked out by hand from the papers. Nothing here is trained.
//!
//! The settings avoid 1 and repeated values, at which a wrong operator or symbol would give the right number.

use featurelab::experiment::Results;
use featurelab::experiment::theory::{Check, Finding};

use crate::link;

/// The dominant noise's speed σ_d²d is 2,500, and the background's is 400.
const OH_YUN: &str = "n=400&d=10000&patches=6&frequencies=0.6,0.25,0.1,0.05&sigma_d=0.5&sigma_b=0.2&alpha=0.3&m=3\
                      &beta=0.25&r=0.6&scale=filter-mean&sigma_0=0.02&eta=0.008&steps=700&batch=50&cut=2";

/// Pσ_p is 1.5, and √d is 200.
const CHEN: &str = "preset=chen-2&n=36&d=40000&patches=3&sigma_p=0.5&mu=4&flip=0.1&m=5&beta=0.25&r=0.5&sigma_0=0.002\
                    &eta=0.02&steps=700&batch=9&tau=0.07&sam_from=30&sam_until=250";

/// The checks of all the claims about some settings, with `changes` in place of any keys that they repeat.
fn checks(settings: &str, changes: &str) -> Vec<Check> {
    let is_changed = |pair: &str| changes.split('&').any(|change| change.split('=').next() == pair.split('=').next());
    let kept: Vec<&str> = settings.split('&').filter(|pair| !is_changed(pair)).collect();
    let untrained = Results::new(link(&format!("#/curves?{}&{changes}", kept.join("&"))).plan);
    Finding::all(&untrained, 0).into_iter().flat_map(|finding| finding.checks).collect()
}

#[track_caller]
fn check(settings: &str, changes: &str, formula: &str) -> Check {
    let found = checks(settings, changes).into_iter().find(|check| check.assumption.formula() == formula);
    found.unwrap_or_else(|| panic!("no claim assumes {formula}"))
}

/// Asserts that the claims make exactly these assumptions, each given as its formula and its two sides.
#[track_caller]
fn assert_assumptions(settings: &str, expected: &[(&str, &str)]) {
    for (formula, sides) in expected {
        assert_eq!(check(settings, "", formula).sides(), *sides, "{formula}");
    }
    for check in checks(settings, "") {
        let formula = check.assumption.formula();
        assert!(expected.iter().any(|(known, _)| *known == formula), "{formula} is assumed too");
    }
}

#[test]
fn oh_and_yuns_assumptions_have_the_sides_of_their_section_2() {
    let expected = [
        ("0 < β", "0 against 0.25"),
        ("n ≪ αβ(σ_b/σ_d)√d", "400 against 3"),
        ("σ_d²d ≪ βn", "2,500 against 100"),
        // Of the two rare features, each inequality takes the one that is worse for it.
        ("ρ_R·n ≪ α²σ_d²d", "100 against 225"),
        ("σ_b²d ≪ βρ_R·n", "400 against 10"),
        ("ρ_E·n ≪ α²σ_b²d", "20 against 36"),
        ("√n ≪ ρ_k·n", "20 against 20"),
        ("α ≪ βσ_d²d/n", "0.3 against 1.56"),
        ("σ_0 ≪ α", "0.02 against 0.3"),
        ("r ≪ α", "0.6 against 0.3"),
        ("η ≪ r/(σ_d²d)", "0.008 against 0.00024"),
        ("8 ≤ P", "8 against 6"),
        ("C < P/2", "2 against 3"),
        ("m = 1", "3 against 1"),
        ("c = 1", "0.333 against 1"),
        ("B = n", "50 against 400"),
        ("n/(ηβσ_d²d) ≪ T", "80 against 700"),
        ("n/(ηβσ_b²d) ≪ T", "500 against 700"),
        // The slowest patch is the rarest feature, at nρ/2 = 10.
        ("n/(ηβ·its speed) ≪ T", "20,000 against 700"),
    ];
    assert_assumptions(OH_YUN, &expected);
}

#[test]
fn chen_et_als_assumptions_have_the_sides_of_their_condition_3_1_and_theorems() {
    let expected = [
        ("d·P⁴σ_p⁴ ≪ n‖μ‖⁴", "202,500 against 9,216"),
        ("n‖μ‖⁴ ≤ 0.02·d·P⁴σ_p⁴", "9,216 against 4,050"),
        ("Pσ_p ≪ ‖μ‖", "1.5 against 4"),
        (HIGH_DIMENSION, "1,296 against 40,000"),
        ("p ≪ 1/2", "0.1 against 0.5"),
        ("1 ≪ min(m, B)", "1 against 5"),
        ("β + r = 0", "0.75 against 0"),
        ("c = 1/m", "0.333 against 0.2"),
        ("σ_0 ≪ 1/max(Pσ_p·d/√n, ‖μ‖)", "0.002 against 0.0001"),
        (SMALL_STEPS, "0.02 against 2.5×10⁻⁶"),
        ("mn/(ηε·d·P²σ_p²) ≪ T", "2 against 700"),
        ("τ ≈ m√B/(Pσ_p√d)", "0.07 against 0.05"),
        ("σ_0 ≈ 1/(Pσ_p√d)", "0.002 against 0.00333"),
        ("steps before SAM = 0", "30 against 0"),
        ("mB/(ηε·n‖μ‖²) ≪ steps of SAM", "78.1 against 220"),
        ("mn/(ηε·d·P²σ_p²) ≪ steps after SAM", "2 against 450"),
    ];
    assert_assumptions(CHEN, &expected);
}

const HIGH_DIMENSION: &str = "max(n², n‖μ‖²/(Pσ_p)², Bm/(Pσ_p)²) ≪ d";
const SMALL_STEPS: &str = "η ≪ Bm/(P²σ_p²d√d), and three more bounds";

#[test]
fn each_term_of_a_maximum_decides_where_it_is_the_largest() {
    let cases = [
        // n‖μ‖²/(Pσ_p)² = 36·144/2.25, and Bm/(Pσ_p)² = 9·250/0.5625.
        ("mu=12", HIGH_DIMENSION, "2,304 against 40,000"),
        ("m=250&sigma_p=0.25", HIGH_DIMENSION, "4,000 against 40,000"),
        ("mu=50000", "σ_0 ≪ 1/max(Pσ_p·d/√n, ‖μ‖)", "0.002 against 2×10⁻⁵"),
        // B/(P²σ_p²d) = 9/(2.25·400), since m exceeds √d.
        ("d=400&m=50&sigma_0=0.5", SMALL_STEPS, "0.02 against 0.01"),
        // σ_0·B·√d·m/(n‖μ‖) = 2e-9·9·200·5/144.
        ("sigma_0=2e-9", SMALL_STEPS, "0.02 against 1.25×10⁻⁷"),
        // B²mε/(nPσ_p‖μ‖) = 81·5·0.05/216.
        ("d=4&sigma_0=0.5", SMALL_STEPS, "0.02 against 0.0938"),
    ];
    for (changes, formula, sides) in cases {
        assert_eq!(check(CHEN, changes, formula).sides(), sides, "{changes}");
    }
}

/// "Far less" is less by a factor of 2, and "about" is within that factor.
#[test]
fn each_relation_holds_up_to_its_edge_and_tells_its_margin() {
    let radius = "τ ≈ m√B/(Pσ_p√d)";
    let cases = [
        (OH_YUN, "sigma_0=0.025", "σ_0 ≪ α", "Holds by 6×"),
        (OH_YUN, "sigma_0=0.15", "σ_0 ≪ α", "Holds"),
        (OH_YUN, "sigma_0=0.151", "σ_0 ≪ α", "Fails"),
        (OH_YUN, "sigma_0=0.6", "σ_0 ≪ α", "Fails by 4×"),
        (OH_YUN, "sigma_0=0", "σ_0 ≪ α", "Holds"),
        (OH_YUN, "sigma_0=0&alpha=0", "σ_0 ≪ α", "Fails"),
        // Single precision rounds this r up.
        (OH_YUN, "r=0.15", "r ≪ α", "Holds"),
        (OH_YUN, "cut=2", "C < P/2", "Holds by 1.5×"),
        (OH_YUN, "cut=3", "C < P/2", "Fails"),
        (OH_YUN, "beta=0", "0 < β", "Fails"),
        (OH_YUN, "patches=8", "8 ≤ P", "Holds"),
        (OH_YUN, "m=1", "m = 1", "Holds"),
        (OH_YUN, "m=3", "m = 1", "Fails by 3×"),
        (OH_YUN, "batch=50", "B = n", "Fails by 8×"),
        (OH_YUN, "momentum=0.5", "momentum = 0", "Fails"),
        (OH_YUN, "decay=0.5", "decay = 0", "Fails"),
        (CHEN, "scale=filter-mean", "c = 1/m", "Holds"),
        (CHEN, "sam_from=0", "steps before SAM = 0", "Holds"),
        (CHEN, "tau=0.005", radius, "Fails by 5×"),
        (CHEN, "tau=0.025", radius, "Holds"),
        (CHEN, "tau=0.05", radius, "Holds by 2×"),
        (CHEN, "tau=0.1", radius, "Holds"),
        (CHEN, "tau=0.3", radius, "Fails by 3×"),
    ];
    for (settings, changes, formula, outcome) in cases {
        assert_eq!(check(settings, changes, formula).outcome(), outcome, "{formula} with {changes}");
    }
}

#[test]
fn nothing_is_assumed_of_a_patch_that_never_appears() {
    for (changes, symbol) in [("patches=2&cut=1", "σ_b²"), ("frequencies=0.7,0.3,0", "ρ_E")] {
        let mentions =
            |changes| checks(OH_YUN, changes).iter().any(|check| check.assumption.formula().contains(symbol));
        assert!(mentions(""), "{symbol}");
        assert!(!mentions(changes), "{symbol} with {changes}");
    }
}
