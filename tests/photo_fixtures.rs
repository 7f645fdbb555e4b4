//! Checks the convolutional network against PyTorch in double precision, natively and in wasm.
//!
//! `oracle/make_photo_fixtures.py` trains each case for a few steps, and records its initial weights and every random
//! choice. This replays them, and compares the last gradient, the weights, the running statistics and the logits.

#![cfg(test)]

use featurelab::common::OptimiserSettings;
use featurelab::photos::{BatchAugmentation, ConvNet, Image, MethodChoices, PhotoTrainer, Shift, Square};
use serde::Deserialize;

/// The largest error allowed in each of PyTorch's tensors, relative to that tensor's largest magnitude. A case that
/// magnifies a single rounding beyond this is held to it relative to its whole gradient, all its weights, and so on.
const TOLERANCE: f32 = 1e-4;

#[derive(Deserialize)]
struct Fixtures {
    pixels: Vec<Vec<u8>>,
    labels: Vec<usize>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    settings: Settings,
    /// The initial parameters.
    start: Vec<f32>,
    batches: Vec<Batch>,
    gradient: Vec<f32>,
    weights: Vec<f32>,
    statistics: Vec<f32>,
    logits: Vec<f32>,
}

#[derive(Debug, Deserialize)]
struct Settings {
    objective: String,
    m: usize,
    steps: u32,
    eta: f32,
    momentum: f32,
    decay: f32,
    tau: f32,
    blend: f32,
}

/// One batch's points, and PyTorch's random choices for it.
#[derive(Deserialize)]
struct Batch {
    points: Vec<usize>,
    mirrored: Vec<bool>,
    shifts: Vec<[isize; 2]>,
    centres: Vec<[usize; 2]>,
    side: usize,
    others: Vec<usize>,
}

impl Batch {
    fn augmentation(&self, settings: &Settings) -> BatchAugmentation {
        let squares: Vec<_> =
            self.centres.iter().map(|&[row, column]| Square::around(row, column, self.side)).collect();
        let mixing = match settings.objective.as_str() {
            "erm" => MethodChoices::Plain,
            "cutout" => MethodChoices::Cutout(squares),
            "cutmix" => MethodChoices::CutMix { square: squares[0].clone(), partners: self.others.clone() },
            "mixup" => MethodChoices::Mixup { lambda: settings.blend, partners: self.others.clone() },
            unknown => panic!("the fixtures have the unknown objective {unknown}"),
        };
        let shifts = self.mirrored.iter().zip(&self.shifts);
        let shifts = shifts.map(|(&is_mirrored, &[down, right])| Shift { is_mirrored, down, right }).collect();
        BatchAugmentation { shifts, mixing }
    }
}

/// The lengths of PyTorch's parameter tensors: each stage's kernel, scales and shifts, and the head's weights and
/// biases.
fn parameter_tensors(m: usize) -> Vec<usize> {
    let stages = [[25 * m, m, m], [9 * m * 2 * m, 2 * m, 2 * m], [9 * 2 * m * 4 * m, 4 * m, 4 * m]];
    [stages.as_flattened(), &[4 * m * 10, 10]].concat()
}

/// The lengths of each stage's running means and variances.
fn statistics_tensors(m: usize) -> Vec<usize> {
    vec![m, m, 2 * m, 2 * m, 4 * m, 4 * m]
}

/// The largest error in a tensor, relative to the largest magnitude that it should have.
fn relative_error(got: &[f32], want: &[f32]) -> f32 {
    assert_eq!(got.len(), want.len());
    assert!(got.iter().all(|value| value.is_finite()));
    let largest_error = got.iter().zip(want).map(|(got, want)| (got - want).abs()).fold(0.0, f32::max);
    largest_error / want.iter().map(|value| value.abs()).fold(0.0, f32::max)
}

/// The worst [`relative_error`] in a list that holds tensors of these lengths, one after another.
fn worst_tensor_error(got: &[f32], want: &[f32], lengths: &[usize]) -> f32 {
    assert_eq!(lengths.iter().sum::<usize>(), want.len());
    let mut start = 0;
    let mut worst: f32 = 0.0;
    for &length in lengths {
        worst = worst.max(relative_error(&got[start..][..length], &want[start..][..length]));
        start += length;
    }
    worst
}

impl Case {
    fn train(&self, initial_parameters: &[f32], images: &[Image], labels: &[usize]) -> PhotoTrainer {
        let Settings { m, steps, eta, momentum, decay, tau, .. } = self.settings;
        let optimiser = OptimiserSettings { eta, momentum, decay, tau, sam_steps: 0..steps };
        let mut trainer = PhotoTrainer::new(ConvNet::from_lists(m, initial_parameters, &[]), optimiser, steps);
        for batch in &self.batches {
            trainer.step(images, labels, &batch.points, &batch.augmentation(&self.settings)).unwrap();
        }
        trainer
    }

    /// Whether a change of the initial parameters by one rounding moves a tensor of the last gradient by more than
    /// [`TOLERANCE`]. Single precision cannot then be expected to match that closely.
    fn is_ill_conditioned(&self, images: &[Image], labels: &[usize]) -> bool {
        let gradient = self.train(&self.start, images, labels).gradient();
        [f32::next_up, f32::next_down].into_iter().any(|nudge| {
            let nudged_start: Vec<f32> = self.start.iter().copied().map(nudge).collect();
            let nudged_gradient = self.train(&nudged_start, images, labels).gradient();
            worst_tensor_error(&nudged_gradient, &gradient, &parameter_tensors(self.settings.m)) > TOLERANCE
        })
    }
}

#[cfg_attr(not(target_arch = "wasm32"), test)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
fn all_cases_match_the_oracle() {
    let Fixtures { pixels, labels, cases } = serde_json::from_str(include_str!("oracle/photo_fixtures.json")).unwrap();
    let images: Vec<Image> = pixels.iter().map(|bytes| Image::from_bytes(bytes)).collect();
    assert_eq!(cases.len(), 9);
    let mut ill_conditioned_cases = 0;
    for case in cases {
        let settings = &case.settings;
        let trainer = case.train(&case.start, &images, &labels);
        let network = trainer.network();
        let comparisons = [
            ("gradient", trainer.gradient(), &case.gradient, parameter_tensors(settings.m)),
            ("weights", network.parameters(), &case.weights, parameter_tensors(settings.m)),
            ("statistics", network.statistics(), &case.statistics, statistics_tensors(settings.m)),
            ("logits", network.logits(&images).concat(), &case.logits, vec![case.logits.len()]),
        ];
        let mut every_tensor_matches = true;
        for (what, got, want, tensor_lengths) in comparisons {
            let error = relative_error(&got, want);
            assert!(error <= TOLERANCE, "the error in the {what} is {error} for {settings:?}");
            every_tensor_matches &= worst_tensor_error(&got, want, &tensor_lengths) <= TOLERANCE;
        }
        if !every_tensor_matches {
            assert!(case.is_ill_conditioned(&images, &labels), "a tensor is off at its own scale for {settings:?}");
            ill_conditioned_cases += 1;
        }
    }
    // SAM with a large radius, on batches of a single image, is the one.
    assert!(ill_conditioned_cases <= 1, "{ill_conditioned_cases} cases are too sensitive to compare tensor by tensor");
}
