//! The index of both papers.

use featurelab::common::Metric::*;
use featurelab::content::{Demo, FigureId, INDEX};
use featurelab::experiment::Method::*;
use featurelab::link::{navigation, parse};

use crate::{assert_near, last, run};

/// The numbered parts of each paper's main text and Appendix A, in their order there.
const NUMBERED: [&str; 2] = [
    "Definition 2.1, Definition 2.2, Theorem 3.1, Theorem 3.2, Theorem 3.3, Remark 4.1, Remark 4.2, Figure 1, Figure 2, \
     Table 1, Figure 3, Figure 4, Figure 5, Figure 6",
    "Figure 1, Theorem 1.1, Definition 2.1, Algorithm 1, Condition 3.1, Theorem 3.2, Lemma 3.3, Lemma 3.4, Lemma 3.5, \
     Theorem 4.1, Lemma 4.2, Lemma 4.3, Figure 2, Table 1, Table 2, Figure 3, Figure 4",
];

/// The link of an entry's picture. Oh and Yun's is paper 0.
fn link_of(paper: usize, name: &str) -> &'static str {
    let entry = INDEX[paper].entries.iter().find(|entry| entry.name == name).unwrap();
    let Demo::Picture { link, .. } = entry.demo else { panic!("{name} has no picture") };
    link
}

#[test]
fn every_numbered_part_is_listed_in_order() {
    for (index, numbered) in INDEX.iter().zip(NUMBERED) {
        let is_passage = |name: &str| ["Section", "Appendix", "Equation"].iter().any(|word| name.starts_with(word));
        let names: Vec<&str> = index.entries.iter().map(|entry| entry.name).filter(|name| !is_passage(name)).collect();
        assert_eq!(names.join(", "), numbered);
    }
}

#[test]
fn every_entry_opens_its_figure_under_its_sentence() {
    for entry in INDEX.iter().flat_map(|index| index.entries) {
        let Some(address) = navigation::of_entry(entry) else { continue };
        let parsed = parse(&address);
        assert_eq!(parsed.warnings, [], "{}", entry.name);
        let link = parsed.accepted().unwrap().link;
        assert_eq!(link.title(), entry.sentence);
        let named = link.viewing.figure.filter(|_| address.contains("&figure="));
        assert_eq!(link.figure(), named.unwrap_or(FigureId::main(&link.plan)), "{}", entry.name);
    }
}

#[test]
fn the_rare_feature_creeps_up_in_a_very_long_run() {
    let results = run(link_of(0, "Remark 4.1"));
    assert_near(last(&results, Erm, Output(1)), 1.0, 0.1);
    assert_near(last(&results, Erm, TestErrorOn(1)), 1.0 / 3.0, 0.03);
}

#[test]
fn the_synthetic_data_has_no_best_size_of_cut() {
    for (preset, rises) in [("oh-yun-1", true), ("oh-yun-theorems", false)] {
        let results = run(&format!("#/lines?preset={preset}&patches=8&methods=cutout&x=cut:1,3,5,7&steps=2000"));
        let errors: Vec<f64> = (0..4).map(|cell| results.mean(cell, Cutout, 0, TestError).unwrap()).collect();
        assert!(errors.array_windows().all(|[smaller, larger]| (larger > smaller) == rises), "{errors:?}");
    }
}
