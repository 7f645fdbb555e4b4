//! Trains the convolutional network by SGD or SAM, with a learning rate that falls to zero along a cosine.
//!
//! SAM takes both of its gradients on the same augmented batch, and only the first pass updates batch normalisation's
//! running statistics.

use std::f64::consts::PI;

use super::augment::BatchAugmentation;
use super::backprop::{Backprop, ImageBatch, SoftLabel};
use super::image::Image;
use super::network::ConvNet;
use super::tensor::GROUP_IMAGES;
use crate::common::kernels::matrix::{add_scaled, dot};
use crate::common::{Diverged, Matrix, OptimiserSettings};

/// One convolutional network in training.
///
/// # Example
///
/// A short run of CutMix on 200 images:
///
/// ```
/// use featurelab::common::{Metric, OptimiserSettings, RunSeed};
/// use featurelab::photos::{
///     Augmentation, BatchLoader, Collection, ConvNet, Dataset, METRICS, PhotoSetup, PhotoTrainer, Sample,
/// };
///
/// let seed = RunSeed { seed: 0, run: 0 };
/// let setup = PhotoSetup { n: 200, test_points: 200, pixel_noise: 0.0, flip: 0.0 };
/// let collection = Collection::get().expect("a native program has the photos built in");
/// let dataset = Dataset::new(Sample::new(collection, setup, seed), setup.test_points);
///
/// let steps = 100;
/// let optimiser = OptimiserSettings { eta: 0.1, momentum: 0.9, decay: 5e-4, tau: 0.0, sam_steps: 0..0 };
/// let mut trainer = PhotoTrainer::new(ConvNet::new(8, seed), optimiser, steps);
/// let mut loader = BatchLoader::new(setup.n, 20, Augmentation::CutMix, 0, seed);
/// for _ in 0..steps {
///     let (points, augmentation) = loader.next_batch();
///     trainer.step(&dataset.training_images, &dataset.sample.labels, &points, &augmentation)?;
/// }
///
/// let evaluation = dataset.evaluate(trainer.network())?;
/// let test_error = METRICS.iter().position(|&metric| metric == Metric::TestError).unwrap();
/// assert!(evaluation.values[test_error] < 0.7, "guessing would give 0.9");
/// # Ok::<(), featurelab::common::Diverged>(())
/// ```
pub struct PhotoTrainer {
    network: ConvNet,
    optimiser: OptimiserSettings,
    steps_taken: u32,
    /// The steps over which the learning rate falls to zero.
    total_steps: u32,
    batch: ImageBatch,
    backprop: Backprop,
    /// The last gradient, in the layout of the network's parameters.
    gradient: Matrix,
    velocity: Matrix,
}

impl PhotoTrainer {
    /// For a run of this many steps.
    pub fn new(network: ConvNet, optimiser: OptimiserSettings, total_steps: u32) -> Self {
        let zeros = Matrix::zeros(1, network.architecture.list_length());
        Self {
            network,
            optimiser,
            steps_taken: 0,
            total_steps,
            batch: ImageBatch::default(),
            backprop: Backprop::default(),
            gradient: zeros.clone(),
            velocity: zeros,
        }
    }

    /// The network as it stands.
    pub fn network(&self) -> &ConvNet {
        &self.network
    }

    /// The last update's gradient, in PyTorch's order.
    pub fn gradient(&self) -> Vec<f32> {
        self.network.in_pytorch_order(&self.gradient)
    }

    /// Makes one update. The batch is the training set's `images` and `labels` at the indices `points`, augmented.
    ///
    /// # Errors
    ///
    /// If the gradient or the batch's statistics are not finite. The parameters are then unchanged.
    pub fn step(
        &mut self,
        images: &[Image],
        labels: &[usize],
        points: &[usize],
        augmentation: &BatchAugmentation,
    ) -> Result<(), Diverged> {
        self.load_batch(images, labels, points, augmentation);
        self.backprop.compute_gradient(&self.network, &self.batch, &mut self.gradient)?;
        self.backprop.update_running_moments(&mut self.network);
        if self.optimiser.uses_sam_at(self.steps_taken) {
            self.replace_gradient_by_sams()?;
        }

        // PyTorch's SGD: v ← momentum·v + g + decay·w, and then w ← w − learning rate·v.
        let learning_rate = self.learning_rate();
        self.velocity.scale_and_add(self.optimiser.momentum, 1.0, &self.gradient);
        self.velocity.scale_and_add(1.0, self.optimiser.decay, &self.network.parameters);
        self.network.parameters.scale_and_add(1.0, -learning_rate, &self.velocity);
        self.steps_taken += 1;
        Ok(())
    }

    /// g ← ∇L(w + τ·g/‖g‖). A gradient of zero has no direction, and stays as it is.
    fn replace_gradient_by_sams(&mut self) -> Result<(), Diverged> {
        let norm = dot(self.gradient.all_tiles(), self.gradient.all_tiles()).sqrt();
        if !norm.is_normal() {
            return Ok(());
        }
        let mut ascended = self.network.clone();
        add_scaled(ascended.parameters.all_tiles_mut(), self.optimiser.tau / norm, self.gradient.all_tiles());
        self.backprop.compute_gradient(&ascended, &self.batch, &mut self.gradient)
    }

    /// η · (1 + cos(π·step/steps)) / 2.
    fn learning_rate(&self) -> f32 {
        let angle = PI * f64::from(self.steps_taken) / f64::from(self.total_steps);
        let fraction = (1.0 + angle.cos()) / 2.0;
        self.optimiser.eta * fraction as f32
    }

    fn load_batch(&mut self, images: &[Image], labels: &[usize], points: &[usize], augmentation: &BatchAugmentation) {
        // The spare images must be zeros, and not what a longer batch left there.
        self.batch.images.truncate(points.len());
        self.batch.images.resize(points.len().next_multiple_of(GROUP_IMAGES), Image::zeros());
        self.batch.labels.clear();
        for (index, (&point, image)) in points.iter().zip(&mut self.batch.images).enumerate() {
            let partner = augmentation.partner(index);
            let partner_point = points[partner.index];
            augmentation.apply(index, &images[point], &images[partner_point], image);

            let mut label = SoftLabel::default();
            label[labels[point]] += 1.0 - partner.weight;
            label[labels[partner_point]] += partner.weight;
            self.batch.labels.push(label);
        }
    }
}
