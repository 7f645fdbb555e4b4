//! Every preset against an independent NumPy prototype's means over 4 to 400 seeds.
//!
//! Every expected value and spread is the prototype's. The seed is 0, or `TEST_SEED`.

use featurelab::common::Metric::{self, *};
use featurelab::content::PRESETS;
use featurelab::experiment::Method::{self, *};
use featurelab::experiment::Results;

use crate::{assert_near, last, run};

/// The fewest seeds behind one of the prototype's means.
const PROTOTYPE_SEEDS: f64 = 4.0;
/// A tolerance is this many standard errors of the difference between the two means.
const STANDARD_ERRORS: f64 = 3.0;
/// Half of the last digit that the prototype gives for small values.
const ROUNDING: f64 = 0.005;
/// For a mean over a map of Chen et al.'s data, whose spread the prototype does not give.
const MAP_TOLERANCE: f64 = 0.025;

/// One of our means, beside the prototype's.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    got: f64,
    want: f64,
    tolerance: f64,
}

impl Comparison {
    /// With the tolerance that the prototype's spread between seeds gives a mean over the runs of `results`.
    pub fn with_spread(got: f64, (want, spread): (f64, f64), results: &Results) -> Self {
        let runs = f64::from(results.plan().values().runs);
        let standard_error = spread * (1.0 / PROTOTYPE_SEEDS + 1.0 / runs).sqrt();
        Self { got, want, tolerance: STANDARD_ERRORS * standard_error + ROUNDING }
    }
}

/// Each mean must be within its tolerance. It must also be nearer its own value than to zero or to another of the
/// values, wherever those are two standard errors apart, so that no result can stand in for another.
#[track_caller]
pub fn assert_each_is_its_own(comparisons: &[Comparison]) {
    for own @ &Comparison { got, want, tolerance } in comparisons {
        assert_near(got, want, tolerance);
        let rivals = comparisons.iter().map(|other| other.want).chain([0.0]);
        for rival in rivals.filter(|rival| (rival - want).abs() > 2.0 * tolerance / STANDARD_ERRORS) {
            assert!((got - want).abs() < (got - rival).abs(), "{own:?} is nearer {rival}");
        }
    }
}

pub fn preset(id: &str, extra: &str) -> Results {
    let preset = PRESETS.iter().find(|preset| preset.id == id).unwrap();
    run(&format!("{}&seed={}&{extra}", preset.link(), std::env::var("TEST_SEED").unwrap_or("0".into())))
}

fn cell(results: &Results, method: Method, metric: Metric, [x, y]: [f64; 2]) -> f64 {
    let sweep = results.plan().sweep().unwrap();
    let [column, row] = [(&sweep.x, x), (sweep.y.as_ref().unwrap(), y)]
        .map(|(axis, value)| axis.values.iter().position(|v| *v == value).unwrap());
    results.mean(sweep.cell([column, row, 0]), method, 0, metric).unwrap()
}

/// One value for each of the plan's methods, where the prototype gives no spread.
#[track_caller]
fn assert_means<const N: usize>(results: &Results, metric: Metric, wants: [f64; N], tolerance: f64) {
    let methods = results.plan().methods();
    assert_each_is_its_own(&std::array::from_fn::<_, N, _>(|index| Comparison {
        got: last(results, methods[index], metric),
        want: wants[index],
        tolerance,
    }));
}

/// Figure 1's spreads, by feature and then by method. They stand in where another figure has none, and CutMix's
/// first two, which are not given, are the least of their rows.
const SPREADS: [[f64; 3]; 3] = [[0.3, 0.1, 0.1], [0.14, 0.4, 0.14], [0.01, 0.26, 0.25]];

#[track_caller]
fn assert_outputs(results: &Results, [erm, cutout]: [[f64; 3]; 2], spreads: [[f64; 3]; 3]) {
    for (kind, spreads) in spreads.into_iter().enumerate() {
        let expected = [(Erm, erm[kind]), (Cutout, cutout[kind]), (CutMix, [1.39, 1.39, 1.2][kind])];
        assert_each_is_its_own(&[0, 1, 2].map(|index| {
            let (method, want) = expected[index];
            Comparison::with_spread(last(results, method, Output(kind)), (want, spreads[index]), results)
        }));
    }
}

