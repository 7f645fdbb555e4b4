//! Verdicts on the theorems, and what the page says beside them.

use featurelab::content::{DataModelContent, PRESETS, REMEDIES, Remedy};
use featurelab::experiment::Results;
use featurelab::experiment::theory::{Check, Finding, Verdict};
use featurelab::link::failures_since_preset;

use crate::{link, run};

fn findings(text: &str) -> Vec<Finding> {
    let results = run(text);
    Finding::all(&results, results.record_at(link(text).viewing.at))
}

/// The first letter of each claim's verdict.
fn verdicts(text: &str) -> String {
    findings(text).iter().map(|finding| &finding.verdict.id()[..1]).collect()
}

/// For the first claim that is outside its assumptions: those that fail only with the link's changes, and those that
/// fail by more.
fn new_failures(text: &str) -> [Vec<&'static str>; 2] {
    let outside = findings(text).into_iter().find(|finding| finding.verdict == Verdict::Outside).unwrap();
    let failures = failures_since_preset(&link(text), &outside);
    [failures.broken, failures.worsened]
        .map(|checks| checks.iter().map(|check: &Check| check.assumption.name).collect())
}

const THEOREMS: &str = "#/curves?preset=oh-yun-theorems";

#[test]
fn claims_are_pending_until_training_ends() {
    assert_eq!(verdicts(THEOREMS), "aaaaaaaa");
    assert_eq!(verdicts(&format!("{THEOREMS}&steps=200&at=0")), "pppppppp");
    assert_eq!(verdicts(&format!("{THEOREMS}&steps=200&at=199")), "pppppppp");
    for text in ["#/curves?preset=chen-2", "#/heatmaps"] {
        let untrained = Results::new(link(text).plan);
        assert!(
            Finding::all(&untrained, untrained.record_at(None)).iter().all(|found| found.verdict == Verdict::Pending)
        );
    }
}

#[test]
fn new_failures_are_told_from_old_ones_that_have_grown() {
    let [broken, worsened] = new_failures("#/curves?preset=wrong-labels&methods=erm&d=1e5");
    assert_eq!(broken, ["a signal that is strong for the dimension"]);
    assert_eq!(worsened, ["small initial weights", "a small learning rate"]);

    let [broken, worsened] = new_failures("#/curves?methods=erm&sigma_d=0.05&momentum=0.01");
    assert_eq!(broken, ["no momentum", "weak feature noise"]);
    assert_eq!(worsened, ["dominant noise far faster than rare features"]);

    for untouched in ["#/curves", "#/heatmaps", "#/curves?data=signal-noise&steps=0"] {
        assert_eq!(new_failures(untouched), [[""; 0]; 2], "{untouched}");
    }
}

#[test]
fn a_change_that_breaks_an_assumption_is_listed() {
    let sam = "#/curves?preset=chen-theorem-sam&methods=sam";
    for (text, assumption) in [
        (format!("{THEOREMS}&methods=erm&beta=0"), "an activation that leaks"),
        (format!("{THEOREMS}&methods=erm&sigma_0=1"), "small initial weights"),
        (format!("{THEOREMS}&methods=erm&eta=0.00001"), "enough steps to memorise the dominant noise"),
        (format!("{THEOREMS}&methods=erm&steps=0"), "enough steps to memorise the dominant noise"),
        (format!("{THEOREMS}&methods=cutout&cut=2"), "fewer than half of the patches cut"),
        (format!("{sam}&tau=0"), "a radius of the right size"),
        (format!("{sam}&sam_from=20"), "SAM from the first step"),
    ] {
        let [broken, _] = new_failures(&text);
        assert!(broken.contains(&assumption), "{text}: {broken:?}");
    }
}

#[test]
fn a_claim_about_features_is_judged_on_each_ones_error() {
    let guesses = |text: &str| findings(text).into_iter().find(|finding| finding.claim.is_about_features()).unwrap();
    // The overall error is within 0.02 of the theorem's here.
    let finding = guesses("#/curves?methods=cutout&frequencies=0.97,0.02,0.01");
    assert_eq!((finding.verdict, finding.predicted.as_str()), (Verdict::Outside, "0, 0, 0.5"));
    let rare_error: f64 = finding.measured.split(", ").nth(1).unwrap().parse().unwrap();
    assert!(rare_error > 0.4);

    assert_eq!(guesses("#/curves?methods=cutout&frequencies=1,0&steps=200").predicted, "0");
}

