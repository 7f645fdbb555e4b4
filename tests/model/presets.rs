//! Every preset against an independent NumPy prototype's means over 4 to 400 seeds.
//!
//! The seed is 0, or `TEST_SEED`.

use featurelab::engine::Metric::{self, *};
use featurelab::experiment::Method::{self, *};
use featurelab::experiment::{PRESETS, Results, Summary};

use crate::{assert_near, last, run};

fn preset(id: &str, extra: &str) -> Results {
    let preset = PRESETS.iter().find(|preset| preset.id == id).unwrap();
    run(&format!("{}&seed={}&{extra}", preset.link(), std::env::var("TEST_SEED").unwrap_or("0".into())))
}

fn cell(results: &Results, method: Method, metric: Metric, [x, y]: [f64; 2]) -> Summary {
    let sweep = results.plan().sweep().unwrap();
    let [column, row] =
        [(&sweep.x, x), (&sweep.y, y)].map(|(axis, value)| axis.values.iter().position(|v| *v == value).unwrap());
    results.summary(sweep.cell([column, row, 0]), method, 0, metric).unwrap()
}

/// Both means are of several seeds, so they may differ by about the spread between seeds, and by `want`'s rounding.
#[track_caller]
fn assert_within_spread(got: Summary, want: f64) {
    assert_near(got.mean, want, 1.5 * got.sd + 0.01 * (1.0 + want));
}

#[track_caller]
fn assert_outputs(results: &Results, method: Method, expected: [f64; 3]) {
    for (kind, want) in expected.into_iter().enumerate() {
        let got = results.summary(0, method, results.record_at(None), Output(kind)).unwrap();
        // A few runs can miss the odd seed in which the rarest feature lags or leads.
        let least_spread = if kind == 2 && method != Erm { 0.2 } else { 0.0 };
        assert_within_spread(Summary { sd: got.sd.max(least_spread), ..got }, want);
    }
}

const CUTMIX_OUTPUTS: [f64; 3] = [1.39, 1.39, 1.2];

#[test]
fn oh_yun_1() {
    let results = preset("oh-yun-1", "runs=8");
    assert_outputs(&results, Erm, [4.3, 0.14, 0.02]);
    assert_outputs(&results, Cutout, [5.9, 2.3, 0.23]);
    assert_outputs(&results, CutMix, CUTMIX_OUTPUTS);
    let errors =
        [(Erm, [0.0, 0.41, 0.49], 0.088), (Cutout, [0.0, 0.12, 0.45], 0.043), (CutMix, [0.07, 0.07, 0.10], 0.069)];
    for (method, by_rarity, overall) in errors {
        (0..3).for_each(|kind| assert_near(last(&results, method, TestErrorOn(kind)), by_rarity[kind], 0.06));
        assert_near(last(&results, method, TestError), overall, 0.012);
    }
    let common = (0..results.steps().len()).map(|record| results.mean(0, CutMix, record, Output(0)).unwrap());
    assert_near(common.fold(0.0, f64::max), 1.7, 0.1);
}

#[test]
fn oh_yun_5() {
    let results = preset("oh-yun-5", "runs=8");
    assert_outputs(&results, Erm, [3.9, 0.17, 0.02]);
    assert_outputs(&results, Cutout, [8.4, 2.8, 0.11]);
    assert_outputs(&results, CutMix, CUTMIX_OUTPUTS);
}

#[test]
fn oh_yun_6() {
    let results = preset("oh-yun-6", "runs=8");
    assert_outputs(&results, Erm, [0.5, 0.0, 0.0]);
    assert_outputs(&results, Cutout, [7.6, 0.9, 0.06]);
    assert_outputs(&results, CutMix, CUTMIX_OUTPUTS);
}

#[test]
fn oh_yun_theorems() {
    let results = preset("oh-yun-theorems", "runs=6");
    for (method, want) in [(Erm, 0.1), (Cutout, 0.03), (CutMix, 0.0)] {
        assert_near(last(&results, method, TestError), want, 0.015);
    }
}

#[test]
fn sam_rare_features() {
    let results = preset("sam-rare-features", "runs=6");
    assert_near(last(&results, Erm, TestErrorOn(1)), 0.42, 0.05);
    assert_near(last(&results, Sam, TestErrorOn(1)), 0.19, 0.08);
}

