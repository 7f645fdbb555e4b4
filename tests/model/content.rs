//! The presets' and the tour's words and links.

use featurelab::common::Metric::*;
use featurelab::content::{CAVEATS, CHAPTERS, PRESETS, PageSection, Step};
use featurelab::experiment::Method::*;
use featurelab::experiment::{Key, View};
use featurelab::link::{Departure, navigation, parse};

use crate::{assert_near, last, link, run};

#[test]
fn every_built_in_link_is_clean() {
    let evidence =
        PRESETS.iter().flat_map(|preset| preset.notes).chain(CAVEATS).map(|note| note.evidence.link.to_owned());
    let layers =
        PRESETS.iter().flat_map(|preset| preset.layers.iter().map(|layer| format!("{}&{layer}", preset.link())));
    let steps = Step::all().into_iter().map(|step| format!("#/tour/{}?{}", step.id, step.query));
    let lines = PRESETS.iter().map(|preset| format!("#/lines?preset={}&{}", preset.id, preset.as_lines));
    for text in evidence.chain(lines).chain(layers).chain(steps) {
        let parsed = parse(&text);
        assert_eq!((parsed.refusals, parsed.warnings), (Vec::new(), Vec::new()), "{text}");
    }
}

#[test]
fn every_figure_quoted_in_the_tour_comes_from_the_run() {
    for step in Step::all() {
        let results = run(&format!("#/tour/{}?steps=20&runs=1&n=20", step.id));
        assert!(!step.pieces(Some(&results)).contains(&"…".into()), "{}", step.id);
        assert!(step.pieces(None).iter().skip(1).step_by(2).all(|figure| figure == "…"));
    }
}

#[test]
fn the_tours_hints_hold_to_the_sliders_ends() {
    let value = |step: &str, method, metric| last(&run(&format!("#/tour/{step}")), method, metric);
    assert!(value("erm?sigma_d=0.02", Erm, Output(1)) > 5.0 * value("erm", Erm, Output(1)));
    assert!(value("memorising?d=100", Erm, DominantOutput) < value("memorising", Erm, DominantOutput) / 5.0);
    assert!(value("cutout?sigma_b=1", Cutout, Output(1)) < value("cutout", Cutout, Output(1)) / 2.0);
    for (step, is_best) in [("theorems", true), ("theorems?d=1000", false)] {
        let results = run(&format!("#/tour/{step}"));
        let [erm, cutout, cutmix] = [Erm, Cutout, CutMix].map(|method| last(&results, method, TestError));
        assert_eq!([cutmix < erm, cutmix < cutout], [is_best; 2], "{step}");
    }
    let [few, many] = ["4", "100"].map(|n| value(&format!("overfitting?runs=2&n={n}"), Erm, TestError));
    assert!(many < few - 0.1);
    let agreeing = run("#/tour/ascent?tau=0.003");
    assert!(last(&agreeing, Sam, SignalOutput) < 1.1 * last(&agreeing, Erm, SignalOutput));
    let [wide, narrow] = ["", "?tau=0.003"].map(|query| value(&format!("crossing{query}"), Sam, SwitchedOff));
    assert!(narrow < wide / 5.0);
    assert!(value("speckle", Sam, SignalOutput) > 5.0 * value("speckle?tau=0.003", Sam, SignalOutput));
    assert!(value("network?steps=10", Erm, DominantOutput) < value("network", Erm, DominantOutput) / 2.0);
    assert!(value("erm-race?sigma_d=0.02", Erm, Output(1)) > 5.0 * value("erm-race", Erm, Output(1)));
    assert!(value("cutout-race?sigma_b=1", Cutout, Output(1)) < value("cutout-race", Cutout, Output(1)) / 2.0);
    assert_near(value("sam-race?tau=0.003", Sam, TestError), value("sam-race", Erm, TestError), 0.02);
    assert!(value("limits?sigma_d=0.1&methods=erm", Erm, TestErrorOn(1)) < 0.1);
}

