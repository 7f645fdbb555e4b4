//! The papers' closed forms, and the probes behind their lemmas.

use featurelab::common::Metric;
use featurelab::experiment::theory::{CutMixOptimum, Rarity, cutmix_optimum, predicted_error, speeds};
use featurelab::experiment::{Method, Snapshot};

use crate::{assert_near, last, model, run, setup};

#[test]
fn predicted_errors_follow_the_frequencies() {
    let predicted = |frequencies: &str| {
        let data = setup(&format!("#/curves?frequencies={frequencies}")).data;
        [Method::Erm, Method::Cutout, Method::CutMix]
            .map(|method| (predicted_error(&data, method).unwrap() * 1e3).round() / 1e3)
    };
    assert_eq!(predicted("80,15,5"), [0.1, 0.025, 0.0]);
    assert_eq!(predicted("5,80,15"), [0.1, 0.025, 0.0]);
    assert_eq!(predicted("3,1"), [0.125, 0.0, 0.0]);
    assert_eq!(predicted("1,1"), [0.0; 3]);
}

#[test]
fn cutmix_trains_to_its_predicted_optimum() {
    assert_near(cutmix_optimum(3, 0.5).unwrap().positive, 1.39, 0.01);
    assert_eq!([cutmix_optimum(2, 0.5), cutmix_optimum(3, 1.0)], [None; 2]);
    let results = run("#/curves?methods=cutmix&patches=5&n=11&frequencies=1&steps=20000&eta=0.1");
    let settings = results.plan().cell(0);
    let share =
        featurelab::synthetic::PointLayout::sample(&model(&settings).setup.data, settings.seed(0)).positive_fraction();
    assert_near(last(&results, Method::CutMix, Metric::Output(0)), cutmix_optimum(5, share).unwrap().positive, 0.01);
}

#[test]
fn speeds_name_what_breaks_their_order_and_a_near_tie_does() {
    let broken = |query: &str| {
        let mut faults = Vec::new();
        for speed in speeds(&setup(&format!("#/curves?{query}")).data) {
            faults.extend(speed.overtakes.iter().map(|other| format!("{} ≥ {other}", speed.name)));
            faults.extend(speed.nears.iter().map(|other| format!("{} ≈ {other}", speed.name)));
        }
        faults
    };
    assert_eq!(broken("frequencies=90,9,1&sigma_d=0.15&sigma_b=0.05"), [""; 0]);
    assert_eq!(broken("frequencies=90,9,1&sigma_d=0.1&sigma_b=0.05"), ["Rare ≈ Dominant noise"]);
    assert_eq!(broken("preset=oh-yun-1"), ["Dominant noise ≥ Common", "Background ≥ Rare"]);
}

/// In one small step from zero under a linear activation, each output grows in proportion to its patch's speed.
#[test]
fn a_features_speed_is_the_number_of_points_that_have_it() {
    let values = |text: &str| -> Vec<f64> { speeds(&setup(text).data).iter().map(|speed| speed.value).collect() };
    for (got, want) in values("#/curves").into_iter().zip([120.0, 125.0, 22.5, 45.0, 7.5]) {
        assert_near(got, want, 1e-9);
    }
    let one_step = "methods=erm&beta=1&sigma_0=0&steps=1&eta=1e-6&runs=40&test_points=1";
    for (preset, faster, slower) in [
        ("oh-yun-1&alpha=0", Metric::Output(0), Metric::DominantOutput),
        ("chen-2&d=1e6&mu=5", Metric::NoiseOutput, Metric::SignalOutput),
    ] {
        let text = format!("#/curves?preset={preset}&{one_step}");
        let [first, second] = [faster, slower].map(|metric| last(&run(&text), Method::Erm, metric));
        // Under a linear activation the points with −μ teach μ too, which a ReLU's do not.
        let both_signs = if slower == Metric::SignalOutput { 2.0 } else { 1.0 };
        assert_near(both_signs * first / second / (values(&text)[0] / values(&text)[1]), 1.0, 0.05);
    }
}

#[test]
fn a_feature_is_matched_to_the_one_of_its_rarity() {
    let matched = |others: &[f64]| [0, 1, 2].map(|kind| Rarity::counterpart(&[0.05, 0.15, 0.8], kind, others));
    assert_eq!(matched(&[0.8, 0.15, 0.05]), [Some(2), Some(1), Some(0)]);
    assert_eq!(matched(&[0.7, 0.3]), [None, Some(1), Some(0)]);
}

