//! Looks inside a network in training, for the figures that show the learning itself.

use serde::{Deserialize, Serialize};

use super::exhibits::exhibits;
use super::lemmas::{Decomposition, switched_on};
use crate::common::{Diverged, Matrix, RunSeed, packed};
use crate::synthetic::data::distribution::DataModel;
use crate::synthetic::data::sampler::Sampler;
use crate::synthetic::data::setup::Setup;
use crate::synthetic::train::trainer::Trainer;

/// More lines than this across SAM's ascent would only overlap.
const MOST_CROSSINGS: usize = 120;

/// What is inside one network at one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interior {
    /// Each distinct patch's output.
    #[serde(with = "packed")]
    pub outputs: Vec<f32>,
    /// For each filter, γ and the mean ρ over its own label's points (Chen et al., Lemma 3.3).
    pub coefficients: Vec<[f32; 2]>,
    /// The filters' sum with [`Inspector::signs`], in the basis of [`Sampler`].
    #[serde(with = "packed")]
    pub filter: Vec<f32>,
    /// For each of the [`exhibits`], its feature and then its distinct noise vectors.
    pub responses: Vec<Response>,
    /// For each of them, the outputs of as many fresh noise vectors.
    pub fresh_outputs: Vec<f32>,
    /// Noise pre-activations that are switched on, before and after SAM's ascent: an even sample, if there are many.
    pub crossings: Vec<[f32; 2]>,
}

/// One patch on its way through the network. Each pair is of sums over the filters for +1, and over those for −1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    /// Of ⟨w, x⟩.
    pub before: [f32; 2],
    /// Of φ(⟨w, x⟩).
    pub after: [f32; 2],
}

/// Looks inside one trainer.
pub struct Inspector {
    setup: Setup,
    seed: RunSeed,
    /// Most networks are never looked into, so this waits until it is wanted.
    shown: Option<Shown>,
    /// Interiors whose filter still lacks the part with these coefficients.
    noted: Vec<(Interior, Matrix)>,
}

/// The exhibits' patches, their fresh noise with its products with the training set, and the way to γ and ρ.
struct Shown {
    patches: Vec<usize>,
    fresh: Matrix,
    products: Matrix,
    decomposition: Decomposition,
}

impl Inspector {
    /// An inspector for a trainer on this run's problem.
    pub fn new(setup: Setup, seed: RunSeed) -> Self {
        Self { setup, seed, shown: None, noted: Vec::new() }
    }

    /// How the filters for +1 and for −1 count in the one that is pictured. A feature belongs to one label, whereas
    /// the signal serves both.
    pub fn signs(model: &DataModel) -> [f32; 2] {
        match model {
            DataModel::FeatureNoise { .. } => [1.0, 0.0],
            DataModel::SignalNoise { .. } => [1.0, -1.0],
        }
    }

    /// Notes the inside at the present step.
    pub fn note(&mut self, trainer: &mut Trainer) -> Result<(), Diverged> {
        let Setup { data, network, .. } = &self.setup;
        let (outputs, crossings) = (trainer.outputs()?.to_vec(), switched_on(data, trainer)?);
        let shown = self.shown.get_or_insert_with(|| Shown::new(&self.setup, self.seed, trainer));
        let filters = trainer.filters();

        let response = |&patch: &usize| {
            let sums = |of: &dyn Fn(f32) -> f32| {
                [1.0, -1.0]
                    .map(|label| network.filters_for(label).map(|filter| of(filters.pre().row(filter)[patch])).sum())
            };
            Response { before: sums(&|pre| pre), after: sums(&|pre| network.activation(pre)) }
        };
        let mut fresh_outputs = Matrix::zeros(1, shown.fresh.rows());
        network.outputs(&filters.respond(&shown.fresh, &shown.products), fresh_outputs.all_mut());
        let signs = Self::signs(&data.model).map(|sign| vec![sign; network.m]).concat();
        let (filter, rest) = filters.combined(&signs);
        let interior = Interior {
            outputs,
            coefficients: shown.decomposition.coefficients(trainer),
            filter,
            responses: shown.patches.iter().map(response).collect(),
            fresh_outputs: fresh_outputs.row(0).to_vec(),
            crossings: crossings.iter().copied().step_by(crossings.len().div_ceil(MOST_CROSSINGS).max(1)).collect(),
        };
        self.noted.push((interior, rest));
        Ok(())
    }

    /// What was noted since the last call. Their filters share one pass over the patches, which is most of the cost.
    pub fn take(&mut self, trainer: &Trainer) -> Vec<Interior> {
        if self.noted.is_empty() {
            return Vec::new();
        }
        let geometry = &trainer.problem().geometry;
        let coefficients = Matrix::from_rows(self.noted.len(), geometry.patches(), |index, row| {
            row.copy_from_slice(self.noted[index].1.row(0))
        });
        let rests = geometry.vectors().combine_rows(&coefficients);
        let completed = self.noted.drain(..).enumerate().map(|(index, (mut interior, _))| {
            interior.filter.iter_mut().zip(rests.row(index)).for_each(|(value, rest)| *value += rest);
            interior
        });
        completed.collect()
    }
}

impl Shown {
    fn new(setup: &Setup, seed: RunSeed, trainer: &Trainer) -> Self {
        let (data, layout, sampler) = (&setup.data, &trainer.problem().layout, Sampler::new(setup, seed));
        let points = exhibits(data, layout);
        let own = |&point: &usize| [layout.feature_of(point)].into_iter().chain(data.noise_patches(point));
        let fresh = Matrix::from_rows(points.len() * data.noises(), sampler.width(), |index, row| {
            row.copy_from_slice(&sampler.fresh_noise(index / data.noises(), index % data.noises())[..row.len()]);
        });
        Self {
            patches: points.iter().flat_map(own).collect(),
            products: trainer.problem().geometry.vectors().dot_rows(&fresh),
            fresh,
            decomposition: Decomposition::new(data, trainer.problem()),
        }
    }
}
