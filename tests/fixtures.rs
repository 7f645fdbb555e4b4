//! The engine against float64 PyTorch on explicit problems (`oracle/make_fixtures.py`), natively and in wasm.

#![cfg(test)]

use std::rc::Rc;

use featurelab::common::{Batches, Matrix, Optimiser};
use featurelab::synthetic::{Geometry, Layout, Network, Objective, Problem, Sharpness, Trainer};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    name: String,
    network: Shape,
    objective: String,
    cut: usize,
    blend: f32,
    eta: f32,
    momentum: f32,
    decay: f32,
    tau: f32,
    sam_steps: [u32; 2],
    batches: Option<Vec<Vec<usize>>>,
    /// Empty where the patches are those of the case before.
    #[serde(default)]
    x: Vec<Vec<Vec<f32>>>,
    y: Vec<f32>,
    w0: Vec<Vec<f32>>,
    expected: Vec<Expected>,
}

#[derive(Deserialize)]
struct Shape {
    beta: f32,
    r: f32,
    scale: f32,
}

#[derive(Deserialize)]
struct Expected {
    step: u32,
    loss: f64,
    sharpness: f64,
    patch_outputs: Vec<Vec<f64>>,
    filter_gram: Vec<Vec<f64>>,
}

fn matrix(rows: &[Vec<f32>]) -> Matrix {
    Matrix::from_rows(rows.len(), rows[0].len(), |index, row| row.copy_from_slice(&rows[index]))
}

impl Case {
    /// Equal patches are merged, as in a sampled problem.
    fn problem(&self) -> Problem {
        let mut distinct: Vec<Vec<f32>> = Vec::new();
        let slots = self.x.iter().flatten().map(|patch| {
            distinct.iter().position(|known| known == patch).unwrap_or_else(|| {
                distinct.push(patch.clone());
                distinct.len() - 1
            })
        });
        let layout = Layout { places: self.x[0].len(), labels: self.y.clone(), slots: slots.collect() };
        Problem { layout, geometry: Geometry::new(&matrix(&self.w0), &matrix(&distinct), 0) }
    }

    fn trainer(&self, problem: Rc<Problem>) -> Trainer {
        let Shape { beta, r, scale } = self.network;
        let objective = match self.objective.as_str() {
            "erm" => Objective::Erm,
            "cutout" => Objective::Cutout(self.cut),
            "mixup" => Objective::Mixup(self.blend),
            _ => Objective::CutMix,
        };
        let size = self.batches.as_ref().map_or(self.y.len(), |batches| batches[0].len());
        let mut visits = self.batches.clone().unwrap_or_default().into_iter().flatten();
        let batches = Batches::with_shuffle(self.y.len(), size, move |order| {
            order.iter_mut().zip(visits.by_ref()).for_each(|(slot, point)| *slot = point);
        });
        let Self { eta, momentum, decay, tau, .. } = *self;
        let optimiser = Optimiser { eta, momentum, decay, tau, sam_steps: self.sam_steps[0]..self.sam_steps[1] };
        Trainer::new(problem, Network { m: self.w0.len() / 2, beta, r, scale }, objective, optimiser, batches)
    }
}

#[cfg_attr(not(target_arch = "wasm32"), test)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
fn all_cases_match_the_oracle() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("oracle/fixtures.json")).unwrap();
    assert_eq!(cases.len(), 23);
    let mut patches = Vec::new();
    for mut case in cases {
        if case.x.is_empty() {
            case.x = patches;
        }
        patches = case.x.clone();
        let problem = Rc::new(case.problem());
        let mut trainer = case.trainer(problem.clone());
        for expected in &case.expected {
            while trainer.steps_taken() < expected.step {
                trainer.step().unwrap();
            }
            let check = |what: &str, got: f64, want: f64| {
                let close = (got - want).abs() <= 1e-4 * want.abs().max(1.0);
                assert!(close, "{}, step {}: {what} is {got}, not {want}", case.name, expected.step);
            };
            check("the loss", trainer.loss().unwrap(), expected.loss);
            check("the sharpness", Sharpness::new(&problem).of(&mut trainer).unwrap(), expected.sharpness);
            let outputs = trainer.outputs().unwrap();
            for (&slot, &want) in problem.layout.slots.iter().zip(expected.patch_outputs.iter().flatten()) {
                check("a patch output", outputs[slot].into(), want);
            }
            for (&got, &want) in trainer.filter_gram().iter().zip(expected.filter_gram.iter().flatten()) {
                check("a product of filters", got, want);
            }
        }
    }
}