#[test]
fn theorem_4_1_reads_the_radius() {
    assert_eq!(verdicts("#/curves?preset=chen-theorem-sam&methods=sam"), "aa");
    let radius = findings("#/curves?preset=chen-2&methods=sam")[1].failures().next().unwrap();
    assert_eq!([radius.sides(), radius.outcome()], ["0.03 against 0.224", "Fails by 3.7×"]);
}

/// Sixteen patches and many wrong labels make this project's constant for a strong signal too generous.
#[test]
fn a_claim_differs_only_while_every_assumption_holds() {
    let inside = "preset=chen-2&methods=erm&scale=filter-mean&patches=16&flip=0.24&d=1e5&mu=165&sigma_0=1e-7&eta=1e-8\
                  &steps=40000&runs=2";
    assert_eq!(verdicts(&format!("#/curves?{inside}")), "ado");
    assert_eq!(verdicts(&format!("#/curves?{inside}&beta=0.01")), "aoo");
    assert_eq!(verdicts(&format!("#/heatmaps?{inside}&x=beta:0:0.01:2&y=d:1e5:1e5:1")), "ado");
}

#[test]
fn every_remedy_brings_a_conclusion_that_its_preset_lacks() {
    for remedy in REMEDIES {
        let [before, after] = [remedy.preset_link(), remedy.link()].map(|text| findings(&text));
        for &(method, metric) in remedy.claims {
            // Two of Theorem 3.2's claims share a method and a metric, and only one of them may be missed.
            let is_missed = |finding: &&Finding| {
                finding.verdict == Verdict::Outside && finding.claim.method == method && finding.claim.metric == metric
            };
            assert_eq!(before.iter().filter(is_missed).count(), 1, "{remedy:?}");
            assert_eq!(after.iter().filter(is_missed).count(), 0, "{remedy:?}");
        }
    }
}

#[test]
fn no_preset_differs_and_every_example_shows_its_conclusion() {
    let synthetic = PRESETS.iter().filter(|preset| DataModelContent::of(preset.data).theorems.is_some());
    let texts = synthetic.flat_map(|preset| [preset.link(), format!("#/curves?preset={}", preset.id)]);
    for text in std::collections::BTreeSet::from_iter(texts) {
        for finding in findings(&text) {
            assert_ne!(finding.verdict, Verdict::Differs, "{text}");
            let there = findings(finding.claim.example).into_iter().find(|other| other.claim == finding.claim);
            assert_eq!(there.unwrap().verdict, Verdict::Agrees, "{}", finding.claim.example);
        }
    }
}

#[test]
fn a_remedy_outlasts_a_move_of_a_slider() {
    let text = "#/curves?methods=cutmix&sigma_d=0.26";
    let missed = findings(text).pop().unwrap();
    let remedy = Remedy::find(link(text).preset, link(text).plan.view(), missed.claim).unwrap();
    assert_eq!((missed.verdict, remedy.words), (Verdict::Outside, "d = 10⁶, at the same learning speeds"));
}

#[test]
fn oh_and_yuns_claims_list_their_eight_patches() {
    for finding in findings("#/curves?steps=0") {
        let patches = finding.checks.iter().find(|check| check.assumption.formula() == "8 ≤ P").unwrap();
        assert_eq!([patches.sides(), patches.outcome()], ["8 against 3", "Fails by 2.7×"]);
    }
}

/// A network of zeros that takes no step ties on every point. So its errors are ½, and its loss is log 2.
const UNTRAINED: &str = "sigma_0=0&steps=0&runs=1&test_points=10";

#[test]
fn each_claim_is_about_the_method_and_metric_of_its_theorem() {
    let listed = |query: &str| -> Vec<String> {
        let findings = findings(&format!("#/curves?{query}&{UNTRAINED}"));
        let line = |found: &Finding| {
            format!("{}, {}: {} {}", found.claim.source, found.claim.method.id(), found.claim.metric, found.predicted)
        };
        findings.iter().map(line).collect()
    };
    let oh_yun = [
        "Theorem 3.1, erm: train_error 0",
        "Theorem 3.1, erm: test_error 0, 0.5, 0.5",
        "Theorem 3.2, cutout: augmented_error 0",
        "Theorem 3.2, cutout: train_error 0",
        "Theorem 3.2, cutout: test_error 0, 0, 0.5",
        "Theorem 3.3, cutmix: gradient_norm ≤ 0.001",
        "Theorem 3.3, cutmix: train_error 0",
        "Theorem 3.3, cutmix: test_error ≤ 0.02",
    ];
    assert_eq!(listed("n=20"), oh_yun);
    let chen = [
        "Theorem 3.2, erm: train_loss ≤ 0.05",
        "Theorem 3.2, erm: test_error ≤ 0.25",
        "Theorem 3.2, erm: test_error ≥ 0.3",
        "Theorem 4.1, sam: train_loss ≤ 0.05",
        "Theorem 4.1, sam: test_error ≤ 0.25",
    ];
    assert_eq!(listed("preset=chen-2&flip=0.2"), chen);
}

