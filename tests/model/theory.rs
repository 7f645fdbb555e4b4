//! Predictions, and claims that agree and fail.

use featurelab::engine::Metric;
use featurelab::experiment::Method;
use featurelab::experiment::theory::{Claim, Verdict, cutmix_optimum, predicted_error, speeds};

use crate::{assert_near, last, link, run};

/// One letter for each claim about the run: agrees, fails, or is silent.
fn verdicts(text: &str, at: Option<u32>) -> String {
    let results = run(text);
    let letter = |verdict| match verdict {
        Verdict::Agrees => 'A',
        Verdict::Fails => 'F',
        Verdict::Silent => '-',
        Verdict::Pending => '?',
    };
    Claim::test_all(&results, results.record_at(at)).into_iter().map(|(_, finding)| letter(finding.verdict)).collect()
}

#[test]
fn oh_and_yuns_claims_agree_in_high_dimension_and_fail_before_training() {
    let theorems = "#/curves?preset=oh-yun-theorems&runs=4";
    assert_eq!(verdicts(theorems, None), "AAAAAAAA");
    assert_eq!(verdicts(&format!("{theorems}&steps=0"), Some(0)), "FFFFFFFF");
}

#[test]
fn weak_noise_breaks_the_claims_that_features_are_missed() {
    let verdicts = verdicts("#/curves?methods=erm,cutout&sigma_d=0.03&sigma_b=0.02", None);
    assert_eq!([&verdicts[..2], &verdicts[3..]], ["AF", "AF"]);
}

#[test]
fn each_of_chen_et_als_claims_agrees_somewhere_and_fails_elsewhere() {
    let chen = |query: &str| verdicts(&format!("#/curves?preset=chen-2&{query}"), None);
    assert_eq!(chen("d=1000&mu=10"), "AA-AA");
    assert_eq!(chen("mu=1"), "A-AA-");
    assert_eq!(chen("d=1000&mu=10&steps=0"), "FF-FF");
    assert_eq!(chen("mu=5"), "A--AF");
    assert_eq!(chen("mu=5&tau=20/sqrt(d)&sam_until=100&steps=200"), "A--AA");
    assert_eq!(chen("mu=0.4&sigma_p=1&d=1&n=2&methods=erm&flip=0.45"), "F-F");
}

#[test]
fn heatmaps_test_claims_cell_by_cell() {
    assert_eq!(verdicts("#/heatmaps?preset=chen-theorem-sgd&x=mu:1:200:8:log&y=d:1e4:1e8:3:log", None), "AAA");
    assert!(verdicts("#/heatmaps?preset=chen-theorem-sam&x=mu:0:10:6&y=d:5000:20000:3", None).ends_with("AA"));
    assert_eq!(verdicts("#/heatmaps?x=mu:4:5:2&y=d:15000:20000:2", None), "A-AAF");
}

#[test]
fn predicted_errors_follow_the_frequencies() {
    let predicted = |frequencies: &str| {
        let data = link(&format!("#/curves?frequencies={frequencies}")).settings().data();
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
    assert_near(cutmix_optimum(3, 0.5).unwrap()[0], 1.39, 0.01);
    assert_eq!([cutmix_optimum(2, 0.5), cutmix_optimum(3, 1.0)], [None; 2]);
    let results = run("#/curves?methods=cutmix&patches=5&n=11&frequencies=1&steps=20000&eta=0.1");
    let settings = results.plan().settings();
    let share = featurelab::engine::Layout::sample(&settings.data(), settings.seed(0)).positive_share();
    assert_near(last(&results, Method::CutMix, Metric::Output(0)), cutmix_optimum(5, share).unwrap()[0], 0.01);
}

#[test]
fn speeds_name_the_assumption_that_failed() {
    let broken = |query: &str| {
        let speeds = speeds(&link(&format!("#/curves?{query}")).settings().data()).into_iter();
        Vec::from_iter(
            speeds
                .flat_map(|speed| speed.overtakes.into_iter().map(move |slower| format!("{} ≥ {slower}", speed.name))),
        )
    };
    assert_eq!(broken("preset=oh-yun-theorems"), [""; 0]);
    assert_eq!(broken("sigma_d=0.14&sigma_b=0.1"), ["Rare ≥ Dominant noise"]);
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
    let [[gamma_plus, rho_plus], [gamma_minus, rho_minus]] = results.interiors(Method::Erm)[100].coefficients[..]
    else {
        panic!()
    };
    assert_near((gamma_plus + gamma_minus).into(), last(&results, Method::Erm, Metric::SignalOutput), 0.01);
    assert_near(f64::from(rho_plus.max(rho_minus)), last(&results, Method::Erm, Metric::NoiseOutput), 0.01);
}
