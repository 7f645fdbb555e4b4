//! Checks the synthetic model against PyTorch in double precision, natively and in wasm.
//!
//! `oracle/make_fixtures.py` trains each case literally, on explicit patches. This trains the same cases in Gram space,
//! and compares the loss, the sharpness, the patch outputs and W·Wᵀ at several steps.

#![cfg(test)]

use std::rc::Rc;

use featurelab::common::{Batches, Matrix, OptimiserSettings};
use featurelab::synthetic::{Geometry, GramTrainer, Network, PointLayout, Problem, Sharpness, SyntheticObjective};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    name: String,
    network: NetworkSettings,
    objective: String,
    cut: usize,
    blend: f32,
    eta: f32,
    momentum: f32,
    decay: f32,
    tau: f32,
    sam_steps: [u32; 2],
    batches: Option<Vec<Vec<usize>>>,
    /// Each point's patches. It is empty where they are those of the case before.
    #[serde(default, rename = "x")]
    points: Vec<Vec<Vec<f32>>>,
    #[serde(rename = "y")]
    labels: Vec<f32>,
    #[serde(rename = "w0")]
    initial_filters: Vec<Vec<f32>>,
    expected: Vec<Expected>,
}

#[derive(Deserialize)]
struct NetworkSettings {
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
        let mut patch_indices = Vec::new();
        for patch in self.points.iter().flatten() {
            let index = distinct.iter().position(|known| known == patch).unwrap_or(distinct.len());
            if index == distinct.len() {
                distinct.push(patch.clone());
            }
            patch_indices.push(index);
        }
        let layout = PointLayout { places: self.points[0].len(), labels: self.labels.clone(), patch_indices };
        Problem { layout, geometry: Geometry::new(matrix(&self.initial_filters), matrix(&distinct), 0) }
    }

    fn trainer(&self, problem: Rc<Problem>) -> GramTrainer {
        let NetworkSettings { beta, r, scale } = self.network;
        let objective = match self.objective.as_str() {
            "erm" => SyntheticObjective::Erm,
            "cutout" => SyntheticObjective::Cutout(self.cut),
            "mixup" => SyntheticObjective::Mixup(self.blend),
            "cutmix" => SyntheticObjective::CutMix,
            unknown => panic!("the fixtures have the unknown objective {unknown}"),
        };
        let size = self.batches.as_ref().map_or(self.labels.len(), |batches| batches[0].len());
        // Each epoch's order is the one in which PyTorch visited the points.
        let mut visits = self.batches.clone().unwrap_or_default().into_iter().flatten();
        let batches = Batches::with_shuffle(self.labels.len(), size, move |order| {
            for (entry, point) in order.iter_mut().zip(&mut visits) {
                *entry = point;
            }
        });
        let Self { eta, momentum, decay, tau, .. } = *self;
        let [sam_from, sam_until] = self.sam_steps;
        let optimiser = OptimiserSettings { eta, momentum, decay, tau, sam_steps: sam_from..sam_until };
        let network = Network { m: self.initial_filters.len() / 2, beta, r, scale };
        GramTrainer::new(problem, network, objective, optimiser, batches)
    }
}

#[cfg_attr(not(target_arch = "wasm32"), test)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
fn all_cases_match_the_oracle() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("oracle/fixtures.json")).unwrap();
    assert_eq!(cases.len(), 23);
    let mut previous_points = Vec::new();
    for mut case in cases {
        if case.points.is_empty() {
            case.points = previous_points;
        }
        previous_points = case.points.clone();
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
            let outputs = trainer.outputs().unwrap().to_vec();
            check("the sharpness", Sharpness::new(&problem).of(&trainer, &outputs), expected.sharpness);
            for (&patch, &want) in problem.layout.patch_indices.iter().zip(expected.patch_outputs.iter().flatten()) {
                check("a patch output", outputs[patch].into(), want);
            }
            for (&got, &want) in trainer.filter_gram().iter().zip(expected.filter_gram.iter().flatten()) {
                check("a product of filters", got, want);
            }
        }
    }
}