#[test]
fn each_claim_states_the_rule_that_it_is_judged_by() {
    let rules = |query: &str| -> Vec<String> {
        findings(&format!("#/curves?{query}&{UNTRAINED}")).iter().map(|finding| finding.claim.rule()).collect()
    };
    let chen = [
        "the training loss is at most 0.05.",
        "the test error is at most the Bayes risk plus 0.05.",
        "the test error is at least the Bayes risk plus 0.1.",
    ];
    assert_eq!(rules("preset=chen-2&methods=erm"), chen);
    let cutmix =
        ["the gradient's norm is at most 0.001.", "the share misclassified is 0.", "the test error is at most 0.02."];
    assert_eq!(rules("n=20&methods=cutmix"), cutmix);
}

#[test]
fn a_heatmap_agrees_if_nine_in_ten_of_the_cells_that_meet_the_premise_do() {
    // An error of ½ is harmful where p ≤ 0.4. Only the row without a signal meets the premise of a weak one.
    let harmful = |flips: &str| {
        let text = format!("#/heatmaps?preset=chen-2&methods=erm&{UNTRAINED}&x=flip:{flips}&y=mu:0,100");
        findings(&text).remove(2)
    };
    let nine = harmful("0:0.42:10");
    assert_eq!((nine.verdict, nine.measured.as_str()), (Verdict::Agrees, "9 of 10 cells"));
    assert_eq!(nine.predicted, "by cell");
    let eight = harmful("0:0.48:10");
    assert_eq!((eight.verdict, eight.measured.as_str()), (Verdict::Outside, "8 of 10 cells"));
    assert_eq!(eight.cell, 9, "the cell that misses by most stands for the verdict");
    assert_eq!(eight.failed_premise(), None);
}

#[test]
fn where_no_cell_meets_the_premise_the_nearest_miss_stands_for_them() {
    let text = format!("#/heatmaps?preset=chen-2&methods=erm&{UNTRAINED}&x=flip:0.1,0.42,0.45,0.48&y=mu:100");
    let harmful = findings(&text).remove(2);
    assert_eq!((harmful.verdict, harmful.cell), (Verdict::Outside, 1));
    assert_eq!(harmful.failed_premise().unwrap().assumption.name, "a signal that is weak for the dimension");
}

#[test]
fn a_claim_quotes_its_measurement_or_says_that_the_run_diverged() {
    let untrained = findings(&format!("#/curves?preset=chen-2&methods=erm&{UNTRAINED}"));
    assert_eq!([&untrained[0].measured, &untrained[1].measured], ["0.693", "0.5"]);
    assert_eq!(findings(&format!("#/curves?n=20&methods=erm&{UNTRAINED}"))[1].measured, "0.5, 0.5, 0.5");

    let diverged = findings("#/curves?methods=erm&n=20&steps=1&eta=1e38").remove(0);
    assert_eq!((diverged.verdict, diverged.measured.as_str()), (Verdict::Outside, "diverged"));
}

#[test]
fn each_of_chen_et_als_claims_has_its_own_sentence_and_premise() {
    let listed = |mu: f64| -> Vec<String> {
        let text = format!("#/curves?preset=chen-2&mu={mu}&{UNTRAINED}");
        let plan = link(&text).plan;
        let line = |found: &Finding| {
            let premise = found.failed_premise().map_or("", |check| check.assumption.name);
            format!("{} [{premise}]", found.sentence(&plan))
        };
        findings(&text).iter().map(line).collect()
    };
    let without_a_signal = [
        "GD drives the training loss down. []",
        "With a strong signal, GD's overfitting is benign. [a signal that is strong for the dimension]",
        "With a weak signal, GD's overfitting is harmful. []",
        "SAM, followed by plain descent, drives the training loss down. []",
        "SAM, followed by plain descent, overfits benignly at almost any dimension. \
         [a signal well above one coordinate's noise]",
    ];
    assert_eq!(listed(0.0), without_a_signal);
    assert!(listed(100.0)[2].ends_with("[a signal that is weak for the dimension]"));
}
