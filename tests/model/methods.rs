//! Each method does what it is named for, on each model, through the whole path from a link to its results.
//!
//! Test errors cannot show that, since two methods may have the same one. These runs are tiny and compared exactly:
//! every method ends on weights of its own, reads its own parameters and no others, and becomes a simpler method where
//! its parameter switches it off.

use featurelab::common::Metric;
use featurelab::experiment::Method::{self, *};

use crate::{assert_near, last, run};

/// The methods' names in links, written out so that the test does not take them from the code that it checks.
const NAMES: [(Method, &str); 8] = [
    (Erm, "erm"),
    (Cutout, "cutout"),
    (CutMix, "cutmix"),
    (Mixup, "mixup"),
    (Sam, "sam"),
    (CutoutSam, "cutout-sam"),
    (CutMixSam, "cutmix-sam"),
    (MixupSam, "mixup-sam"),
];

/// The relative error allowed where two methods add the same `f32` terms in different orders.
const ROUNDING: f64 = 1e-4;

/// A tiny experiment on one kind of data.
struct Experiment {
    link: &'static str,
    /// A metric that depends on the trained weights alone. The synthetic training loss would not do: it is the
    /// method's own objective, so it differs between methods even at equal weights.
    fingerprint: Metric,
    /// A change to how much Cutout removes.
    other_cut: &'static str,
}

const FEATURE_NOISE: Experiment = Experiment {
    link: "#/curves?n=12&patches=4&steps=10&test_points=10",
    fingerprint: Metric::Output(0),
    other_cut: "cut=2",
};
const SIGNAL_NOISE: Experiment = Experiment {
    link: "#/curves?preset=chen-2&n=12&patches=4&d=100&steps=10&runs=1&test_points=10",
    fingerprint: Metric::SignalOutput,
    other_cut: "cut=2",
};
const PHOTOS: Experiment = Experiment {
    link: "#/curves?preset=photos&n=16&steps=6&runs=1&test_points=10",
    fingerprint: Metric::TrainLoss,
    other_cut: "hole=8",
};

impl Experiment {
    /// A method's fingerprint after a change to the link, when it is trained beside all the others.
    fn trained(&self, method: Method, change: &str) -> f64 {
        let methods = NAMES.map(|(_, name)| name).join(",");
        let results = run(&format!("{}&methods={methods}&{change}", self.link));
        last(&results, method, self.fingerprint)
    }

    fn assert_all_methods_differ(&self) {
        for (index, &method) in Method::ALL.iter().enumerate() {
            for &other in &Method::ALL[..index] {
                assert_ne!(self.trained(method, ""), self.trained(other, ""), "{method:?} trains as {other:?}");
            }
        }
    }

    #[track_caller]
    fn assert_change_moves_only(&self, change: &str, expected: &[Method]) {
        for &method in Method::ALL {
            let has_moved = self.trained(method, change) != self.trained(method, "");
            assert_eq!(has_moved, expected.contains(&method), "whether {change} moves {method:?}");
        }
    }

    fn assert_each_parameter_moves_its_own_methods(&self) {
        self.assert_change_moves_only(self.other_cut, &[Cutout, CutoutSam]);
        self.assert_change_moves_only("blend=0.6", &[Mixup, MixupSam]);
        self.assert_change_moves_only("sam_from=3", &[Sam, CutoutSam, CutMixSam, MixupSam]);
    }

    fn assert_sam_without_a_radius_is_descent(&self) {
        for (with_sam, without) in [(Sam, Erm), (CutoutSam, Cutout), (CutMixSam, CutMix), (MixupSam, Mixup)] {
            assert_eq!(self.trained(with_sam, "tau=0"), self.trained(without, ""), "{with_sam:?}");
        }
    }

    /// After this change, an augmentation with and without SAM must train as no augmentation does.
    #[track_caller]
    fn assert_augments_nothing(&self, change: &str, with_descent: Method, with_sam: Method) {
        assert_near(self.trained(with_descent, change) / self.trained(Erm, change), 1.0, ROUNDING);
        assert_near(self.trained(with_sam, change) / self.trained(Sam, change), 1.0, ROUNDING);
    }

    fn assert_each_name_trains_alone_as_beside_the_others(&self) {
        for (method, name) in NAMES {
            let alone = run(&format!("{}&methods={name}", self.link));
            assert_eq!(last(&alone, method, self.fingerprint), self.trained(method, ""), "{name}");
        }
    }

    fn assert_methods_are_what_they_are_named(&self) {
        self.assert_all_methods_differ();
        self.assert_each_parameter_moves_its_own_methods();
        self.assert_sam_without_a_radius_is_descent();
        self.assert_augments_nothing("blend=1", Mixup, MixupSam);
        // In a batch of one, a point can only be mixed with itself.
        self.assert_augments_nothing("batch=1", CutMix, CutMixSam);
        self.assert_each_name_trains_alone_as_beside_the_others();
    }
}

#[test]
fn on_feature_noise_data_methods_are_what_they_are_named() {
    FEATURE_NOISE.assert_methods_are_what_they_are_named();
}

#[test]
fn on_signal_noise_data_methods_are_what_they_are_named() {
    SIGNAL_NOISE.assert_methods_are_what_they_are_named();
}

#[test]
fn on_photos_methods_are_what_they_are_named() {
    PHOTOS.assert_methods_are_what_they_are_named();
    PHOTOS.assert_augments_nothing("hole=0", Cutout, CutoutSam);
}
