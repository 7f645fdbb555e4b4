//! The presets on photographs against an independent PyTorch prototype. Errors here are in percent.
//!
//! Test errors vary between seeds about as much as between methods, so a method's own error says little. But within a
//! run all methods share their images, initial weights and batches. So each method is also compared by its *lead*: ERM's
//! test error less its own, run by run.

use featurelab::common::Metric::{self, *};
use featurelab::experiment::Method::{self, *};

use crate::prototype::{DISTINCT_ERRORS, FEWEST_SEEDS, TOLERATED_ERRORS, seed, standard_error};
use crate::{assert_near, run};

/// How precisely the prototype's means are known.
#[derive(Clone, Copy)]
struct Precision {
    seeds: u32,
    /// The spread of a test error between seeds.
    error_spread: f64,
    /// The spread of a lead between seeds.
    lead_spread: f64,
}

/// For the preset `photos`, whose test errors have spreads of 1.5 to 2.2. SAM leads there by 1.9 on average, and on all
/// eight seeds. Eight wins have an even chance when the mean is 1.39 spreads above zero, and 1.9 / 1.39 is 1.4.
const EIGHT_SEEDS: Precision = Precision { seeds: 8, error_spread: 1.8, lead_spread: 1.4 };
/// For other settings with true labels, whose spreads are not recorded.
const FOUR_SEEDS: Precision = Precision { seeds: FEWEST_SEEDS, ..EIGHT_SEEDS };
/// Wrong labels make runs vary more. These are the root mean squares of the methods' spreads.
const WRONG_LABELS: Precision = Precision { seeds: 8, error_spread: 2.7, lead_spread: 2.0 };

/// One setting of a preset, and the prototype's test error for ERM there.
struct Setting {
    preset: &'static str,
    change: String,
    /// As few as the leads allow, since a network takes over a second.
    runs: u32,
    precision: Precision,
    erm_error: f64,
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

impl Setting {
    /// A metric at the end of each run, in percent. `own_change` sets a parameter that only this method reads.
    fn each_run(&self, method: Method, own_change: &str, metric: Metric) -> Vec<f64> {
        let Self { preset, change, runs, .. } = self;
        // A sweep of one cell measures only the last step. With one method to a link, presets that have a setting in
        // common get the same plan for it, which is trained once.
        let sweep = format!("runs={runs}&x=runs:{runs}:{runs}:1&methods={}", method.id());
        let results = run(&format!("#/lines?preset={preset}&seed={}&{sweep}&{change}&{own_change}", seed()));
        let values = results.each_run(0, method, 0, metric).unwrap();
        values.into_iter().map(|value| 100.0 * f64::from(value)).collect()
    }

    fn mean(&self, method: Method, metric: Metric) -> f64 {
        mean(&self.each_run(method, "", metric))
    }

    fn standard_error(&self, spread: f64) -> f64 {
        standard_error(spread, self.precision.seeds, self.runs)
    }

