//! The synthetic presets against independent prototypes in NumPy and JAX, whose means are over 4 to 400 seeds.
//!
//! Every expected value and spread is a prototype's. `prototype.rs` says how they become tolerances.

use featurelab::common::Metric::{self, *};
use featurelab::experiment::Method::{self, *};
use featurelab::experiment::{CellPosition, Results};

use crate::prototype::{Comparison, FEWEST_SEEDS, ROUNDING, assert_each_is_its_own, run_preset, standard_error};
use crate::{assert_near, last};

/// The error of a network that has learned nothing.
const GUESSING: f64 = 0.5;
/// A feature counts as learned once its output is above this.
const LEARNED: f64 = 0.3;
/// The runs in each cell of a map of Chen et al.'s data. They are the presets' own, so other tests share the results.
const MAP_RUNS: u32 = 10;
/// For a mean over such a map, whose spread the prototype does not give.
const MAP_TOLERANCE: f64 = 0.025;
/// The seeds behind the values for Mixup, momentum and weight decay.
const JAX_SEEDS: u32 = 8;

/// A prototype's mean, and its spread between seeds.
#[derive(Clone, Copy)]
struct Expected {
    mean: f64,
    spread: f64,
}

const fn about(mean: f64, spread: f64) -> Expected {
    Expected { mean, spread }
}

impl Expected {
    /// Beside our mean over `runs`, where the prototype's is over `seeds`.
    fn beside(self, got: f64, seeds: u32, runs: u32) -> Comparison {
        Comparison::new(got, self.mean, standard_error(self.spread, seeds, runs))
    }
}

/// A metric in the cell of a map with these values on its axes.
fn cell_mean(results: &Results, method: Method, metric: Metric, x: f64, y: f64) -> f64 {
    let sweep = results.plan().sweep().unwrap();
    let column = sweep.x.values.iter().position(|value| *value == x).unwrap();
    let row = sweep.y.as_ref().unwrap().values.iter().position(|value| *value == y).unwrap();
    results.mean(sweep.cell(CellPosition { column, row, panel: 0 }), method, 0, metric).unwrap()
}

/// Compares each method's error, where the prototype gives no spread.
#[track_caller]
fn assert_errors(results: &Results, metric: Metric, expected: &[(Method, f64)], tolerance: f64) {
    let compare = |&(method, want): &(Method, f64)| Comparison { got: last(results, method, metric), want, tolerance };
    let comparisons: Vec<_> = expected.iter().map(compare).collect();
    assert_each_is_its_own(&comparisons, GUESSING);
}

/// Compares each method's output for one feature.
#[track_caller]
fn assert_outputs(results: &Results, runs: u32, metric: Metric, expected: &[(Method, Expected)]) {
    let compare = |&(method, want): &(Method, Expected)| want.beside(last(results, method, metric), FEWEST_SEEDS, runs);
    let comparisons: Vec<_> = expected.iter().map(compare).collect();
    assert_each_is_its_own(&comparisons, 0.0);
}

// Oh and Yun's data. Where Figure 5 or 6 has no spread, Figure 1's stands in.

const COMMON: Metric = Output(0);
const RARE: Metric = Output(1);
const EXTREME: Metric = Output(2);

// CutMix has the same outputs in all three figures. The first two spreads are not given, and are the least of the
// other methods'.
const CUTMIX_COMMON: (Method, Expected) = (CutMix, about(1.39, 0.1));
const CUTMIX_RARE: (Method, Expected) = (CutMix, about(1.39, 0.14));
const CUTMIX_EXTREME: (Method, Expected) = (CutMix, about(1.2, 0.25));

#[test]
fn oh_yun_1() {
    let runs = 24;
    let results = run_preset("oh-yun-1", runs, "");
    assert_outputs(&results, runs, COMMON, &[(Erm, about(4.3, 0.3)), (Cutout, about(5.9, 0.1)), CUTMIX_COMMON]);
    assert_outputs(&results, runs, RARE, &[(Erm, about(0.19, 0.14)), (Cutout, about(2.3, 0.4)), CUTMIX_RARE]);
    assert_outputs(&results, runs, EXTREME, &[(Erm, about(0.02, 0.01)), (Cutout, about(0.23, 0.26)), CUTMIX_EXTREME]);

    assert_errors(&results, TestErrorOn(0), &[(Erm, 0.0), (Cutout, 0.0), (CutMix, 0.07)], 0.045);
    assert_errors(&results, TestErrorOn(1), &[(Erm, 0.41), (Cutout, 0.12), (CutMix, 0.07)], 0.045);
    assert_errors(&results, TestErrorOn(2), &[(Erm, 0.49), (Cutout, 0.45), (CutMix, 0.1)], 0.045);
    assert_errors(&results, TestError, &[(Erm, 0.088), (Cutout, 0.043), (CutMix, 0.069)], 0.012);

    // CutMix's common feature overshoots until the noise is memorised.
    let common = (0..results.steps().len()).map(|record| results.mean(0, CutMix, record, COMMON).unwrap());
    assert_near(common.fold(0.0, f64::max), 1.7, 0.1);
}