#[test]
fn augmentation_map_has_its_corner_its_l_and_its_full_square() {
    let results = preset("augmentation-map", "x=sigma_d:0.03:0.48:2&y=sigma_b:0.03:0.48:2&runs=20");
    let corners = [[0.03, 0.03], [0.03, 0.48], [0.48, 0.03], [0.48, 0.48]];
    let learned = |method| corners.map(|corner| cell(&results, method, Output(1), corner).mean > 0.3);
    assert_eq!([Erm, Cutout, CutMix].map(learned), [[true, false, false, false], [true, true, true, false], [true; 4]]);
    let results = preset("augmentation-map", "");
    for (method, mean, spread) in [(Erm, 0.54, 0.16), (Cutout, 1.92, 0.32), (CutMix, 1.41, 0.14)] {
        assert_near(last(&results, method, Output(1)), mean, 3.0 * spread);
    }
}

#[test]
fn chen_2() {
    let results = preset("chen-2", "");
    let expected = [
        (Erm, 0.313, [[0.37, 0.15, 0.04, 0.0], [0.48, 0.43, 0.35, 0.17]]),
        (Sam, 0.242, [[0.36, 0.13, 0.03, 0.0], [0.41, 0.27, 0.17, 0.04]]),
    ];
    for (method, mean, rows) in expected {
        assert_near(last(&results, method, TestError), mean, 0.025);
        for (d, row) in [1000.0, 20000.0].into_iter().zip(rows) {
            for (mu, want) in [2.0, 4.0, 6.0, 10.0].into_iter().zip(row) {
                assert_within_spread(cell(&results, method, TestError, [mu, d]), want);
            }
        }
        let losses = (0..results.plan().cells()).map(|cell| results.mean(cell, method, 0, TrainLoss).unwrap());
        // SAM's loss has a heavy tail over seeds, so only the paper's own bound is a fair test.
        assert!(losses.fold(0.0, f64::max) < 0.05);
    }
}

#[test]
fn chen_2_with_the_papers_scale_breaks_its_bound_on_the_loss() {
    let results = preset("chen-2", "scale=filter-mean");
    assert_near(last(&results, Erm, TestError), 0.222, 0.025);
    assert_near(last(&results, Sam, TestError), 0.191, 0.025);
    assert_within_spread(cell(&results, Erm, TrainLoss, [0.0, 1000.0]), 0.3);
}

#[test]
fn chen_3() {
    let results = preset("chen-3", "");
    assert_near(last(&results, Erm, TestError), 0.285, 0.025);
    assert_near(last(&results, Sam, TestError), 0.179, 0.025);
}

#[test]
fn chen_4() {
    let results = preset("chen-4", "");
    for (panel, want) in [0.379, 0.313, 0.212, 0.201].into_iter().enumerate() {
        let errors = (420 * panel..420 * (panel + 1)).map(|cell| results.mean(cell, Erm, 0, TestError).unwrap());
        assert_near(errors.sum::<f64>() / 420.0, want, 0.025);
    }
}

#[test]
fn chen_theorem_sam() {
    let results = preset("chen-theorem-sam", "");
    assert_near(last(&results, Erm, TestError), 0.303, 0.025);
    assert_near(last(&results, Sam, TestError), 0.085, 0.02);
}

#[test]
fn sam_start() {
    let results = preset("sam-start", "");
    for (from, want) in [(0.0, 0.05), (5.0, 0.31), (10.0, 0.35), (50.0, 0.38), (100.0, 0.4)] {
        assert_within_spread(cell(&results, Sam, TestError, [from, 4.0]), want);
    }
}

#[test]
fn sam_noise() {
    let results = preset("sam-noise", "");
    for (sigma, gd, sam) in [(1.0, 0.27, 0.05), (1.5, 0.41, 0.13), (2.0, 0.45, 0.21)] {
        assert_within_spread(cell(&results, Erm, TestError, [sigma, 5.0]), gd);
        assert_within_spread(cell(&results, Sam, TestError, [sigma, 5.0]), sam);
    }
}