    /// Compares ERM's test error, a method's, and the method's lead with the prototype's. Gives the lead in each run.
    #[track_caller]
    fn compare(&self, method: Method, own_change: &str, prototype_error: f64) -> Vec<f64> {
        let erm_errors = self.each_run(Erm, "", TestError);
        let errors = self.each_run(method, own_change, TestError);
        let leads: Vec<f64> = erm_errors.iter().zip(&errors).map(|(erm, own)| erm - own).collect();
        let prototype_lead = self.erm_error - prototype_error;
        println!("{method:?} {}{own_change}: leads of {leads:.1?}, against {prototype_lead:.1}", self.change);

        let error_tolerance = TOLERATED_ERRORS * self.standard_error(self.precision.error_spread);
        assert_near(mean(&erm_errors), self.erm_error, error_tolerance);
        assert_near(mean(&errors), prototype_error, error_tolerance);

        let lead_error = self.standard_error(self.precision.lead_spread);
        assert_near(mean(&leads), prototype_lead, TOLERATED_ERRORS * lead_error);
        if prototype_lead.abs() > DISTINCT_ERRORS * lead_error {
            assert!(mean(&leads) * prototype_lead > 0.0, "{method:?} is on the wrong side of ERM");
        }
        // Even a lead too small to measure is not exactly zero in every run.
        assert_ne!(errors, erm_errors, "{method:?} trains as ERM");
        leads
    }
}

#[test]
fn cutout_cutmix_and_sam_beat_erm_and_mixup_does_not() {
    let photos = Setting { preset: "photos", change: String::new(), runs: 4, precision: EIGHT_SEEDS, erm_error: 26.0 };
    for (method, own_change, error) in [(Cutout, "", 23.9), (CutMix, "", 22.3), (Sam, "tau=0.4", 24.1)] {
        let leads = photos.compare(method, own_change, error);
        // The prototype's won on all eight seeds, which leaves room for a rare loss.
        let losses = leads.iter().filter(|lead| **lead <= 0.0).count();
        assert!(losses <= 1, "{method:?} leads by {leads:?}");
    }
    photos.compare(Mixup, "", 26.1);

    // The mistakes that are left are on less consistent images.
    assert!(photos.mean(Cutout, Consistency) < photos.mean(Erm, Consistency));
    assert!(photos.mean(CutMix, Consistency) < photos.mean(Cutout, Consistency));
}

#[test]
fn crops_and_mirrors_put_erm_first() {
    let change = "shift=2".into();
    let shifted = Setting { preset: "photos", change, runs: 3, precision: FOUR_SEEDS, erm_error: 21.7 };
    assert!(mean(&shifted.compare(Cutout, "", 24.6)) < 0.0);
    assert!(mean(&shifted.compare(CutMix, "", 23.9)) < 0.0);
}

#[test]
fn sam_helps_most_from_the_start() {
    let preset = "photos-sam-start";
    let noisy = Setting { preset, change: String::new(), runs: 2, precision: FOUR_SEEDS, erm_error: 36.0 };
    let lead_from_the_start = mean(&noisy.compare(Sam, "", 30.1));
    for (first_step, error) in [(250, 33.6), (500, 34.1), (750, 34.6), (900, 35.6)] {
        let lead = mean(&noisy.compare(Sam, &format!("sam_from={first_step}"), error));
        assert!(lead < lead_from_the_start, "from step {first_step}");
    }
}

#[test]
fn noise_widens_sams_lead() {
    let lead = |pixel_noise: f64, erm_error, sam_error| {
        let change = format!("pixel_noise={pixel_noise}");
        let setting = Setting { preset: "photos-sam-noise", change, runs: 2, precision: FOUR_SEEDS, erm_error };
        mean(&setting.compare(Sam, "", sam_error))
    };
    let without_noise = lead(0.0, 25.7, 24.3);
    // This lead is too close to the last for their order to be certain.
    lead(0.1, 29.8, 27.1);
    assert!(lead(0.3, 36.0, 30.1) > without_noise);
    assert!(lead(1.0, 44.4, 38.1) > without_noise);
}

#[test]
fn sam_leaves_about_half_of_the_wrong_labels_unfitted() {
    let preset = "photos-wrong-labels";
    let flipped = Setting { preset, change: String::new(), runs: 4, precision: WRONG_LABELS, erm_error: 47.4 };
    flipped.compare(Cutout, "", 40.4);
    flipped.compare(CutMix, "", 34.1);
    flipped.compare(Sam, "", 35.3);

    // The training error tells CutMix from SAM, which the test error cannot.
    for (method, error, spread) in [(Cutout, 0.7, 0.5), (CutMix, 5.1, 1.0), (Sam, 19.1, 8.6)] {
        assert_near(flipped.mean(method, TrainError), error, TOLERATED_ERRORS * flipped.standard_error(spread));
    }
    assert!(flipped.mean(Erm, TrainError) < 0.5);
    for (method, fitted, spread) in [(Cutout, 97.0, 1.0), (CutMix, 83.0, 5.0), (Sam, 53.0, 16.0)] {
        let tolerance = TOLERATED_ERRORS * standard_error(spread, 6, flipped.runs);
        assert_near(flipped.mean(method, WrongLabelsFitted), fitted, tolerance);
    }
    assert_eq!(flipped.mean(Erm, WrongLabelsFitted), 100.0);
    assert_eq!(flipped.mean(Sam, FreshNoiseError), flipped.mean(Sam, TrainError), "there is no pixel noise");
    let percent_wrong = 30.0;
    assert!(flipped.mean(Sam, TrainError) > percent_wrong / 2.0);
}

#[test]
fn sam_memorises_less_noise_than_an_equally_accurate_sgd() {
    let with = |change: &str| Setting {
        preset: "photos-memorising",
        change: change.into(),
        runs: 3,
        precision: EIGHT_SEEDS,
        erm_error: 35.3,
    };
    let preset = with("");
    let control = with("n=1000");
    for (setting, method, error, spread) in
        [(&preset, Erm, 22.0, 2.9), (&preset, Sam, 17.4, 2.5), (&control, Erm, 20.9, 1.6)]
    {
        assert_near(setting.mean(method, FreshNoiseError), error, TOLERATED_ERRORS * setting.standard_error(spread));
    }
    assert!(control.mean(Erm, TestError) < preset.mean(Sam, TestError) + 1.0);
    assert!(control.mean(Erm, FreshNoiseError) > preset.mean(Sam, FreshNoiseError));
    assert!(preset.mean(Erm, WrongLabelsFitted).is_nan(), "no label is wrong");
}