#[test]
fn oh_yun_5() {
    let runs = 8;
    let results = run_preset("oh-yun-5", runs, "");
    assert_outputs(&results, runs, COMMON, &[(Erm, about(4.2, 0.6)), (Cutout, about(8.4, 0.1)), CUTMIX_COMMON]);
    assert_outputs(&results, runs, RARE, &[(Erm, about(0.17, 0.14)), (Cutout, about(2.8, 0.4)), CUTMIX_RARE]);
    assert_outputs(&results, runs, EXTREME, &[(Erm, about(0.02, 0.01)), (Cutout, about(0.11, 0.26)), CUTMIX_EXTREME]);
}

#[test]
fn oh_yun_6() {
    let runs = 8;
    let results = run_preset("oh-yun-6", runs, "");
    assert_outputs(&results, runs, COMMON, &[(Erm, about(0.5, 0.3)), (Cutout, about(7.6, 0.1)), CUTMIX_COMMON]);
    assert_outputs(&results, runs, RARE, &[(Erm, about(0.0, 0.14)), CUTMIX_RARE]);
    assert_outputs(&results, runs, EXTREME, &[(Erm, about(0.0, 0.01)), (Cutout, about(0.06, 0.26)), CUTMIX_EXTREME]);

    // Cutout learns the rare feature on some seeds and not on others, so any method's mean would pass for its own. Its
    // spread tells it from them, since theirs are at most 0.14. A spread from four seeds is good to a factor of three.
    let expected = about(0.9, 1.2);
    let rare = results.summary(0, Cutout, results.record_at(None), RARE).unwrap();
    assert!((expected.spread / 3.0..expected.spread * 3.0).contains(&rare.sd), "{rare:?}");
    assert_near(rare.mean, expected.mean, expected.beside(rare.mean, FEWEST_SEEDS, runs).tolerance);
}

#[test]
fn oh_yun_theorems() {
    let results = run_preset("oh-yun-theorems", 6, "");
    assert_errors(&results, TestError, &[(Erm, 0.1), (Cutout, 0.033), (CutMix, 0.0)], 0.015);
}

#[test]
fn sam_rare_features() {
    let results = run_preset("sam-rare-features", 12, "");
    assert_errors(&results, TestErrorOn(1), &[(Erm, 0.42), (Sam, 0.19)], 0.05);
}

#[test]
fn augmentation_map_has_its_corner_its_l_and_its_full_square() {
    let weak = 0.03;
    let strong = 0.48;
    let results = run_preset("augmentation-map", 20, "x=sigma_d:0.03:0.48:2&y=sigma_b:0.03:0.48:2");
    let learners = |sigma_d, sigma_b| -> Vec<Method> {
        let learns = |method: &Method| cell_mean(&results, *method, RARE, sigma_d, sigma_b) > LEARNED;
        [Erm, Cutout, CutMix].into_iter().filter(learns).collect()
    };
    assert_eq!(learners(weak, weak), [Erm, Cutout, CutMix]);
    assert_eq!(learners(weak, strong), [Cutout, CutMix]);
    assert_eq!(learners(strong, weak), [Cutout, CutMix]);
    assert_eq!(learners(strong, strong), [CutMix]);
}

#[test]
fn augmentation_map_has_its_means() {
    let compare = |method: Method, expected: Expected, runs| {
        let results = run_preset("augmentation-map", runs, &format!("methods={}", method.id()));
        expected.beside(last(&results, method, RARE), FEWEST_SEEDS, runs)
    };
    // Enough runs for three of their standard errors to fit in half the way to the nearest other value.
    let comparisons = [
        compare(Erm, about(0.54, 0.16), 4),
        compare(Cutout, about(1.92, 0.32), 16),
        compare(CutMix, about(1.41, 0.14), 3),
    ];
    assert_each_is_its_own(&comparisons, 0.0);
}

