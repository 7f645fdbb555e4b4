//! The network on photographs, from its parameters.

use std::rc::Rc;

use super::trainable::{Memory, Recipe, Shared, Snapshot, Trainable, Training};
use crate::common::{Diverged, Metric};
use crate::experiment::method::Objective;
use crate::experiment::params::{Key, Per, Refusal, Values};
use crate::photos::{
    Augmentation, BatchLoader, Collection, ConvNet, Dataset, Image, METRICS, POOL, PhotoSetup, PhotoSnapshot,
    PhotoTrainer, Sample, TESTS,
};

const MOST_FILTERS: usize = 64;
/// The multiplications that one network may take, which is about an hour's.
const MOST_WORK: f64 = 1e14;
/// Measuring costs as much as twenty steps, so curves have few records: at these shares of the run.
const RECORDS: [f64; 8] = [0.0, 0.02, 0.06, 0.15, 0.3, 0.5, 0.75, 1.0];
/// The bytes of one image's values and slopes, for each filter of the first block.
const BYTES_PER_FILTER: usize = 2 * 4 * (196 + 2 * 49 + 4 * 16);

/// The images, the network, and what is done to the images.
#[derive(Clone, Debug, PartialEq)]
pub struct Photos {
    /// What the methods share.
    pub setup: PhotoSetup,
    /// Filters in the first block.
    pub m: usize,
    /// The side of Cutout's square.
    pub hole: usize,
    /// How far an image may be moved.
    pub shift: usize,
    batch: usize,
    steps: u32,
    /// A parameter that is given per dimension, which photographs do not have.
    per_dimension: Option<Key>,
}

struct PhotoRun {
    dataset: Rc<Dataset>,
    loader: BatchLoader,
    trainer: PhotoTrainer,
    predictions: Vec<u8>,
    snapshots: Vec<Snapshot>,
}

impl Photos {
    pub(super) fn new(values: &Values) -> Self {
        let &Values { n, test_points, pixel_noise, flip, m, hole, shift, steps, .. } = values;
        let amounts = [(Key::Eta, values.eta), (Key::Tau, values.tau)].into_iter();
        let per_dimension = amounts.filter(|(key, amount)| amount.per != Per::One && values.has_effect(*key));
        Self {
            setup: PhotoSetup { n: n as usize, test_points: test_points as usize, pixel_noise, flip },
            m: m as usize,
            hole: hole as usize,
            shift: shift as usize,
            batch: values.batch.unwrap_or(n).min(n) as usize,
            steps,
            per_dimension: per_dimension.map(|(key, _)| key).next(),
        }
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
    pub fn forward_cost(&self) -> usize {
        4900 * self.m + 1700 * self.m * self.m
    }
}

impl Trainable for Photos {
    fn check(&self) -> Result<(), Refusal> {
        let limits = [
            (Key::N, self.setup.n, POOL),
            (Key::TestPoints, self.setup.test_points, TESTS),
            (Key::M, self.m, MOST_FILTERS),
        ];
        if let Some((key, value, most)) = limits.into_iter().find(|(_, value, most)| value > most) {
            return Err(Refusal::TooManyForPhotos { key: key.id(), value, most });
        }
        if let Some(key) = self.per_dimension {
            return Err(Refusal::NoDimension { key: key.id() });
        }
        let hours = 3.0 * self.forward_cost() as f64 * self.batch as f64 * f64::from(self.steps) / MOST_WORK;
        if hours > 1.0 { Err(Refusal::TooMuchWork { hours }) } else { Ok(()) }
    }

    fn memory(&self) -> Memory {
        let images = (self.setup.n + self.setup.test_points + self.batch) * size_of::<Image>();
        let megabytes = (images + self.batch * self.m.next_multiple_of(8) * BYTES_PER_FILTER) as f64 / 1e6;
        Memory { megabytes, keys: &["batch", "m"] }
    }

    fn step_cost(&self, _: Objective) -> usize {
        self.forward_cost().saturating_mul(3 * self.batch)
    }

    fn metrics(&self) -> Vec<Metric> {
        METRICS.into()
    }

    fn recorded_steps(&self, last: u32) -> Vec<u32> {
        RECORDS.map(|share| (share * f64::from(last)).round() as u32).into()
    }

    fn start(&self, recipe: Recipe, shared: &mut Shared) -> Box<dyn Training> {
        let (wanted, seed) = ((self.setup, recipe.seed), recipe.seed);
        shared.photos.take_if(|(known, _)| *known != wanted);
        let (_, dataset) = shared.photos.get_or_insert_with(|| {
            let collection = Collection::get().expect("the photos arrive before a plan that needs them");
            (wanted, Rc::new(Dataset::new(Sample::new(collection, self.setup, seed), self.setup.test_points)))
        });
        let trainer = PhotoTrainer::new(ConvNet::new(self.m, seed), recipe.optimiser.clone(), self.steps);
        Box::new(PhotoRun {
            dataset: dataset.clone(),
            loader: self.batch_loader(&recipe),
            trainer,
            predictions: Vec::new(),
            snapshots: Vec::new(),
        })
    }
}

impl Training for PhotoRun {
    fn step(&mut self) -> Result<(), Diverged> {
        let (points, augmentation) = self.loader.next_batch();
        self.trainer.step(&self.dataset.training_images, &self.dataset.sample.labels, &points, &augmentation)
    }

    fn measure(&mut self, _: bool) -> Result<Vec<f32>, Diverged> {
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