#[test]
fn the_tour_names_a_radius_that_it_changes_and_quotes_what_its_figure_shows() {
    let text = |id: &str| {
        let step = Step::all().into_iter().find(|step| step.id == id).unwrap();
        step.pieces(Some(&run(&format!("#/tour/{id}"))))
    };
    let map_radius = link("#/tour/sam").values().get(Key::Tau);
    assert!(text("speckle").concat().contains(&format!("a radius of {map_radius}, and here it is 0.1.")));

    let quoted: f64 = text("ascent")[1].parse().unwrap();
    assert_near(quoted, last(&run("#/tour/ascent"), Sam, SignalCoefficient), 0.005);
}

#[test]
fn the_note_on_sam_with_wrong_labels_holds() {
    let excess = |text: &str| last(&run(text), Sam, TestError) - last(&run(text), Erm, TestError);
    assert!(excess("#/curves?preset=wrong-labels") > 0.1);
    assert!(excess("#/curves?preset=wrong-labels&tau=0.03").abs() < 0.01);
}

#[test]
fn only_changes_that_alter_the_picture_count() {
    let departure = |text: &str| Departure::of(&link(text));
    let cell = navigation::cell_curves(&link("#/heatmaps?preset=chen-2"), 7).unwrap();
    let back = navigation::in_view(&cell, View::Heatmaps).unwrap();
    assert!(!Departure::of(&back).changes_training());
    assert!(!departure("#/curves?seed=3&tau=1&flip=0.1").changes_training());
    assert!(departure("#/heatmaps?panels=m:1,2").changes_training());
    assert_eq!(
        departure("#/heatmaps?x=tau:0:1:3&n=30").in_words(),
        "You have changed the training points and the axes."
    );
    assert!(departure("#/curves?runs=5").is_as_preset());
    assert!(!departure("#/curves?data=signal-noise").is_as_preset());
}

#[test]
fn plain_descent_is_named_by_the_batches_of_its_cells() {
    let plan = link("#/heatmaps?x=batch:1:10:4").plan;
    assert_eq!(plan.method_name(Erm), "SGD");
    let plan = link("#/heatmaps?panels=batch:5,all").plan;
    let panels = [0, 1].map(|panel| plan.method_name_in(plan.sweep().unwrap().corners_of(panel), Erm));
    assert_eq!((panels, plan.method_name(Erm)), (["SGD", "GD"], "(S)GD"));
}

#[test]
fn values_that_chen_et_al_do_not_give_are_marked() {
    let chen = PRESETS.iter().filter(|preset| preset.layers[0].starts_with("data=signal-noise"));
    assert!(chen.clone().all(|preset| preset.choices.contains(&Key::Sigma0)));
    assert!(chen.filter(|preset| preset.id == "chen-3").all(|preset| preset.choices.contains(&Key::Tau)));
}

#[test]
fn the_main_path_and_the_first_section_are_short() {
    assert!(CHAPTERS[0].steps.len() <= 10);
    for preset in PRESETS {
        assert!((1..=4).contains(&PageSection::Results.figures(&link(&preset.link()).plan).len()), "{}", preset.id);
    }
}

#[test]
fn a_named_figure_opens_its_section_and_stands_first() {
    let open = |text: &str| link(text).open_figures().into_iter().map(|figure| figure.id()).collect::<Vec<_>>();
    assert_eq!(open("#/curves"), ["data", "weights", "features", "errors"]);
    assert_eq!(open("#/curves?figure=point"), ["point", "race", "methods", "noise"]);
    assert_eq!(open("#/curves?figure=ascent"), ["race", "methods", "point", "noise"], "it has no SAM");
    assert_eq!(open("#/heatmaps?figure=network"), ["map", "data", "weights"]);
    assert_eq!(open("#/curves?title=Mine"), ["features", "data", "weights", "errors"]);
    assert_eq!(link("#/curves?mode=embed").figure().id(), "features");
}