#[test]
fn sams_ascent_switches_noise_off_only_at_a_large_radius() {
    let share = |tau: &str| {
        run(&format!("#/curves?preset=chen-2&tau={tau}")).mean(0, Method::Sam, 0, Metric::SwitchedOff).unwrap()
    };
    assert!(share("20/sqrt(d)") > 0.8 && share("0.0003") < 0.02);
}

/// Lemma 3.3's coefficients are scaled so that they approximate each filter's own pre-activations.
#[test]
fn coefficients_account_for_the_outputs() {
    let results = run(
        "#/curves?preset=chen-2&methods=erm&runs=1&m=1&beta=1&scale=sum&patches=3&d=1e8&sigma_0=0&eta=1/d&mu=1000&n=2",
    );
    let Snapshot::Synthetic(interior) = &results.snapshots(Method::Erm)[100] else { panic!("it is synthetic") };
    let [positive, negative] = interior.coefficients[..] else { panic!() };
    assert_near((positive.signal + negative.signal).into(), last(&results, Method::Erm, Metric::SignalOutput), 0.01);
    assert_near(f64::from(positive.noise.max(negative.noise)), last(&results, Method::Erm, Metric::NoiseOutput), 0.01);
}

#[test]
fn features_are_named_by_rank_and_numbered_where_they_share_a_class() {
    let names = |frequencies: &[f64]| -> Vec<String> {
        (0..frequencies.len()).map(|feature| Rarity::name(frequencies, feature)).collect()
    };
    assert_eq!(names(&[0.05, 0.6, 0.25, 0.1]), ["Extremely rare", "Common", "Rare #3", "Rare #4"]);
    assert_eq!(names(&[0.4, 0.4, 0.2]), ["Common #1", "Common #2", "Rare"]);
    assert_eq!(names(&[0.8, 0.1, 0.1]), ["Common", "Rare #2", "Rare #3"]);
}

#[test]
fn speeds_are_those_of_the_patches_that_a_point_has() {
    let listed = |query: &str| -> Vec<(f64, bool)> {
        let speeds = speeds(&setup(&format!("#/curves?{query}")).data);
        speeds.iter().map(|speed| (speed.value, speed.is_noise)).collect()
    };
    // The noise fills three patches, which gives 3²·σ_p²·d. The signal has n·‖μ‖²/2.
    assert_eq!(listed("preset=chen-2&patches=4&sigma_p=0.5&d=400&n=20&mu=3"), [(900.0, true), (90.0, false)]);
    // Two patches leave no room for a background.
    assert_eq!(listed("patches=2&frequencies=1&sigma_d=0.5&d=400&n=30"), [(15.0, false), (100.0, true)]);
}

/// The loss is written out from CutMix's definition, over the two points' labels and the size of the pasted set.
#[test]
fn cutmixs_optimum_minimises_its_loss_with_unbalanced_labels() {
    let logistic = |margin: f64| (-margin).exp().ln_1p();
    for (patches, share) in [(3, 0.2), (4, 0.9), (8, 0.35)] {
        let loss = |positive: f64, negative: f64| {
            let classes = [(1.0, positive, share), (-1.0, -negative, 1.0 - share)];
            let mut sum = 0.0;
            for (first_label, first_output, first_share) in classes {
                for (second_label, second_output, second_share) in classes {
                    for size in 0..=patches {
                        let lambda = size as f64 / patches as f64;
                        let output = patches as f64 * (lambda * first_output + (1.0 - lambda) * second_output);
                        let mixed =
                            lambda * logistic(first_label * output) + (1.0 - lambda) * logistic(second_label * output);
                        sum += first_share * second_share * mixed;
                    }
                }
            }
            sum
        };
        let CutMixOptimum { positive, negative } = cutmix_optimum(patches, share).unwrap();
        for nudge in [-1e-4, 1e-4] {
            assert!(loss(positive + nudge, negative) > loss(positive, negative), "{patches} patches");
            assert!(loss(positive, negative + nudge) > loss(positive, negative), "{patches} patches");
        }
    }
    assert_eq!(cutmix_optimum(3, 0.0), None);
}
