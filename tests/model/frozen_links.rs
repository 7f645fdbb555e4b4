//! Links that were released must keep their meaning. `frozen_links.txt` only ever gains entries, and its
//! first one new keys.
//!
//! An entry is a link, then every key that it sets differently from the entry `#/curves`, which gives them all.

use featurelab::common::Metric;
use featurelab::content::{PRESETS, Step};
use featurelab::experiment::{Key, Method};
use featurelab::link::{Location, ThemeChoice, parse};

use crate::{assert_near, last, run};

const FROZEN: &str = include_str!("frozen_links.txt");
const DEFAULT_LINK: &str = "#/curves";
/// The default pair of classes, which entries leave out.
const COAT_AND_PULLOVER: [usize; 2] = [4, 2];

/// Everything that a link stands for, as `key=value` parts in the order of `frozen_links.txt`.
fn meaning(text: &str) -> Vec<String> {
    let Location { link, talk } = parse(text).accepted().unwrap();
    let mut parts: Vec<_> = Key::ALL.iter().map(|&key| format!("{}={}", key.id(), link.values().get(key))).collect();
    if let Some(sweep) = link.plan.sweep() {
        parts.push(format!("x={}", sweep.x));
        if let Some(y) = &sweep.y {
            parts.push(format!("y={y}"));
        }
        if let Some(panels) = &sweep.panels {
            parts.push(format!("panels={panels}"));
        }
    }

    let viewing = &link.viewing;
    parts.push(format!("metric={}", viewing.metric));
    parts.push(format!("log={}", viewing.log_steps));
    parts.push(format!("mode={}", viewing.mode.id()));
    if let Some([first, second]) = viewing.difference {
        parts.push(format!("diff={}-{}", first.id(), second.id()));
    }
    if let Some(step) = viewing.at {
        parts.push(format!("at={step}"));
    }
    if let Some(pin) = &viewing.pin {
        parts.push(format!("pin=#/curves?{}", pin.query));
    }
    if let Some(figure) = viewing.figure {
        parts.push(format!("figure={}", figure.id()));
    }
    if viewing.theme != ThemeChoice::Auto {
        parts.push(format!("dark={}", viewing.theme == ThemeChoice::Dark));
    }
    if !viewing.title.is_empty() {
        parts.push(format!("title={}", viewing.title));
    }
    if !viewing.text.is_empty() {
        parts.push(format!("text={}", viewing.text));
    }
    if viewing.is_words_alone {
        parts.push("figure=none".into());
    }
    if let Some(talk) = talk {
        parts.push(format!("slide={}/{}", talk.index + 1, talk.slides.len()));
    }
    if let Some(point) = viewing.point {
        parts.push(format!("point={point}"));
    }
    if let Some(places) = viewing.blanked {
        parts.push(format!("blank={places}"));
    }
    if let Some(places) = viewing.swapped {
        parts.push(format!("swap={places}"));
    }
    if viewing.pair != COAT_AND_PULLOVER {
        parts.push(format!("pair={},{}", viewing.pair[0], viewing.pair[1]));
    }
    let sliders: Vec<_> = viewing.sliders.iter().map(|key| key.id()).collect();
    parts.push(format!("sliders={}", sliders.join(",")));
    parts
}

#[test]
fn frozen_links_keep_their_meaning() {
    let defaults = meaning(DEFAULT_LINK);
    for line in FROZEN.lines() {
        let (text, frozen) = line.split_once(' ').unwrap_or((line, ""));
        let mut parts = meaning(text);
        if text != DEFAULT_LINK {
            parts.retain(|part| !defaults.contains(part));
        }
        assert_eq!(parts.join(" "), frozen, "{text}");
    }
}

#[test]
fn every_preset_key_and_tour_step_is_frozen() {
    let links: Vec<_> = FROZEN.lines().filter_map(|line| line.split(' ').next()).collect();
    let keys = Key::ALL.iter().map(|key| format!("?{}=", key.id()));
    let presets = PRESETS.iter().map(|preset| preset.link());
    let tour_steps = Step::all().into_iter().map(|step| format!("#/tour/{}", step.id));
    for part in keys.chain(presets).chain(tour_steps) {
        assert!(links.iter().any(|link| link.contains(&part)), "{part}");
    }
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