/// A cell's test error on Chen et al.'s data. The spreads are those of Figure 2's cell at μ = 5 and d = 10,000:
/// 0.04 for GD and 0.06 for SAM, and 0.014 once the error is down to 0.02.
fn cell_error(results: &Results, method: Method, at: [f64; 2], want: f64) -> Comparison {
    let spread = f64::min(if method == Sam { 0.06 } else { 0.04 }, want.max(ROUNDING) * 0.014 / 0.02);
    Comparison::with_spread(cell(results, method, TestError, at), (want, spread), results)
}

#[test]
fn oh_yun_1() {
    let results = preset("oh-yun-1", "runs=24");
    assert_outputs(&results, [[4.3, 0.19, 0.02], [5.9, 2.3, 0.23]], SPREADS);
    for (kind, wants) in [[0.0, 0.0, 0.07], [0.41, 0.12, 0.07], [0.49, 0.45, 0.1]].into_iter().enumerate() {
        assert_means(&results, TestErrorOn(kind), wants, 0.045);
    }
    assert_means(&results, TestError, [0.088, 0.043, 0.069], 0.012);
    let common = (0..results.steps().len()).map(|record| results.mean(0, CutMix, record, Output(0)).unwrap());
    assert_near(common.fold(0.0, f64::max), 1.7, 0.1);
}

#[test]
fn oh_yun_5() {
    let mut spreads = SPREADS;
    spreads[0][0] = 0.6;
    assert_outputs(&preset("oh-yun-5", "runs=8"), [[4.2, 0.17, 0.02], [8.4, 2.8, 0.11]], spreads);
}

#[test]
fn oh_yun_6() {
    let mut spreads = SPREADS;
    spreads[1][1] = 1.2;
    assert_outputs(&preset("oh-yun-6", "runs=8"), [[0.5, 0.0, 0.0], [7.6, 0.9, 0.06]], spreads);
}

#[test]
fn oh_yun_theorems() {
    assert_means(&preset("oh-yun-theorems", "runs=6"), TestError, [0.1, 0.033, 0.0], 0.015);
}

#[test]
fn sam_rare_features() {
    assert_means(&preset("sam-rare-features", "runs=12"), TestErrorOn(1), [0.42, 0.19], 0.05);
}

#[test]
fn augmentation_map_has_its_corner_its_l_and_its_full_square() {
    let results = preset("augmentation-map", "x=sigma_d:0.03:0.48:2&y=sigma_b:0.03:0.48:2&runs=20");
    let corners = [[0.03, 0.03], [0.03, 0.48], [0.48, 0.03], [0.48, 0.48]];
    let learned = |method| corners.map(|corner| cell(&results, method, Output(1), corner) > 0.3);
    assert_eq!([Erm, Cutout, CutMix].map(learned), [[true, false, false, false], [true, true, true, false], [true; 4]]);
    // Enough runs for three of their standard errors to fit in half the way to the nearest other value.
    let expected = [(Erm, (0.54, 0.16), 4), (Cutout, (1.92, 0.32), 16), (CutMix, (1.41, 0.14), 3)];
    assert_each_is_its_own(&expected.map(|(method, want, runs)| {
        let results = preset("augmentation-map", &format!("methods={}&runs={runs}", method.id()));
        Comparison::with_spread(last(&results, method, Output(1)), want, &results)
    }));
}

#[test]
fn chen_2() {
    let results = preset("chen-2", "");
    assert_means(&results, TestError, [0.313, 0.242], MAP_TOLERANCE);
    for method in [Erm, Sam] {
        let losses = (0..results.plan().cells()).map(|cell| results.mean(cell, method, 0, TrainLoss).unwrap());
        // SAM's loss has a heavy tail over seeds, so only the paper's own bound is a fair test from above.
        assert!((0.016 / 2.0..0.05).contains(&losses.fold(0.0, f64::max)));
    }
}

#[test]
fn chen_2_cell_by_cell() {
    let results = preset("chen-2", "x=mu:2:10:5&y=d:1000:20000:2&runs=60");
    let rows = [
        (1000.0, [[0.37, 0.36], [0.15, 0.13], [0.04, 0.03], [0.0, 0.0]]),
        (20000.0, [[0.48, 0.41], [0.43, 0.27], [0.35, 0.17], [0.17, 0.04]]),
    ];
    for (d, row) in rows {
        for (mu, [gd, sam]) in [2.0, 4.0, 6.0, 10.0].into_iter().zip(row) {
            assert_each_is_its_own(&[cell_error(&results, Erm, [mu, d], gd), cell_error(&results, Sam, [mu, d], sam)]);
        }
    }
}

