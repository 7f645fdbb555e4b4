//! How a mean of this engine is compared with one of an independent prototype.
//!
//! The prototypes draw other random numbers, so the two means differ by chance. How far they may differ follows from
//! the prototype's spread between seeds, its number of seeds, and a number of runs that the test fixes. Nothing that the
//! engine computes or a preset says enters a tolerance.

use featurelab::content::PRESETS;
use featurelab::experiment::Results;

use crate::{assert_near, run};

/// The fewest seeds behind one of the prototypes' means, for those whose number is not recorded.
pub const FEWEST_SEEDS: u32 = 4;
/// A tolerance is this many standard errors of the difference between the two means.
pub const TOLERATED_ERRORS: f64 = 3.0;
/// Two values can be told apart once they differ by this many standard errors.
pub const DISTINCT_ERRORS: f64 = 2.0;
/// Half of the last digit that the synthetic prototype gives for small values.
pub const ROUNDING: f64 = 0.005;

/// The seed of every comparison: 0, or the environment's `TEST_SEED`.
pub fn seed() -> String {
    std::env::var("TEST_SEED").unwrap_or("0".into())
}

/// Trains a preset in its own view, with this many runs and any other changes to its link.
pub fn run_preset(id: &str, runs: u32, changes: &str) -> Results {
    let preset = PRESETS.iter().find(|preset| preset.id == id).unwrap();
    run(&format!("{}&seed={}&runs={runs}&{changes}", preset.link(), seed()))
}

/// The standard error of the difference between a mean over the prototype's seeds and one over our runs.
pub fn standard_error(spread: f64, seeds: u32, runs: u32) -> f64 {
    spread * (1.0 / f64::from(seeds) + 1.0 / f64::from(runs)).sqrt()
}

/// One of our means, beside the prototype's.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub got: f64,
    pub want: f64,
    pub tolerance: f64,
}

impl Comparison {
    pub fn new(got: f64, want: f64, standard_error: f64) -> Self {
        Self { got, want, tolerance: TOLERATED_ERRORS * standard_error + ROUNDING }
    }
}

/// Checks a group of means, such as one metric under several methods, so that none can pass as another.
///
/// Each must be within its tolerance, and nearer its own value than to any rival that can be told from it. Its rivals
/// are the group's other values, zero, and `untrained`, the metric's value in a network that has learned nothing.
#[track_caller]
pub fn assert_each_is_its_own(comparisons: &[Comparison], untrained: f64) {
    for comparison in comparisons {
        let Comparison { got, want, tolerance } = *comparison;
        assert_near(got, want, tolerance);

        let least_gap = tolerance * DISTINCT_ERRORS / TOLERATED_ERRORS;
        let others = comparisons.iter().map(|other| other.want).chain([0.0, untrained]);
        let rivals: Vec<f64> = others.filter(|other| (other - want).abs() > least_gap).collect();
        assert!(!rivals.is_empty(), "{comparison:?} is too wide to reject any wrong result");
        for rival in rivals {
            assert!((got - want).abs() < (got - rival).abs(), "{comparison:?} is nearer {rival}");
        }
    }
}

#[test]
fn every_preset_is_compared() {
    let tests = concat!(include_str!("presets.rs"), include_str!("photo_presets.rs"));
    for preset in PRESETS {
        assert!(tests.contains(&format!("\"{}\"", preset.id)), "no test names {}", preset.id);
    }
}

#[test]
#[should_panic(expected = "too wide")]
fn a_comparison_that_anything_would_pass_is_refused() {
    assert_each_is_its_own(&[Comparison { got: 0.9, want: 0.9, tolerance: 2.2 }], 0.0);
}
