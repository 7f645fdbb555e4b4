//! The experiments on photographs. Expected values are an independent PyTorch prototype's, over 4 or 8 seeds.

use featurelab::common::Metric::{self, *};
use featurelab::experiment::Method::{self, *};
use featurelab::experiment::Results;
use featurelab::link::Link;

use crate::presets::{Comparison, assert_each_is_its_own, preset};
use crate::{last, link, run};

/// The prototype's spread of test errors is 1.5 to 2.2 points. Where it gives none, the middle stands in.
const SPREAD: f64 = 0.018;
const BRIEF: &str = "#/curves?preset=photos&n=60&steps=12&batch=25&test_points=100&runs=1";

#[track_caller]
fn assert_percentages(results: &Results, expected: &[(usize, Method, f64)]) {
    let compared = |&(cell, method, percent): &(usize, Method, f64)| {
        let got = results.mean(cell, method, results.record_at(None), TestError).unwrap();
        Comparison::with_spread(got, (percent / 100.0, SPREAD), results)
    };
    // One at a time, since neighbouring values are closer than the spread.
    expected.iter().map(compared).for_each(|comparison| assert_each_is_its_own(&[comparison]));
}

/// How far the first method's mean lies below the second's, on the same seeds.
fn lead(results: &Results, cell: usize, [first, second]: [Method; 2], metric: Metric) -> f64 {
    results.paired(cell, [second, first], results.record_at(None), metric).unwrap().0.mean
}

#[test]
fn cutout_cutmix_and_sam_beat_erm() {
    let results = preset("photos", "methods=erm,cutout,cutmix,sam,mixup&tau=0.4");
    let errors = [(Erm, 26.0), (Cutout, 23.9), (CutMix, 22.3), (Sam, 24.1), (Mixup, 26.1)];
    assert_percentages(&results, &errors.map(|(method, percent)| (0, method, percent)));
    for better in [Cutout, CutMix, Sam] {
        assert!(lead(&results, 0, [better, Erm], TestError) > 0.0, "{better:?}");
    }
    // The mistakes that are left are on less consistent images.
    assert!(lead(&results, 0, [Cutout, Erm], Consistency) > 0.0);
    assert!(lead(&results, 0, [CutMix, Cutout], Consistency) > 0.0);
}

#[test]
fn sam_helps_most_from_the_start() {
    let results = preset("photos-sam-start", "");
    let errors = [(0, Sam, 30.1), (1, Sam, 33.6), (2, Sam, 34.1), (3, Sam, 34.6), (4, Sam, 35.6), (0, Erm, 36.0)];
    assert_percentages(&results, &errors);
    let leads = [0, 1, 2, 3, 4].map(|cell| lead(&results, cell, [Sam, Erm], TestError));
    assert!(leads[1..].iter().all(|later| *later < leads[0]), "{leads:?}");
}

#[test]
fn noise_widens_sams_lead() {
    let results = preset("photos-sam-noise", "");
    for (method, errors) in [(Erm, [25.7, 29.8, 36.0, 44.4]), (Sam, [24.3, 27.1, 30.1, 38.1])] {
        assert_percentages(&results, &[0, 1, 2, 3].map(|cell| (cell, method, errors[cell])));
    }
    let leads = [0, 1, 2, 3].map(|cell| lead(&results, cell, [Sam, Erm], TestError));
    assert!(leads[2] > leads[0] && leads[3] > leads[0], "{leads:?}");
}

#[test]
fn sam_leaves_most_wrong_labels_unfitted() {
    let results = preset("photos-wrong-labels", "");
    assert_percentages(&results, &[(0, Erm, 47.7), (0, Cutout, 38.9), (0, CutMix, 33.7), (0, Sam, 33.3)]);
    assert!(last(&results, Erm, TrainError) < 0.005);
    assert!(last(&results, Sam, TrainError) > 0.3 / 2.0);
}

#[test]
fn crops_and_mirrors_put_erm_first() {
    let results = preset("photos", "shift=2");
    assert_percentages(&results, &[(0, Erm, 21.7), (0, Cutout, 24.6), (0, CutMix, 23.9)]);
    assert!([Cutout, CutMix].iter().all(|other| lead(&results, 0, [Erm, *other], TestError) > 0.0));
}

#[test]
fn methods_share_images_weights_and_batches() {
    let idle = run(&format!("{BRIEF}&methods=erm,cutout,sam&hole=0&sam_from=12&shift=1&pixel_noise=0.1&flip=0.2"));
    assert_eq!([Cutout, Sam].map(|method| last(&idle, method, TrainLoss)), [last(&idle, Erm, TrainLoss); 2]);
    let [together, alone] = ["erm,cutout,cutmix", "cutmix"].map(|methods| run(&format!("{BRIEF}&methods={methods}")));
    assert_eq!(last(&together, CutMix, TrainLoss), last(&alone, CutMix, TrainLoss));
    assert_ne!(last(&together, Cutout, TrainLoss), last(&together, Erm, TrainLoss));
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
        let link = link(&format!("{BRIEF}&methods=cutout-sam,cutmix,mixup")).with(&[(key, value.into())]).unwrap();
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
        let diverged = results.divergence(0, method).unwrap().step;
        for (record, &step) in results.steps().iter().enumerate() {
            assert_eq!(results.mean(0, method, record, TrainLoss).is_some(), step < diverged);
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
        let refusal = Link::parse(&format!("#/curves?preset=photos&{query}")).unwrap_err().first().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn naming_the_data_is_enough() {
    assert_eq!(link("#/curves?data=photos").values(), link("#/curves?preset=photos").values());
    assert_eq!(link("#/curves?data=photos&pair=Ankle boot, t-shirt").viewing.pair, [9, 0]);
}
