//! Short runs on photographs: what the methods share, the ends of the ranges, and the limits.

use featurelab::common::Metric::TrainLoss;
use featurelab::experiment::Key;
use featurelab::experiment::Method::*;
use featurelab::experiment::Results;
use featurelab::link::Link;

use crate::{edited, last, link, run};

const BRIEF: &str = "#/curves?preset=photos&n=60&steps=12&batch=25&test_points=100&runs=1";

#[test]
fn methods_share_images_weights_batches_and_shifts() {
    // With no hole and no step of SAM, only a random draw of its own could set a method apart.
    let idle = run(&format!("{BRIEF}&methods=erm,cutout,sam&hole=0&sam_from=12&shift=1&pixel_noise=0.1&flip=0.2"));
    assert_eq!(last(&idle, Cutout, TrainLoss), last(&idle, Erm, TrainLoss));
    assert_eq!(last(&idle, Sam, TrainLoss), last(&idle, Erm, TrainLoss));
}

#[test]
fn a_listed_axis_trains_what_its_curves_do() {
    let lines = run(&format!("{}&x=hole:20,3,8&methods=cutout", BRIEF.replace("curves", "lines")));
    for (cell, hole) in [3, 8, 20].into_iter().enumerate() {
        let curves = run(&format!("{BRIEF}&hole={hole}&methods=cutout"));
        assert_eq!(lines.mean(cell, Cutout, 0, TrainLoss), Some(last(&curves, Cutout, TrainLoss)));
    }
}

#[test]
fn the_ends_of_every_range_give_numbers() {
    for query in ["n=1", "n=26", "m=1", "m=11", "hole=56", "shift=27", "pixel_noise=100", "flip=0.5", "test_points=1"] {
        let (key, value) = query.split_once('=').unwrap();
        let key = *Key::ALL.iter().find(|known| known.id() == key).unwrap();
        let link = edited(&link(&format!("{BRIEF}&methods=cutout-sam,cutmix,mixup")), key, value).unwrap();
        let results = Results::compute(link.plan);
        for &method in results.plan().methods() {
            assert!(last(&results, method, TrainLoss).is_finite(), "{query}");
        }
    }
}

#[test]
fn a_measured_step_is_not_the_one_that_diverged() {
    let results = run("#/curves?preset=photos&n=45&m=1&decay=176.7&steps=16&batch=41&runs=1&test_points=30");
    for &method in results.plan().methods() {
        let diverged_at = results.divergence(0, method).unwrap().step;
        for (record, &step) in results.steps().iter().enumerate() {
            assert_eq!(results.mean(0, method, record, TrainLoss).is_some(), step < diverged_at);
        }
    }
}

#[test]
fn limits_are_refused_by_name() {
    for (query, message) in [
        ("n=4001", "at most 4000 for photos"),
        ("test_points=2001", "at most 2000 for photos"),
        ("m=65", "at most 64 for photos"),
        ("eta=1/d", "which have no d"),
        ("m=64&batch=500&steps=1e5", "hours, and the limit is one"),
        ("pair=coat,coat", "two of T-shirt"),
    ] {
        let refusal = Link::parse(&format!("#/curves?preset=photos&{query}")).unwrap_err().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn naming_the_data_is_enough() {
    assert_eq!(link("#/curves?data=photos").values(), link("#/curves?preset=photos").values());
    assert_eq!(link("#/curves?data=photos&pair=Ankle boot, t-shirt").viewing.pair, [9, 0]);
}
