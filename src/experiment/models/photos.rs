//! The convolutional network on photographs as a [`Trainable`]: its settings from the parameters, its limits and costs,
//! and the start of its training. The training itself is in [`crate::photos`].

use std::rc::Rc;

use super::trainable::{CachedDataset, Memory, Recipe, Snapshot, Trainable, Training, TrainingCache};
use crate::common::{Diverged, Metric, Probes, RunSeed};
use crate::experiment::method::Objective;
use crate::experiment::params::{Key, Per, Refusal, Values};
use crate::photos::{
    Augmentation, BatchLoader, Collection, ConvNet, Dataset, Image, METRICS, POOL, PhotoSetup, PhotoSnapshot,
    PhotoTrainer, Predictions, Sample, TESTS,
};

/// The limit on m, the channels of the first convolution.
const MAX_FILTERS: usize = 64;
/// About the multiplications that a browser makes in an hour, which is the longest that one network may take.
const MULTIPLICATIONS_PER_HOUR: f64 = 1e14;
/// A backward pass costs two forward ones, so a step costs three.
const FORWARD_PASSES_PER_STEP: usize = 3;
/// Measuring costs as much as twenty steps, so curves have few records: at these fractions of the run.
const RECORDED_FRACTIONS: [f64; 8] = [0.0, 0.02, 0.06, 0.15, 0.3, 0.5, 0.75, 1.0];
/// One image's activations for each filter of the first block. Each later block has twice the filters on a smaller grid.
const ACTIVATIONS_PER_FILTER: usize = 14 * 14 + 2 * 7 * 7 + 4 * 4 * 4;
/// The bytes of those activations and of their gradients.
const BYTES_PER_FILTER: usize = 2 * size_of::<f32>() * ACTIVATIONS_PER_FILTER;
/// Filters are stored in blocks of this many, for SIMD.
const FILTERS_PER_BLOCK: usize = 8;

/// The images, the network, and what is done to the images.
#[derive(Clone, Debug, PartialEq)]
pub struct Photos {
    /// The images that the methods share.
    pub setup: PhotoSetup,
    /// Filters in the first block.
    pub m: usize,
    /// The side of Cutout's square, in pixels.
    pub hole: usize,
    /// How many pixels an image may be moved by.
    pub shift: usize,
    batch: usize,
    steps: u32,
    /// A parameter that is given per dimension, which photographs do not have. [`Trainable::check`] refuses it.
    per_dimension: Option<Key>,
}

/// One network in training.
struct PhotoRun {
    dataset: Rc<Dataset>,
    loader: BatchLoader,
    trainer: PhotoTrainer,
    /// Those of the last measurement, which a snapshot reuses.
    predictions: Predictions,
    snapshots: Vec<Snapshot>,
}

impl Photos {
    pub(super) fn new(values: &Values) -> Self {
        let setup = PhotoSetup {
            n: values.n as usize,
            test_points: values.test_points as usize,
            pixel_noise: values.pixel_noise,
            flip: values.flip,
        };
        let per_dimension = if values.eta.per != Per::One {
            Some(Key::Eta)
        } else if values.tau.per != Per::One && values.has_effect(Key::Tau) {
            Some(Key::Tau)
        } else {
            None
        };
        Self {
            setup,
            m: values.m as usize,
            hole: values.hole as usize,
            shift: values.shift as usize,
            batch: values.batch_size(),
            steps: values.steps,
            per_dimension,
        }
    }

    /// A run's images: those in the cache if they are the same, and otherwise new ones, which replace them.
    fn dataset(&self, seed: RunSeed, cache: &mut TrainingCache) -> Rc<Dataset> {
        // The old images are freed before the new ones are drawn.
        cache.photos.take_if(|cached| cached.setup != self.setup || cached.seed != seed);
        let cached = cache.photos.get_or_insert_with(|| {
            let collection = Collection::get().expect("the photos arrive before a plan that needs them");
            let sample = Sample::new(collection, self.setup, seed);
            let dataset = Rc::new(Dataset::new(sample, self.setup.test_points));
            CachedDataset { setup: self.setup, seed, dataset }
        });
        cached.dataset.clone()
    }