#[test]
fn chen_2_with_the_papers_scale_breaks_its_bound_on_the_loss() {
    let results = preset("chen-2", "scale=filter-mean");
    assert_means(&results, TestError, [0.222, 0.191], MAP_TOLERANCE);
    assert_near(cell(&results, Erm, TrainLoss, [0.0, 1000.0]), 0.3, MAP_TOLERANCE);
}

#[test]
fn chen_3() {
    assert_means(&preset("chen-3", ""), TestError, [0.285, 0.179], MAP_TOLERANCE);
}

#[test]
fn chen_4() {
    let (results, wants) = (preset("chen-4", ""), [0.379, 0.313, 0.212, 0.201]);
    let cells = results.plan().cells() / wants.len();
    assert_each_is_its_own(&[0, 1, 2, 3].map(|panel| {
        let errors = (cells * panel..cells * (panel + 1)).map(|cell| results.mean(cell, Erm, 0, TestError).unwrap());
        Comparison { got: errors.sum::<f64>() / cells as f64, want: wants[panel], tolerance: MAP_TOLERANCE }
    }));
}

#[test]
fn chen_theorem_sam() {
    assert_means(&preset("chen-theorem-sam", ""), TestError, [0.303, 0.085], 0.02);
}

#[test]
fn sam_start() {
    let results = preset("sam-start", "y=mu:4:4:1&methods=sam&runs=40");
    let expected = [(0.0, 0.05), (5.0, 0.31), (10.0, 0.35), (50.0, 0.38), (100.0, 0.4)];
    assert_each_is_its_own(&expected.map(|(from, want)| cell_error(&results, Sam, [from, 4.0], want)));
}

#[test]
fn sam_noise() {
    let results = preset("sam-noise", "x=sigma_p:1:2:3&y=mu:5:5:1&runs=60");
    for (sigma, gd, sam) in [(1.0, 0.27, 0.05), (1.5, 0.41, 0.13), (2.0, 0.45, 0.21)] {
        let at = [sigma, 5.0];
        assert_each_is_its_own(&[cell_error(&results, Erm, at, gd), cell_error(&results, Sam, at, sam)]);
    }
}

#[test]
fn sam_flatness() {
    let results = preset("sam-flatness", "runs=20");
    for (metric, wants) in [(Sharpness, [(16.2, 0.9), (141.0, 21.0)]), (TestError, [(0.349, 0.04), (0.02, 0.014)])] {
        let compared =
            |index: usize| Comparison::with_spread(last(&results, [Erm, Sam][index], metric), wants[index], &results);
        assert_each_is_its_own(&[0, 1].map(compared));
    }
}

#[test]
fn wrong_labels() {
    let [strong, weak] = ["", "mu=4"].map(|change| preset("wrong-labels", change));
    assert_eq!([&strong, &weak].map(|results| last(results, Erm, TrainError)), [0.0; 2]);
    let expected = [(&strong, Erm, (0.156, 0.009)), (&weak, Erm, (0.35, 0.04)), (&weak, Sam, (0.2, 0.05))];
    assert_each_is_its_own(
        &expected
            .map(|(results, method, want)| Comparison::with_spread(last(results, method, TestError), want, results)),
    );
}

#[test]
fn mixup() {
    let results = preset("mixup", "runs=6");
    let outputs = [(1.77, 0.05), (1.3, 0.09), (0.74, 0.34)].into_iter().enumerate();
    assert_each_is_its_own(&Vec::from_iter(
        outputs.map(|(kind, want)| Comparison::with_spread(last(&results, Mixup, Output(kind)), want, &results)),
    ));
    for kind in [1, 2] {
        let reaches =
            |method| (0..).find(|&record| results.mean(0, method, record, Output(kind)).unwrap() > 0.3).unwrap();
        let [cutmix, mixup] = [CutMix, Mixup].map(|method| f64::from(results.steps()[reaches(method)]));
        assert!(mixup > 1.5 * cutmix, "{mixup} against {cutmix}");
    }
}

#[test]
fn momentum_and_decay() {
    for (change, wants) in [("decay=0.01", [(1.53, 0.04), (0.03, 0.03)]), ("momentum=0.9", [(6.0, 0.2), (0.6, 0.4)])] {
        let results = preset("oh-yun-1", &format!("runs=8&methods=erm&{change}"));
        assert_each_is_its_own(
            &[0, 1].map(|kind| Comparison::with_spread(last(&results, Erm, Output(kind)), wants[kind], &results)),
        );
    }
}
