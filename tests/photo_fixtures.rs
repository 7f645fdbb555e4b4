//! Checks the convolutional network against PyTorch in double precision, natively and in wasm.
//!
//! `oracle/make_photo_fixtures.py` trains each case for a few steps, and records its initial weights and every random
//! choice. This replays them, and compares the last gradient, the weights, the running statistics and the logits.

#![cfg(test)]

use featurelab::common::OptimiserSettings;
use featurelab::photos::{BatchAugmentation, ConvNet, Image, MethodChoices, PhotoTrainer, Shift, Square};
use serde::Deserialize;

/// The largest error allowed in a tensor, relative to that tensor's largest magnitude.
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
            "cutmix" => MethodChoices::CutMix(squares[0].clone(), self.others.clone()),
            "mixup" => MethodChoices::Mixup(settings.blend, self.others.clone()),
            unknown => panic!("the fixtures have the unknown objective {unknown}"),
        };
        let shifts = self.mirrored.iter().zip(&self.shifts);
        let shifts = shifts.map(|(&is_mirrored, &[down, right])| Shift { is_mirrored, down, right }).collect();
        BatchAugmentation { shifts, mixing }
    }
}

/// The lengths of PyTorch's parameter tensors: each stage's kernel, scales and shifts, and the head's weights and biases.
fn parameter_tensors(m: usize) -> Vec<usize> {
    let stages = [[25 * m, m, m], [9 * m * 2 * m, 2 * m, 2 * m], [9 * 2 * m * 4 * m, 4 * m, 4 * m]];
    [stages.as_flattened(), &[4 * m * 10, 10]].concat()
}

/// The lengths of each stage's running means and variances.
fn statistics_tensors(m: usize) -> Vec<usize> {
    vec![m, m, 2 * m, 2 * m, 4 * m, 4 * m]
}

/// Compares two lists that each hold tensors of these lengths, one after another.
fn assert_tensors_match(what: &str, got: &[f32], want: &[f32], lengths: &[usize], settings: &Settings) {
    assert_eq!(got.len(), want.len());
    assert_eq!(lengths.iter().sum::<usize>(), want.len());
    let mut start = 0;
    for (tensor, &length) in lengths.iter().enumerate() {
        let got = &got[start..][..length];
        let want = &want[start..][..length];
        let largest = want.iter().map(|value| value.abs()).fold(0.0, f32::max);
        for (got, want) in got.iter().zip(want) {
            let is_close = (got - want).abs() <= TOLERANCE * largest;
            assert!(is_close, "{what}, tensor {tensor} of size {largest}: {got}, not {want}, for {settings:?}");
        }
        start += length;
    }
}

#[cfg_attr(not(target_arch = "wasm32"), test)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
fn all_cases_match_the_oracle() {
    let Fixtures { pixels, labels, cases } = serde_json::from_str(include_str!("oracle/photo_fixtures.json")).unwrap();
    let images: Vec<Image> = pixels.iter().map(|bytes| Image::from_bytes(bytes)).collect();
    assert_eq!(cases.len(), 9);
    for case in cases {
        let settings = &case.settings;
        let Settings { m, steps, eta, momentum, decay, tau, .. } = *settings;
        let optimiser = OptimiserSettings { eta, momentum, decay, tau, sam_steps: 0..steps };
        let mut trainer = PhotoTrainer::new(ConvNet::from_lists(m, &case.start, &[]), optimiser, steps);
        for batch in &case.batches {
            trainer.step(&images, &labels, &batch.points, &batch.augmentation(settings)).unwrap();
        }

        let network = trainer.network();
        assert_tensors_match("gradient", &trainer.gradient(), &case.gradient, &parameter_tensors(m), settings);
        assert_tensors_match("weights", &network.parameters(), &case.weights, &parameter_tensors(m), settings);
        assert_tensors_match("statistics", &network.statistics(), &case.statistics, &statistics_tensors(m), settings);
        assert_tensors_match("logits", &network.logits(&images).concat(), &case.logits, &[case.logits.len()], settings);
    }
}