    /// The batches that a recipe trains on.
    pub fn batch_loader(&self, recipe: &Recipe) -> BatchLoader {
        let augmentation = match recipe.objective {
            Objective::Plain => Augmentation::Plain,
            Objective::Cutout => Augmentation::Cutout(self.hole),
            Objective::CutMix => Augmentation::CutMix,
            Objective::Mixup => Augmentation::Mixup(recipe.blend as f32),
        };
        BatchLoader::new(self.setup.n, recipe.batch, augmentation, self.shift, recipe.seed)
    }

    /// The multiplications in one image's forward pass, roughly.
    fn forward_cost(&self) -> usize {
        // 14 × 14 positions, with a 5 × 5 kernel for each of m channels.
        let first_convolution = 4900 * self.m;
        // Both their input and their output channels grow with m.
        let later_convolutions = 1700 * self.m * self.m;
        first_convolution + later_convolutions
    }
}

impl Trainable for Photos {
    fn check(&self) -> Result<(), Refusal> {
        check_at_most(Key::N, self.setup.n, POOL)?;
        check_at_most(Key::TestPoints, self.setup.test_points, TESTS)?;
        check_at_most(Key::M, self.m, MAX_FILTERS)?;
        if let Some(key) = self.per_dimension {
            return Err(Refusal::NoDimension { key: key.id() });
        }
        let per_image = FORWARD_PASSES_PER_STEP * self.forward_cost();
        let hours = per_image as f64 * self.batch as f64 * f64::from(self.steps) / MULTIPLICATIONS_PER_HOUR;
        if hours > 1.0 { Err(Refusal::TooMuchWork { hours }) } else { Ok(()) }
    }

    fn memory(&self) -> Memory {
        // The training images may be held twice, with their own noise and with fresh noise.
        let image_bytes = (2 * self.setup.n + self.setup.test_points + self.batch) * size_of::<Image>();
        let activation_bytes = self.batch * self.m.next_multiple_of(FILTERS_PER_BLOCK) * BYTES_PER_FILTER;
        let megabytes = (image_bytes + activation_bytes) as f64 / 1e6;
        Memory { megabytes, keys: &["batch", "m"] }
    }

    fn step_cost(&self, _: Objective) -> usize {
        self.forward_cost().saturating_mul(FORWARD_PASSES_PER_STEP * self.batch)
    }

    fn metrics(&self) -> Vec<Metric> {
        METRICS.into()
    }

    fn recorded_steps(&self, last: u32) -> Vec<u32> {
        RECORDED_FRACTIONS.map(|fraction| (fraction * f64::from(last)).round() as u32).into()
    }

    fn start(&self, recipe: Recipe, cache: &mut TrainingCache) -> Box<dyn Training> {
        let dataset = self.dataset(recipe.seed, cache);
        let network = ConvNet::new(self.m, recipe.seed);
        let trainer = PhotoTrainer::new(network, recipe.optimiser.clone(), self.steps);
        Box::new(PhotoRun {
            dataset,
            loader: self.batch_loader(&recipe),
            trainer,
            predictions: Predictions::default(),
            snapshots: Vec::new(),
        })
    }
}

fn check_at_most(key: Key, value: usize, most: usize) -> Result<(), Refusal> {
    if value > most { Err(Refusal::TooManyForPhotos { key: key.id(), value, most }) } else { Ok(()) }
}

impl Training for PhotoRun {
    fn step(&mut self) -> Result<(), Diverged> {
        let (points, augmentation) = self.loader.next_batch();
        self.trainer.step(&self.dataset.training_images, &self.dataset.sample.labels, &points, &augmentation)
    }

    fn measure(&mut self, _: Probes) -> Result<Vec<f32>, Diverged> {
        let evaluation = self.dataset.evaluate(self.trainer.network())?;
        self.predictions = evaluation.predictions;
        Ok(evaluation.values)
    }

    fn take_snapshot(&mut self) -> Result<(), Diverged> {
        self.snapshots.push(Snapshot::Photos(PhotoSnapshot::new(self.trainer.network(), self.predictions.clone())));
        Ok(())
    }

    fn drain_snapshots(&mut self) -> Vec<Snapshot> {
        std::mem::take(&mut self.snapshots)
    }
}
