//! Links that were released must keep their meaning. `frozen_links.txt` only ever gains entries, and its
//! first one new keys.
//!
//! An entry is a link, then every key that it sets differently from the entry `#/curves`, which gives them all.

use featurelab::common::Metric;
use featurelab::content::{PRESETS, TOUR};
use featurelab::experiment::{Key, Method};
use featurelab::link::Link;

use crate::{assert_near, last, link, run};

const FROZEN: &str = include_str!("frozen_links.txt");

fn meaning(link: &Link) -> Vec<String> {
    let viewing = &link.viewing;
    let mut parts = Vec::from_iter(Key::ALL.iter().map(|&key| format!("{}={}", key.id(), link.values().get(key))));
    if let Some(sweep) = link.plan.sweep() {
        parts.extend(["x", "y"].into_iter().zip(sweep.axes()).map(|(key, axis)| format!("{key}={axis}")));
        parts.extend(sweep.panels.iter().map(|panels| format!("panels={panels}")));
    }
    parts.extend([
        format!("metric={}", viewing.metric),
        format!("log={}", viewing.log_steps),
        format!("mode={}", viewing.mode.id()),
    ]);
    parts.extend(viewing.difference.map(|[first, second]| format!("diff={}-{}", first.id(), second.id())));
    parts.extend(viewing.at.map(|step| format!("at={step}")));
    parts.extend(viewing.pin.iter().map(|pin| format!("pin=#/curves?{}", pin.query)));
    parts.extend(viewing.figure.map(|figure| format!("figure={}", figure.id())));
    parts.extend(viewing.is_dark.map(|is_dark| format!("dark={is_dark}")));
    parts.extend((!viewing.title.is_empty()).then(|| format!("title={}", viewing.title)));
    parts.extend(link.talk.iter().map(|talk| format!("slide={}/{}", talk.index + 1, talk.slides.len())));
    parts.extend((viewing.point > 1).then(|| format!("point={}", viewing.point)));
    parts.extend((viewing.pair != [4, 2]).then(|| format!("pair={},{}", viewing.pair[0], viewing.pair[1])));
    parts.push(format!("sliders={}", Vec::from_iter(viewing.sliders.iter().map(|key| key.id())).join(",")));
    parts
}

#[test]
fn frozen_links_keep_their_meaning() {
    let base = meaning(&link("#/curves"));
    for line in FROZEN.lines() {
        let (text, frozen) = line.split_once(' ').unwrap_or((line, ""));
        let own = meaning(&link(text)).into_iter().filter(|part| text == "#/curves" || !base.contains(part));
        assert_eq!(Vec::from_iter(own).join(" "), frozen, "{text}");
    }
}

#[test]
fn every_preset_key_and_tour_step_is_frozen() {
    let links = Vec::from_iter(FROZEN.lines().filter_map(|line| line.split(' ').next())).join(" ");
    let keys = Key::ALL.iter().map(|key| format!("?{}=", key.id()));
    let pages = PRESETS.iter().map(|preset| preset.link()).chain(TOUR.iter().map(|step| format!("#/tour/{}", step.id)));
    keys.chain(pages).for_each(|part| assert!(links.contains(&part), "{part}"));
}

/// A change to any random stream would move these by far more than rounding does.
#[test]
fn a_seed_keeps_its_draws() {
    let features = run("#/curves?seed=7&n=40&batch=16&steps=50&runs=2&alpha=0.5");
    assert_near(last(&features, Method::CutMix, Metric::TrainLoss), 0.20061, 1e-4);
    assert_near(last(&features, Method::CutMix, Metric::TestError), 0.25284, 3e-4);
    let signal = run("#/curves?preset=chen-2&seed=7&flip=0.2&steps=5&runs=2");
    assert_near(last(&signal, Method::Erm, Metric::TrainLoss), 0.01711, 1e-4);
}
