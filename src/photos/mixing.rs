//! Runs trained networks on images of one class with a square of another class pasted in, after Oh and Yun's Figure 2.
//!
//! The reader chooses the two classes after training, so this is a request of its own, which a worker answers.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::augment::Square;
use super::collection::Collection;
use super::image::{Image, SIDE};
use super::measure::PhotoSnapshot;
use super::sample::{PhotoSetup, Sample};
use crate::common::RunSeed;

/// Each λ, the fraction of a mixed image's area that keeps its own class. The first is no mix at all.
pub const LAMBDAS: [f64; 3] = [1.0, 0.8, 0.6];
/// How many random mixes there are at each λ below 1, and the most unmixed images.
pub const MIXES: usize = 200;

/// All that the outputs depend on.
#[derive(Clone, Serialize, Deserialize)]
pub struct MixRequest {
    /// With the seed, this determines the training images.
    pub setup: PhotoSetup,
    /// The run's.
    pub seed: RunSeed,
    /// The channels in the networks' first stage.
    pub m: usize,
    /// The class of the base images, and then the one that is pasted in.
    pub classes: [usize; 2],
    /// The step of training that the networks are from.
    pub step: u32,
    /// Each method's network, if it is known.
    pub networks: Vec<Option<PhotoSnapshot>>,
}

/// The networks' outputs at each λ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MixedOutputs {
    /// The request's.
    pub classes: [usize; 2],
    /// The request's.
    pub step: u32,
    /// For each of the [`LAMBDAS`] and each method, the base class's logit less the pasted class's on each image.
    /// A method whose network is not known has none.
    pub margins: [Vec<Vec<f64>>; LAMBDAS.len()],
    /// Whether the training set has no image of one of the two classes.
    pub lacks_a_class: bool,
}

impl MixRequest {
    /// Runs the networks.
    pub fn answer(&self, collection: &'static Collection) -> MixedOutputs {
        let sample = Sample::new(collection, self.setup, self.seed);
        let [base_class, pasted_class] = self.classes;
        let bases = images_labelled(&sample, base_class);
        let donors = images_labelled(&sample, pasted_class);
        let networks: Vec<_> = self.networks.iter().map(|snapshot| Some(snapshot.as_ref()?.network(self.m))).collect();
        let margins = LAMBDAS.map(|lambda| {
            let images = if lambda == 1.0 { bases.clone() } else { random_mixes(&bases, &donors, pasted_side(lambda)) };
            let mut of_each_method = Vec::new();
            for network in &networks {
                let logits = network.as_ref().map(|network| network.logits(&images)).unwrap_or_default();
                let margins = logits.iter().map(|logits| logits[base_class] - logits[pasted_class]);
                of_each_method.push(margins.map(f64::from).collect());
            }
            of_each_method
        });
        let lacks_a_class = bases.is_empty() || donors.is_empty();
        MixedOutputs { classes: self.classes, step: self.step, margins, lacks_a_class }
    }
}

/// The side in pixels of the square that leaves this fraction of an image uncovered.
pub fn pasted_side(lambda: f64) -> usize {
    (SIDE as f64 * (1.0 - lambda).sqrt()).round() as usize
}

/// The first training images with a label.
fn images_labelled(sample: &Sample, class: usize) -> Vec<Image> {
    let points = (0..sample.labels.len()).filter(|&point| sample.labels[point] == class);
    points.take(MIXES).map(|point| sample.image(point)).collect()
}

/// Random base images, each with a square from a random donor. The seed is fixed, so every step has the same mixes.
fn random_mixes(bases: &[Image], donors: &[Image], side: usize) -> Vec<Image> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(side as u64);
    let mut mixes = Vec::new();
    for _ in 0..MIXES {
        let Some(&(mut image)) = bases.choose(&mut random) else { break };
        let Some(donor) = donors.choose(&mut random) else { break };
        let top = random.random_range(0..=SIDE - side);
        let left = random.random_range(0..=SIDE - side);
        Square { rows: top..top + side, columns: left..left + side }.paste(donor, &mut image);
        mixes.push(image);
    }
    mixes
}
