//! Verdicts on the theorems, and the causes that the page names.

use featurelab::content::{Cause, PRESETS};
use featurelab::experiment::Results;
use featurelab::experiment::theory::{Finding, Verdict};

use crate::{link, run};

fn findings(text: &str) -> Vec<Finding> {
    let results = run(text);
    Finding::all(&results, results.record_at(link(text).viewing.at))
}

/// The first letter of each claim's verdict.
fn verdicts(text: &str) -> String {
    findings(text).iter().map(|finding| &finding.verdict.id()[..1]).collect()
}

/// The assumption that each `outside` row names, after a `!` if the link's changes strained it.
fn causes(text: &str) -> Vec<String> {
    let outside = findings(text).into_iter().filter(|finding| finding.verdict == Verdict::Outside);
    let causes = outside.map(|finding| link(text).cause(&finding).unwrap());
    causes.map(|cause| format!("{}{}", if cause.is_strained { "!" } else { "" }, cause.check.assumption.name)).collect()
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
fn a_change_that_hides_a_conclusion_is_named_as_its_cause() {
    for (change, cause) in [
        ("d=1000", "!a high dimension"),
        ("beta=0", "!an activation that leaks"),
        ("alpha=0.001", "!dominant noise far faster than rare features"),
        ("sigma_0=1", "!small initial weights"),
        ("eta=0.001", "!enough steps to memorise the dominant noise"),
        ("cut=2", "!fewer than half of the patches cut"),
        ("steps=0", "!enough steps to memorise the dominant noise"),
    ] {
        assert_eq!(causes(&format!("{THEOREMS}&{change}")).first().map(String::as_str), Some(cause), "{change}");
    }
}

#[test]
fn an_untouched_preset_names_its_real_cause() {
    assert_eq!(causes("#/curves"), ["a high dimension"]);
    assert_eq!(causes("#/heatmaps"), ["a radius of the right size"]);
}

#[test]
fn theorem_4_1_reads_the_radius_and_the_order_of_the_optimisers() {
    let sam = "#/curves?preset=chen-theorem-sam&methods=sam";
    assert_eq!(verdicts(sam), "aa");
    assert_eq!(causes(&format!("{sam}&tau=0")), ["!a radius of the right size"]);
    assert_eq!(causes(&format!("{sam}&sam_from=20")), ["!SAM from the first step"]);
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
fn no_preset_differs_and_every_example_shows_its_conclusion() {
    let mut examples: Vec<(&str, Vec<Finding>)> = Vec::new();
    let synthetic = PRESETS.iter().filter(|preset| !preset.has_photos());
    let texts = synthetic.flat_map(|preset| [preset.link(), format!("#/curves?preset={}", preset.id)]);
    for text in std::collections::BTreeSet::from_iter(texts) {
        for finding in findings(&text).into_iter().filter(|finding| finding.verdict != Verdict::Agrees) {
            assert_eq!(finding.verdict, Verdict::Outside, "{text}");
            let Cause { is_strained, example: [_, example], .. } = link(&text).cause(&finding).unwrap();
            assert!(!is_strained, "{text}");
            if examples.iter().all(|(known, _)| *known != example) {
                examples.push((example, findings(example)));
            }
            let there = &examples.iter().find(|(known, _)| *known == example).unwrap().1;
            let same = there.iter().find(|other| other.claim == finding.claim).unwrap();
            assert_eq!(same.verdict, Verdict::Agrees, "{example}, from {text}");
        }
    }
}

#[test]
fn oh_and_yuns_claims_list_their_eight_patches() {
    for finding in findings("#/curves?steps=0") {
        let patches = finding.checks.iter().find(|check| check.assumption.formula() == "8 ≤ P").unwrap();
        assert_eq!([patches.sides(), patches.outcome()], ["8 against 3", "Fails by 2.7×"]);
    }
}
