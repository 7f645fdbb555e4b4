//! Runs the synthetic model at the edges of its settings: one point, zero noise, zero or huge steps, and divergence.
//! Each case must finish, and where its result is known, give it.

use featurelab::common::Metric::*;
use featurelab::experiment::Method::{self, *};
use featurelab::link::navigation;

use crate::{assert_near, last, link, run};

/// Every method, for a few steps.
const SMALL: &str =
    "#/curves?methods=erm,cutout,cutmix,sam,cutout-sam,cutmix-sam,mixup,mixup-sam&steps=30&test_points=200";

#[test]
fn odd_settings_end_with_finite_values() {
    let cases = [
        "n=1",
        "n=2&seed=1",
        "n=2&seed=2",
        "n=9&frequencies=1,0,0",
        "n=9&frequencies=1",
        "n=9&patches=2",
        "n=9&d=6",
        "n=9&d=7",
        "n=60&sigma_d=0&sigma_b=0&alpha=0",
        "n=60&sigma_0=0",
        "n=60&sigma_0=0&beta=0",
        "n=9&batch=1000",
        "n=9&batch=1",
        "n=9&eta=0",
        "n=9&blend=0&momentum=0.999",
        "n=60&blend=1&decay=1&momentum=0.5",
        "n=9&r=1e-300",
        "n=60&eta=300",
        "n=60&eta=1e30",
        "n=60&d=1e12&sigma_d=1e6",
        "n=3&patches=12&cut=11",
        "n=9&data=signal-noise&mu=0",
        "n=9&data=signal-noise&d=1",
        "n=9&data=signal-noise&mu=0&sigma_p=0&flip=0.5",
    ];
    for case in cases {
        let results = run(&format!("{SMALL}&{case}"));
        let has_background = results.plan().values().patches > 2;
        for metric in results.plan().cell(0).model.public_metrics() {
            let applies = metric != BackgroundOutput || has_background;
            for &method in Method::ALL {
                assert_eq!(results.mean(0, method, 30, metric).is_some(), applies, "{metric} of {method:?} for {case}");
            }
        }
    }
}

#[test]
fn a_zero_gradient_leaves_sam_where_it_is_and_a_tie_is_half_an_error() {
    let results = run(&format!("{SMALL}&n=9&sigma_0=0&beta=0"));
    assert_eq!([TestError, TrainError, Output(0)].map(|metric| last(&results, Sam, metric)), [0.5, 0.5, 0.0]);
    assert_near(last(&results, CutMixSam, TrainLoss), 2f64.ln(), 1e-6);
}

#[test]
fn equivalent_settings_give_the_same_numbers() {
    let loss = |extra: &str, method| last(&run(&format!("{SMALL}&n=9&{extra}")), method, TrainLoss);
    assert_eq!(loss("batch=1000", CutMix), loss("", CutMix));
    assert_eq!(loss("tau=0", Sam), loss("", Erm));
    assert_eq!(loss("sam_from=30", CutoutSam), loss("", Cutout));
    assert_eq!(loss("d=10000&eta=100/sqrt(d)", Erm), loss("d=10000&eta=10000/d", Erm));
}

/// With a ReLU, scaling the weights, the radius and the step together scales the whole run, once every loss derivative
/// is 0 or 1.
#[test]
fn a_huge_step_gives_right_values_while_they_are_finite() {
    let outputs = ["eta=1e10", "eta=1e30"].map(|eta| run(&format!("{SMALL}&n=60&r=0&{eta}")));
    for method in [Erm, Cutout] {
        let [small, large] = outputs.each_ref().map(|results| results.mean(0, method, 3, Output(0)).unwrap());
        assert_near(large / small / 1e20, 1.0, 1e-3);
    }
}

/// The unperturbed gradients here are far below the smallest `f32`, and the ascent must still find their direction.
#[test]
fn sam_keeps_ascending_at_huge_margins() {
    let results = run("#/curves?preset=chen-2&methods=sam&runs=1&n=1&eta=1&tau=1000&sam_from=1&steps=2&beta=0.5");
    let noise = |record| results.mean(0, Sam, record, NoiseOutput).unwrap();
    assert!(noise(1) > 200.0 && noise(2) > 1.5 * noise(1), "{} then {}", noise(1), noise(2));
}

#[test]
fn a_divergence_has_its_step_and_no_mean_drops_the_run() {
    let results = run("#/curves?methods=erm&n=20&steps=50&runs=3&eta=1e38");
    let divergence = results.divergence(0, Erm).unwrap();
    assert_eq!((divergence.step, divergence.runs), (1, 3));
    assert!(results.is_complete() && results.mean(0, Erm, 0, TestError).is_some());
    assert!((1..=50).all(|record| results.summary(0, Erm, record, TestError).unwrap().mean.is_nan()));

    let edge = run("#/heatmaps?methods=erm&x=eta:1e32:1e35:30:log&y=d:1000:1000:1");
    let partly =
        (0..30).find(|&cell| edge.divergence(cell, Erm).is_some_and(|divergence| divergence.runs < 10)).unwrap();
    assert_eq!(edge.mean(partly, Erm, 0, TestError), None);
}

#[test]
fn a_cells_curves_end_on_the_cells_values() {
    for text in [
        "#/heatmaps?x=tau:1:0.01:3:log&y=d:500:500:1&panels=batch:7,all&runs=3",
        "#/heatmaps?preset=augmentation-map&x=steps:0:450:2&y=sigma_b:0.1:0.3:3:log",
    ] {
        let map = link(text);
        let results = run(text);
        for cell in 0..map.plan.cells() {
            let curves = run(&navigation::cell_curves(&map, cell).unwrap().to_string());
            let last_record = curves.record_at(None);
            for metric in map.plan.cell(0).model.public_metrics() {
                for &method in map.plan.methods() {
                    assert_eq!(
                        curves.summary(0, method, last_record, metric),
                        results.summary(cell, method, 0, metric)
                    );
                }
            }
        }
    }
}
