//! The presets' and the tour's words and links.

use featurelab::experiment::{PRESETS, TOUR};

use crate::{link, run};

#[test]
fn every_built_in_link_is_clean() {
    let evidence = PRESETS.iter().flat_map(|preset| preset.disagreements).map(|note| note.evidence[1].to_owned());
    let layers =
        PRESETS.iter().flat_map(|preset| preset.layers.iter().map(|layer| format!("{}&{layer}", preset.link())));
    let steps = TOUR.iter().map(|step| format!("#/tour/{}?{}", step.id, step.query));
    evidence.chain(layers).chain(steps).for_each(|text| assert_eq!(link(&text).unknown, [], "{text}"));
}

#[test]
fn every_figure_quoted_in_the_tour_comes_from_the_run() {
    for step in &TOUR {
        let results = run(&format!("#/tour/{}?steps=20&runs=1&n=20", step.id));
        assert!(!step.pieces(Some(&results), None).contains(&"…".into()), "{}", step.id);
        assert!(step.pieces(None, None).iter().skip(1).step_by(2).all(|figure| figure == "…"));
    }
}