#[test]
fn mixup() {
    let runs = 6;
    let results = run_preset("mixup", runs, "methods=cutmix,mixup");
    let compare = |metric, expected: Expected| expected.beside(last(&results, Mixup, metric), JAX_SEEDS, runs);
    let comparisons =
        [compare(COMMON, about(1.77, 0.05)), compare(RARE, about(1.3, 0.09)), compare(EXTREME, about(0.74, 0.34))];
    assert_each_is_its_own(&comparisons, 0.0);

    let step_of_learning = |method, metric| {
        let record = (0..).find(|&record| results.mean(0, method, record, metric).unwrap() > LEARNED).unwrap();
        f64::from(results.steps()[record])
    };
    for metric in [RARE, EXTREME] {
        assert!(step_of_learning(Mixup, metric) > 1.5 * step_of_learning(CutMix, metric), "{metric}");
    }
}

#[test]
fn momentum_and_decay() {
    let runs = 8;
    for (change, common, rare) in
        [("decay=0.01", about(1.53, 0.04), about(0.03, 0.03)), ("momentum=0.9", about(6.0, 0.2), about(0.6, 0.4))]
    {
        let results = run_preset("oh-yun-1", runs, &format!("methods=erm&{change}"));
        let compare = |metric, expected: Expected| expected.beside(last(&results, Erm, metric), JAX_SEEDS, runs);
        assert_each_is_its_own(&[compare(COMMON, common), compare(RARE, rare)], 0.0);
    }
}

// Chen et al.'s data.

/// Compares a cell's test error. The spreads are those of Figure 2's cell at μ = 5 and d = 10,000: 0.04 for GD and 0.06
/// for SAM. Small errors vary less, in the proportion of SAM's 0.02 ± 0.014 at a wider radius.
fn cell_error(results: &Results, runs: u32, method: Method, x: f64, y: f64, want: f64) -> Comparison {
    let usual_spread: f64 = if method == Sam { 0.06 } else { 0.04 };
    let small_errors_spread = want.max(ROUNDING) * 0.014 / 0.02;
    let expected = about(want, usual_spread.min(small_errors_spread));
    expected.beside(cell_mean(results, method, TestError, x, y), FEWEST_SEEDS, runs)
}

#[test]
fn chen_2() {
    let results = run_preset("chen-2", MAP_RUNS, "");
    assert_errors(&results, TestError, &[(Erm, 0.313), (Sam, 0.242)], MAP_TOLERANCE);
    for method in [Erm, Sam] {
        let losses = (0..results.plan().cells()).map(|cell| results.mean(cell, method, 0, TrainLoss).unwrap());
        let highest = losses.fold(0.0, f64::max);
        // The prototype's GD reaches 0.016. SAM's loss has a heavy tail over seeds, so only the paper's own bound is a
        // fair test from above.
        assert!((0.016 / 2.0..0.05).contains(&highest), "{method:?} reaches {highest}");
    }
}

#[test]
fn chen_2_cell_by_cell() {
    let runs = 60;
    let results = run_preset("chen-2", runs, "x=mu:2:10:5&y=d:1000:20000:2");
    for (mu, d, gd_error, sam_error) in [
        (2.0, 1000.0, 0.37, 0.36),
        (4.0, 1000.0, 0.15, 0.13),
        (6.0, 1000.0, 0.04, 0.03),
        (10.0, 1000.0, 0.0, 0.0),
        (2.0, 20000.0, 0.48, 0.41),
        (4.0, 20000.0, 0.43, 0.27),
        (6.0, 20000.0, 0.35, 0.17),
        (10.0, 20000.0, 0.17, 0.04),
    ] {
        let compare = |method, want| cell_error(&results, runs, method, mu, d, want);
        assert_each_is_its_own(&[compare(Erm, gd_error), compare(Sam, sam_error)], GUESSING);
    }
}

#[test]
fn chen_2_with_the_papers_scale_breaks_its_bound_on_the_loss() {
    let results = run_preset("chen-2", MAP_RUNS, "scale=filter-mean");
    assert_errors(&results, TestError, &[(Erm, 0.222), (Sam, 0.191)], MAP_TOLERANCE);
    assert_near(cell_mean(&results, Erm, TrainLoss, 0.0, 1000.0), 0.3, MAP_TOLERANCE);
}

#[test]
fn chen_3() {
    let results = run_preset("chen-3", MAP_RUNS, "");
    assert_errors(&results, TestError, &[(Erm, 0.285), (Sam, 0.179)], MAP_TOLERANCE);
}

#[test]
fn chen_4() {
    let results = run_preset("chen-4", MAP_RUNS, "");
    let panel_errors = [0.379, 0.313, 0.212, 0.201];
    let cells_per_panel = results.plan().cells() / panel_errors.len();
    let mut comparisons = Vec::new();
    for (panel, want) in panel_errors.into_iter().enumerate() {
        let cells = panel * cells_per_panel..(panel + 1) * cells_per_panel;
        let sum: f64 = cells.map(|cell| results.mean(cell, Erm, 0, TestError).unwrap()).sum();
        comparisons.push(Comparison { got: sum / cells_per_panel as f64, want, tolerance: MAP_TOLERANCE });
    }
    assert_each_is_its_own(&comparisons, GUESSING);
}

