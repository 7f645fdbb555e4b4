//! Runs trained networks on images of one class with a square of another class pasted in.
//!
//! The page does this itself, between two frames, so the number of images is limited and the outputs are cached.
//!
//! The *scene* holds the settings and the results so far, with *snapshots* of the first run's networks.

use std::rc::Rc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::memo::Memo;
use super::scene::PhotoScene;
use crate::common::RunSeed;
use crate::experiment::Photos;
use crate::photos::{Image, PhotoSnapshot, SIDE, Sample, Square};

/// Each λ, the fraction of a mixed image's area that keeps its own class. The first is no mix at all.
pub const LAMBDAS: [f64; 3] = [1.0, 0.8, 0.6];
/// The multiplications that all the networks together may spend on the mixes.
const MULTIPLICATION_BUDGET: usize = 100_000_000;
/// The limits on the number of mixed images, whatever that budget allows.
const MIN_MIXES: usize = 24;
const MAX_MIXES: usize = 200;

thread_local! {
    static OUTPUTS: Memo<MixInputs, MixedOutputs> = const { Memo::new() };
}

/// All that the outputs depend on.
#[derive(PartialEq)]
struct MixInputs {
    /// With the seed, this determines the training images.
    model: Photos,
    seed: RunSeed,
    has_photos_loaded: bool,
    base_class: usize,
    pasted_class: usize,
    /// Each method's network, if it is known.
    snapshots: Vec<Option<PhotoSnapshot>>,
}

/// The networks' outputs at each λ.
pub struct MixedOutputs {
    /// For each of the [`LAMBDAS`] and each method, the base class's logit less the pasted class's on each image.
    /// A method whose network is not known has none.
    pub margins: [Vec<Vec<f64>>; LAMBDAS.len()],
    /// How many random mixes there are at each λ below 1.
    pub mixes: usize,
    /// Whether the training set has no image of one of the two classes.
    pub lacks_a_class: bool,
}

impl MixedOutputs {
    /// For the link's two classes, and the first run's networks at the timeline's step.
    pub fn of(scene: &PhotoScene) -> Rc<Self> {
        let [base_class, pasted_class] = scene.link.viewing.pair;
        let inputs = MixInputs {
            model: scene.model.clone(),
            seed: scene.settings.seed(0),
            has_photos_loaded: scene.sample.is_some(),
            base_class,
            pasted_class,
            snapshots: scene.methods().iter().map(|&method| scene.snapshot(method).as_deref().cloned()).collect(),
        };
        OUTPUTS.with(|memo| memo.get(inputs, |inputs| Self::compute(inputs, scene.sample.as_deref())))
    }

    fn compute(inputs: &MixInputs, sample: Option<&Sample>) -> Self {
        let images_of = |class| sample.map(|sample| images_labelled(sample, class)).unwrap_or_default();
        let bases = images_of(inputs.base_class);
        let donors = images_of(inputs.pasted_class);
        let cost_of_one_mix = (LAMBDAS.len() - 1) * inputs.snapshots.len() * inputs.model.forward_cost();
        let mixes = (MULTIPLICATION_BUDGET / cost_of_one_mix).clamp(MIN_MIXES, MAX_MIXES);

        let networks: Vec<_> =
            inputs.snapshots.iter().map(|snapshot| Some(snapshot.as_ref()?.network(inputs.model.m))).collect();
        let margins = LAMBDAS.map(|lambda| {
            let images = if lambda == 1.0 {
                bases.iter().copied().take(mixes).collect()
            } else {
                random_mixes(&bases, &donors, pasted_side(lambda), mixes)
            };
            let mut of_each_method = Vec::new();
            for network in &networks {
                let logits = network.as_ref().map(|network| network.logits(&images)).unwrap_or_default();
                let margins = logits.iter().map(|logits| logits[inputs.base_class] - logits[inputs.pasted_class]);
                of_each_method.push(margins.map(f64::from).collect());
            }
            of_each_method
        });
        Self { margins, mixes, lacks_a_class: sample.is_some() && (bases.is_empty() || donors.is_empty()) }
    }
}

/// The side in pixels of the square that leaves this fraction of an image uncovered.
pub fn pasted_side(lambda: f64) -> usize {
    (SIDE as f64 * (1.0 - lambda).sqrt()).round() as usize
}

/// The first training images with a label.
fn images_labelled(sample: &Sample, class: usize) -> Vec<Image> {
    let points = (0..sample.labels.len()).filter(|&point| sample.labels[point] == class);
    points.take(MAX_MIXES).map(|point| sample.image(point)).collect()
}

/// Random base images, each with a square from a random donor. The seed is fixed, so every step has the same mixes.
fn random_mixes(bases: &[Image], donors: &[Image], side: usize, count: usize) -> Vec<Image> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(side as u64);
    let mut mixes = Vec::new();
    for _ in 0..count {
        let Some(&(mut image)) = bases.choose(&mut random) else { break };
        let Some(donor) = donors.choose(&mut random) else { break };
        let top = random.random_range(0..=SIDE - side);
        let left = random.random_range(0..=SIDE - side);
        Square { rows: top..top + side, columns: left..left + side }.paste(donor, &mut image);
        mixes.push(image);
    }
    mixes
}
