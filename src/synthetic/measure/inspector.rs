//! Takes snapshots of a network in training, for the figures that show its filters and its response to single patches.
//!
//! The costly part of a snapshot is the filter that is drawn as an image. The trainer holds W = anchor + A·X, and
//! multiplying A·X out takes a pass over all the patches X. So snapshots wait without that part, and several are
//! completed in one pass.

use serde::{Deserialize, Serialize};

use super::examples::example_points;
use super::lemmas::{AscentShift, FilterCoefficients};
use super::observer::Measurement;
use super::race::Race;
use crate::common::{Diverged, Matrix, RunSeed, packed};
use crate::synthetic::data::distribution::DataModel;
use crate::synthetic::data::problem::Problem;
use crate::synthetic::data::sampler::Sampler;
use crate::synthetic::data::setup::SyntheticSetup;
use crate::synthetic::train::trainer::GramTrainer;

/// The figure of SAM's ascent draws a line for each shift, and more lines than this would only overlap.
const MAX_ASCENT_SHIFTS: usize = 120;

/// What the figures show of one synthetic network at one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SyntheticSnapshot {
    /// Each distinct patch's output.
    #[serde(with = "packed")]
    pub outputs: Vec<f32>,
    /// Each filter's coefficients of signal and of noise.
    pub coefficients: Vec<FilterCoefficients>,
    /// The sum of the filters under [`Inspector::filter_weights`], in the basis of [`Sampler`].
    #[serde(with = "packed")]
    pub filter: Vec<f32>,
    /// For each of the [`example_points`], the response to its feature and then to each of its noise vectors.
    pub responses: Vec<PatchResponse>,
    /// For each example point, the outputs on as many unseen noise vectors as it has.
    pub fresh_outputs: Vec<f32>,
    /// How SAM's ascent moves the active noise pre-activations: an evenly spaced sample, if there are many.
    pub ascent_shifts: Vec<AscentShift>,
    /// How far each kind of point is fitted, and by which of its patches.
    pub race: Race,
}

/// One patch x on its way through the network. Each array has a sum over the filters of +1, and one over those of −1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatchResponse {
    /// The sums of w·x.
    pub pre_activations: [f32; 2],
    /// The sums of φ(w·x).
    pub activations: [f32; 2],
}

/// Takes snapshots of one trainer.
pub struct Inspector {
    setup: SyntheticSetup,
    seed: RunSeed,
    /// Most networks are never inspected, so these are drawn for the first snapshot.
    examples: Option<ExamplePatches>,
    pending: Vec<PendingSnapshot>,
}

/// The patches whose responses a snapshot holds.
struct ExamplePatches {
    /// The indices of the example points' distinct patches.
    training_patches: Vec<usize>,
    /// Unseen noise vectors, one in each row.
    fresh_noise: Matrix,
    /// Their inner products with the training set's distinct patches.
    fresh_products: Matrix,
}

/// A snapshot whose `filter` still lacks `coefficients` · X.
struct PendingSnapshot {
    snapshot: SyntheticSnapshot,
    coefficients: Matrix,
}

impl Inspector {
    /// An inspector for a trainer on the problem of this setup and seed.
    pub fn new(setup: SyntheticSetup, seed: RunSeed) -> Self {
        Self { setup, seed, examples: None, pending: Vec::new() }
    }

    /// What each filter counts for in the one that is drawn. A feature belongs to one label, so only the filters of +1
    /// are summed. The signal serves both labels with opposite signs, so those of −1 are subtracted.
    pub fn filter_weights(setup: &SyntheticSetup) -> Vec<f32> {
        let negative_weight = match setup.data.model {
            DataModel::FeatureNoise { .. } => 0.0,
            DataModel::SignalNoise { .. } => -1.0,
        };
        let mut weights = vec![1.0; setup.network.m];
        weights.resize(2 * setup.network.m, negative_weight);
        weights
    }

