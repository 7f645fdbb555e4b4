//! The network on photographs against float64 PyTorch (`oracle/make_photo_fixtures.py`), natively and in wasm.

#![cfg(test)]

use featurelab::common::Optimiser;
use featurelab::photos::{Changes, Image, Mixing, Network, Shift, Square, Trainer};
use serde::Deserialize;

#[derive(Deserialize)]
struct Fixtures {
    pixels: Vec<Vec<u8>>,
    labels: Vec<usize>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    settings: Settings,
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
    fn changes(&self, settings: &Settings) -> Changes {
        let squares = Vec::from_iter(self.centres.iter().map(|&centre| Square::new(centre, self.side)));
        let mixing = match settings.objective.as_str() {
            "erm" => Mixing::Plain,
            "cutout" => Mixing::Cutout(squares),
            "cutmix" => Mixing::CutMix(squares[0].clone(), self.others.clone()),
            _ => Mixing::Mixup(settings.blend, self.others.clone()),
        };
        let shifts = self.mirrored.iter().zip(&self.shifts).map(|(&is_mirrored, &by)| Shift { is_mirrored, by });
        Changes { shifts: shifts.collect(), mixing }
    }
}

#[cfg_attr(not(target_arch = "wasm32"), test)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
fn all_cases_match_the_oracle() {
    let Fixtures { pixels, labels, cases } = serde_json::from_str(include_str!("oracle/photo_fixtures.json")).unwrap();
    let images = Vec::from_iter(pixels.iter().map(|bytes| Image::from_bytes(bytes)));
    assert_eq!(cases.len(), 9);
    for Case { settings, start, batches, gradient, weights, statistics, logits } in cases {
        let Settings { m, steps, eta, momentum, decay, tau, .. } = settings;
        let optimiser = Optimiser { eta, momentum, decay, tau, sam_steps: 0..steps };
        let mut trainer = Trainer::new(Network::from_lists(m, &start, &[]), optimiser, steps);
        for batch in batches {
            trainer.step(&images, &labels, &batch.points, &batch.changes(&settings)).unwrap();
        }
        let network = trainer.network();
        for (what, got, want) in [
            ("gradient", trainer.gradient(), gradient),
            ("weights", network.parameters(), weights),
            ("statistics", network.statistics(), statistics),
            ("logits", network.logits(&images).concat(), logits),
        ] {
            assert_eq!(got.len(), want.len());
            for (got, want) in got.into_iter().zip(want) {
                assert!(
                    (got - want).abs() <= 1e-4 * want.abs().max(1.0),
                    "{what}: {got}, not {want}, for {settings:?}"
                );
            }
        }
    }
}
