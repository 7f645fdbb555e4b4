//! The native tests, in one program so that they link once.

#![cfg(test)]
#![cfg(not(target_arch = "wasm32"))]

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
mod odd_settings;
mod photos;
mod pictures;
mod precision;
mod presets;
mod properties;
mod sampling;
mod talks;
mod theory;

use featurelab::common::Metric;
use featurelab::experiment::{Method, Results};
use featurelab::experiment::{Settings, Synthetic};
use featurelab::link::Link;
use featurelab::synthetic::SyntheticSetup;

fn link(text: &str) -> Link {
    Link::parse(text).unwrap_or_else(|refused| panic!("{text}: {}", refused.refusals[0]))
}

fn model(settings: &Settings) -> &Synthetic {
    settings.model.synthetic().unwrap()
}

fn setup(text: &str) -> SyntheticSetup {
    model(&link(text).plan.cell(0)).setup.clone()
}

fn run(text: &str) -> Results {
    Results::compute(link(text).plan)
}

/// A metric at the last step, averaged over runs and cells.
fn last(results: &Results, method: Method, metric: Metric) -> f64 {
    results.grand_mean(method, results.record_at(None), metric).unwrap()
}

#[track_caller]
fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "{got} is not {want} ± {tolerance}");
}
