//! The race, the rise and fall, and the quantities of Chen et al.'s lemmas. The expected numbers are a NumPy prototype's.

use featurelab::common::Metric::*;
use featurelab::experiment::Method::{self, *};
use featurelab::experiment::{Results, Snapshot};
use featurelab::synthetic::{PointKind, PointLayout, SyntheticSnapshot};

use crate::prototype::{TOLERATED_ERRORS, seed, standard_error};
use crate::{assert_near, last, model, run};

const SEEDS: u32 = 8;

fn snapshots(results: &Results, method: Method) -> Vec<&SyntheticSnapshot> {
    let mut snapshots = Vec::new();
    for snapshot in results.snapshots(method) {
        let Snapshot::Synthetic(snapshot) = snapshot else { panic!("these runs are synthetic") };
        snapshots.push(snapshot);
    }
    snapshots
}

#[test]
fn cutout_keeps_a_slope_for_longer_than_erm() {
    // For common, rare and extremely rare points: the slope at step 100, and the first step at which it is below 0.1.
    // Each is a mean with its spread between eight seeds. Cutout's crossing on common points is from forty, with
    // explicit vectors, since eight gave its spread only as a whole step.
    let prototype = [
        (Erm, [(0.017, 0.001), (0.031, 0.004), (0.034, 0.007)], [(27.0, 1.0), (42.0, 5.0), (48.0, 8.0)]),
        (Cutout, [(0.053, 0.001), (0.139, 0.015), (0.150, 0.009)], [(56.35, 1.8), (148.0, 21.0), (164.0, 10.0)]),
    ];
    // A run of 200 steps records every one.
    let link = |index: u32| format!("#/curves?methods=erm,cutout&steps=200&test_points=1&seed={}{index}", seed());
    let runs: Vec<Results> = (0..SEEDS).map(|index| run(&link(index))).collect();
    for (method, slopes_at_100, crossings) in prototype {
        for kind in 0..3 {
            let mut slope_at_100 = 0.0;
            let mut crossing = 0.0;
            for results in &runs {
                let slope = |snapshot: &SyntheticSnapshot| snapshot.race.standings[kind].slope.unwrap();
                let slopes: Vec<f32> = snapshots(results, method).into_iter().map(slope).collect();
                slope_at_100 += f64::from(slopes[100]) / f64::from(SEEDS);
                crossing += slopes.iter().take_while(|&&slope| slope >= 0.1).count() as f64 / f64::from(SEEDS);
            }
            for (got, (mean, spread)) in [(slope_at_100, slopes_at_100[kind]), (crossing, crossings[kind])] {
                assert_near(got, mean, TOLERATED_ERRORS * standard_error(spread, SEEDS, SEEDS));
            }
        }
    }
}

#[test]
fn the_race_is_the_mean_of_each_points_own_slope_and_outputs() {
    for (text, kinds) in [("#/curves?n=70&patches=4", 3), ("#/curves?preset=wrong-labels&patches=3&runs=1", 2)] {
        let results = run(&format!("{text}&methods=cutout,cutmix&steps=30"));
        let settings = results.plan().cell(0);
        let data = &model(&settings).setup.data;
        let layout = PointLayout::sample(data, settings.seed(0));
        let snapshot = *snapshots(&results, Cutout).last().unwrap();
        let signed = |point: usize, patch: usize| f64::from(layout.labels[point] * snapshot.outputs[patch]);
        let slope = |point: usize| {
            let margin: f64 = layout.point(point).iter().map(|&patch| signed(point, patch)).sum();
            let with_one_cut = layout.point(point).iter().map(|&cut| 1.0 / (1.0 + (margin - signed(point, cut)).exp()));
            with_one_cut.sum::<f64>() / data.patches as f64
        };

        assert_eq!(snapshot.race.standings.len(), kinds);
        for ((_, points), standing) in PointKind::all(data, &layout).iter().zip(&snapshot.race.standings) {
            let mean =
                |of: &dyn Fn(usize) -> f64| points.iter().map(|&point| of(point)).sum::<f64>() / points.len() as f64;
            assert_near(standing.slope.unwrap().into(), mean(&slope), 1e-5);
            assert_near(standing.feature.into(), mean(&|point| signed(point, layout.feature_of(point))), 1e-5);
            assert_near(standing.dominant_noise.into(), mean(&|point| signed(point, data.noise_patch(point, 0))), 1e-5);
        }
        let slopes = (0..data.n).map(slope);
        let ratio = slopes.clone().fold(0.0, f64::max) / slopes.fold(1.0, f64::min);
        assert_near(f64::from(snapshot.race.slope_ratio.unwrap()) / ratio, 1.0, 1e-4);
        assert_eq!(snapshots(&results, CutMix)[30].race.standings[0].slope, None);
    }
}

/// CutMix's highest output on the common feature, and its last.
fn peak_and_end(link: &str) -> (f64, f64) {
    let results = run(link);
    let outputs = (0..results.steps().len()).map(|record| results.mean(0, CutMix, record, Output(0)).unwrap());
    (outputs.fold(0.0, f64::max), last(&results, CutMix, Output(0)))
}

#[test]
fn the_common_feature_overshoots_only_while_noise_lags_and_falls_only_if_that_catches_up() {
    for (noise, prototype_peak, prototype_end) in [
        ("sigma_d=0&sigma_b=0&alpha=0", 2.60, 2.60),
        ("sigma_d=0.25&sigma_b=0", 1.91, 1.85),
        ("sigma_d=0.1&sigma_b=0.06", 2.37, 1.52),
        ("sigma_d=0.25&sigma_b=0.15", 1.75, 1.40),
        ("sigma_d=0.5&sigma_b=0.5", 1.40, 1.40),
    ] {
        let (peak, end) = peak_and_end(&format!("#/curves?methods=cutmix&runs=3&test_points=1&{noise}"));
        // The target z* moves by about this much with the balance of a run's labels.
        assert_near(peak, prototype_peak, 0.1);
        assert_near(end, prototype_end, 0.1);
    }
    let (peak, end) = peak_and_end("#/tour/rise-and-fall");
    assert!(peak > 1.2 * end);
    let (peak, end) = peak_and_end("#/tour/rise-and-fall?d=1e4");
    assert!(peak < 1.001 * end);
}

#[test]
fn the_largest_noise_coefficient_and_the_activated_share_follow_their_definitions() {
    // With one point and one filter for each label, only the filter of that point's label has a coefficient.
    let single = run("#/curves?preset=chen-2&n=1&m=1&beta=0.5&patches=3&runs=1&steps=400&methods=erm");
    let coefficients = &snapshots(&single, Erm).last().unwrap().coefficients;
    let own = coefficients.iter().map(|filter| filter.noise).fold(0.0, f32::max);
    assert!(own > 0.0);
    assert_near(last(&single, Erm, LargestNoiseCoefficient), own.into(), 1e-5);
    assert_eq!(last(&single, Erm, Activated), 1.0);

    // Half of the random initial pre-activations are positive. There are 2,000 over the ten runs.
    let results = run("#/curves?preset=chen-2&tau=0.2");
    assert_near(results.mean(0, Erm, 0, Activated).unwrap(), 0.5, 0.04);
    assert!(last(&results, Erm, LargestNoiseCoefficient) > last(&results, Erm, NoiseCoefficient));
}
