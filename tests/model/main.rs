//! The native tests, in one program so that they link once and share what they train.

#![cfg(test)]
#![cfg(not(target_arch = "wasm32"))]

mod assumptions;
mod boundary;
mod claims;
#[cfg(all(unix, feature = "cli"))]
mod command;
mod content;
mod exports;
mod frozen_links;
mod input;
mod layers;
mod lines;
mod methods;
mod odd_settings;
mod papers;
mod photo_presets;
mod photos;
mod pictures;
mod precision;
mod presets;
mod properties;
mod prototype;
mod race;
mod random_links;
mod sampling;
mod talks;
mod theory;

use std::sync::{Arc, Mutex, OnceLock};

use featurelab::common::Metric;
use featurelab::experiment::{Method, Plan, Refusal, Results, Settings, Synthetic};
use featurelab::link::{Link, LinkKey, Query, editing};
use featurelab::synthetic::SyntheticSetup;

fn link(text: &str) -> Link {
    Link::parse(text).unwrap_or_else(|refusal| panic!("{text}: {refusal}"))
}

/// A link with one key set to a text, as if that was typed into its field.
fn edited(link: &Link, key: impl Into<LinkKey>, text: &str) -> Result<Link, Refusal> {
    editing::apply(link, &Query::of(key, text))
}

fn model(settings: &Settings) -> &Synthetic {
    settings.model.synthetic().unwrap()
}

fn setup(text: &str) -> SyntheticSetup {
    model(&link(text).plan.cell(0)).setup.clone()
}

/// The results of a link. Each plan is trained once, however many tests ask for it and however they spell its link.
///
/// Different plans share nothing, so a test that compares two of them compares two trainings.
fn run(text: &str) -> Results {
    let plan = link(text).plan;
    cache_entry(&plan).get_or_init(|| Results::compute(plan)).clone()
}

/// Filled by the first test that asks for a plan. Others wait for that plan alone, not for the whole cache.
type CacheEntry = Arc<OnceLock<Results>>;

fn cache_entry(plan: &Plan) -> CacheEntry {
    static CACHE: Mutex<Vec<(Plan, CacheEntry)>> = Mutex::new(Vec::new());
    let mut cache = CACHE.lock().unwrap();
    if let Some((_, entry)) = cache.iter().find(|(known, _)| known == plan) {
        return entry.clone();
    }
    let entry = CacheEntry::default();
    cache.push((plan.clone(), entry.clone()));
    entry
}

/// A metric at the last step, averaged over runs and cells.
fn last(results: &Results, method: Method, metric: Metric) -> f64 {
    results.grand_mean(method, results.record_at(None), metric).unwrap()
}

#[track_caller]
fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "{got} is not {want} ± {tolerance}");
}