/// The signal strength at which GD's test error falls through 0.1 in one dimension, interpolated along the log axis.
fn threshold_signal(results: &Results, d: f64) -> f64 {
    let signals = &results.plan().sweep().unwrap().x.values;
    let excess = |mu| cell_mean(results, Erm, TestError, mu, d) - 0.1;
    let first_benign = signals.iter().position(|&mu| excess(mu) < 0.0).unwrap();
    let weaker = signals[first_benign - 1];
    let stronger = signals[first_benign];
    let fraction = excess(weaker) / (excess(weaker) - excess(stronger));
    weaker * (stronger / weaker).powf(fraction)
}

/// The prototype's error crosses 0.1 where n·μ⁴/d is about 1, and that μ grows as d to the power 0.246. It gives no
/// spread, so each crossing may be off by half a cell.
#[test]
fn chen_theorem_sgd() {
    let results = run_preset("chen-theorem-sgd", MAP_RUNS, "");
    let n = 20.0;
    // The axis has 24 values of μ from 1 to 200.
    let half_cell = 200f64.ln() / 23.0 / 2.0;
    for d in [1e3, 1e6, 1e9] {
        assert_near(threshold_signal(&results, d).ln(), f64::ln(d / n) / 4.0, half_cell);
    }
    let log_growth = (threshold_signal(&results, 1e9) / threshold_signal(&results, 1e3)).ln();
    let log_range = f64::ln(1e9 / 1e3);
    assert_near(log_growth / log_range, 0.246, 2.0 * half_cell / log_range);
}

#[test]
fn chen_theorem_sam() {
    let results = run_preset("chen-theorem-sam", MAP_RUNS, "");
    assert_errors(&results, TestError, &[(Erm, 0.303), (Sam, 0.085)], 0.02);
}

#[test]
fn sam_start() {
    let runs = 40;
    let results = run_preset("sam-start", runs, "x=sam_from:0,5,10,50,100&y=mu:4:4:1&methods=sam");
    let expected = [(0.0, 0.05), (5.0, 0.31), (10.0, 0.35), (50.0, 0.38), (100.0, 0.4)];
    let comparisons = expected.map(|(first_step, want)| cell_error(&results, runs, Sam, first_step, 4.0, want));
    assert_each_is_its_own(&comparisons, GUESSING);
}

#[test]
fn sam_noise() {
    let runs = 60;
    let results = run_preset("sam-noise", runs, "x=sigma_p:1:2:3&y=mu:5:5:1");
    for (sigma_p, gd_error, sam_error) in [(1.0, 0.27, 0.05), (1.5, 0.41, 0.13), (2.0, 0.45, 0.21)] {
        let compare = |method, want| cell_error(&results, runs, method, sigma_p, 5.0, want);
        assert_each_is_its_own(&[compare(Erm, gd_error), compare(Sam, sam_error)], GUESSING);
    }
}

#[test]
fn sam_flatness() {
    let runs = 20;
    let seeds = 20;
    let results = run_preset("sam-flatness", runs, "");
    let compare = |method, metric, expected: Expected| expected.beside(last(&results, method, metric), seeds, runs);
    let sharpness = [compare(Erm, Sharpness, about(16.2, 0.9)), compare(Sam, Sharpness, about(141.0, 21.0))];
    assert_each_is_its_own(&sharpness, 0.0);
    let errors = [compare(Erm, TestError, about(0.349, 0.04)), compare(Sam, TestError, about(0.02, 0.014))];
    assert_each_is_its_own(&errors, GUESSING);
}

#[test]
fn wrong_labels() {
    let runs = 10;
    let strong_signal = run_preset("wrong-labels", runs, "");
    let weak_signal = run_preset("wrong-labels", runs, "mu=4");
    assert_eq!(last(&strong_signal, Erm, TrainError), 0.0);
    assert_eq!(last(&weak_signal, Erm, TrainError), 0.0);

    let compare =
        |results, method, expected: Expected| expected.beside(last(results, method, TestError), FEWEST_SEEDS, runs);
    let comparisons = [
        compare(&strong_signal, Erm, about(0.156, 0.009)),
        compare(&weak_signal, Erm, about(0.35, 0.04)),
        compare(&weak_signal, Sam, about(0.2, 0.05)),
    ];
    assert_each_is_its_own(&comparisons, GUESSING);
}