    /// Takes a snapshot at the present step, which is also when the `measurement` must have been made.
    pub fn take_snapshot(&mut self, trainer: &mut GramTrainer, measurement: Measurement) -> Result<(), Diverged> {
        let slopes = trainer.slopes()?;
        let race = Race::new(&self.setup.data, &trainer.problem().layout, &measurement.outputs, slopes.as_deref());
        let examples =
            self.examples.get_or_insert_with(|| ExamplePatches::new(&self.setup, self.seed, trainer.problem()));
        let filters = trainer.filters();

        let fresh_pre_activations = filters.pre_activations_of(&examples.fresh_noise, &examples.fresh_products);
        let mut fresh_outputs = Matrix::zeros(1, examples.fresh_noise.rows());
        self.setup.network.forward(&fresh_pre_activations, fresh_outputs.all_tiles_mut());

        let filter_sum = filters.weighted_sum(&Self::filter_weights(&self.setup));
        let shift_spacing = measurement.ascent_shifts.len().div_ceil(MAX_ASCENT_SHIFTS).max(1);
        let snapshot = SyntheticSnapshot {
            outputs: measurement.outputs,
            coefficients: measurement.coefficients,
            filter: filter_sum.anchor_part,
            responses: examples.training_patches.iter().map(|&patch| PatchResponse::new(trainer, patch)).collect(),
            fresh_outputs: fresh_outputs.row(0).to_vec(),
            ascent_shifts: measurement.ascent_shifts.iter().step_by(shift_spacing).copied().collect(),
            race,
        };
        self.pending.push(PendingSnapshot { snapshot, coefficients: filter_sum.coefficients });
        Ok(())
    }

    /// Completes the snapshots that were taken since the last call, and hands them over.
    pub fn drain_snapshots(&mut self, trainer: &GramTrainer) -> Vec<SyntheticSnapshot> {
        if self.pending.is_empty() {
            return Vec::new();
        }
        let geometry = &trainer.problem().geometry;
        let coefficients = Matrix::from_rows(self.pending.len(), geometry.patch_count(), |index, row| {
            row.copy_from_slice(self.pending[index].coefficients.row(0));
        });
        let missing_parts = geometry.patches().combine_rows(&coefficients);

        let mut snapshots = Vec::new();
        for (index, PendingSnapshot { mut snapshot, .. }) in self.pending.drain(..).enumerate() {
            for (coordinate, missing) in snapshot.filter.iter_mut().zip(missing_parts.row(index)) {
                *coordinate += missing;
            }
            snapshots.push(snapshot);
        }
        snapshots
    }
}

impl PatchResponse {
    fn new(trainer: &GramTrainer, patch: usize) -> Self {
        let network = trainer.network();
        let by_filter = trainer.filters().pre_activations();
        let on_filters_of = |label| network.filters_for(label).map(|filter| by_filter.row(filter)[patch]);
        Self {
            pre_activations: [1.0, -1.0].map(|label| on_filters_of(label).sum()),
            activations: [1.0, -1.0].map(|label| on_filters_of(label).map(|t| network.activation(t)).sum()),
        }
    }
}

impl ExamplePatches {
    #[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
    fn new(setup: &SyntheticSetup, seed: RunSeed, problem: &Problem) -> Self {
        let data = &setup.data;
        let points = example_points(data, &problem.layout);
        let mut training_patches = Vec::new();
        for &point in &points {
            training_patches.push(problem.layout.feature_of(point));
            training_patches.extend(data.noise_patches(point));
        }

        let sampler = Sampler::new(setup, seed);
        let fresh_noise = Matrix::from_rows(points.len() * data.noises_per_point(), sampler.width(), |index, row| {
            let vector = sampler.fresh_noise(index / data.noises_per_point(), index % data.noises_per_point());
            // Its extra last coordinate is orthogonal to every filter.
            row.copy_from_slice(&vector[..row.len()]);
        });
        let fresh_products = problem.geometry.patches().dot_rows(&fresh_noise);
        Self { training_patches, fresh_noise, fresh_products }
    }
}
