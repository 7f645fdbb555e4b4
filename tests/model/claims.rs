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
