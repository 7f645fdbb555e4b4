//! Evaluates a convolutional network: its loss, its errors, what it has memorised, and how unusual the test images
//! are that it gets wrong.
//!
//! An image's *consistency* is the fraction of independently trained networks that get it right. One of low consistency
//! is unusual, as a rare feature is. Oh and Yun's theory suggests that the mistakes of Cutout and CutMix lie more among
//! those.

use serde::{Deserialize, Serialize};

use super::image::Image;
use super::network::{ConvNet, Logits, Softmax};
use super::sample::Sample;
use crate::common::{Diverged, Metric, packed, quantile};

/// The metrics in an [`Evaluation`], in order.
pub const METRICS: [Metric; 9] = [
    Metric::TrainLoss,
    Metric::TrainError,
    Metric::TestError,
    Metric::Consistency,
    Metric::ConsistencyQuartile(1),
    Metric::ConsistencyQuartile(2),
    Metric::ConsistencyQuartile(3),
    Metric::FreshNoiseError,
    Metric::WrongLabelsFitted,
];

/// A run's training and test images, decoded once for all its methods and steps.
pub struct Dataset {
    /// Which images they are, and their labels.
    pub sample: Sample,
    /// The training images, without augmentation.
    pub training_images: Vec<Image>,
    /// The same with their pixel noise drawn again, if they have any.
    with_fresh_noise: Option<Vec<Image>>,
    test_images: Vec<Image>,
}

/// How one network does on a [`Dataset`].
pub struct Evaluation {
    /// The values of [`METRICS`]. The consistencies are NaN if it makes no mistakes, and so is the fraction of wrong
    /// labels fitted if there are none.
    pub values: Vec<f32>,
    /// Its answers.
    pub predictions: Predictions,
}

/// The class that a network predicts for each image.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Predictions {
    /// For the test images.
    pub test: Vec<u8>,
    /// For the training images.
    pub training: Vec<u8>,
    /// For the training images with their pixel noise drawn again.
    pub with_fresh_noise: Vec<u8>,
}

/// What the figures show of one convolutional network at one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PhotoSnapshot {
    /// Its answers.
    pub predictions: Predictions,
    #[serde(with = "packed")]
    parameters: Vec<f32>,
    running_statistics: Vec<f32>,
}

impl Dataset {
    /// All of a sample's training images, and this many test images.
    pub fn new(sample: Sample, test_points: usize) -> Self {
        let training_images = (0..sample.labels.len()).map(|point| sample.image(point)).collect();
        let test_images = (0..test_points).map(|test| sample.test_image(test)).collect();
        let fresh_images = || (0..sample.labels.len()).map(|point| sample.image_with_fresh_noise(point)).collect();
        let with_fresh_noise = sample.has_pixel_noise().then(fresh_images);
        Self { sample, training_images, with_fresh_noise, test_images }
    }

    /// Evaluates a network with its running statistics.
    pub fn evaluate(&self, network: &ConvNet) -> Result<Evaluation, Diverged> {
        let training_logits = network.logits(&self.training_images);
        let test_logits = network.logits(&self.test_images);
        if !training_logits.iter().chain(&test_logits).flatten().all(|logit| logit.is_finite()) {
            return Err(Diverged);
        }

        let labels = &self.sample.labels;
        let mut total_loss = 0.0;
        for (logits, &label) in training_logits.iter().zip(labels) {
            total_loss += Softmax::of(logits).log_sum_exp - f64::from(logits[label]);
        }

        let fresh_logits = self.with_fresh_noise.as_ref().map(|images| network.logits(images));
        let predictions = Predictions {
            test: predicted_classes(&test_logits),
            training: predicted_classes(&training_logits),
            with_fresh_noise: predicted_classes(fresh_logits.as_ref().unwrap_or(&training_logits)),
        };
        let training_error = |classes: &[u8]| {
            let mistakes = classes.iter().zip(labels).filter(|&(&class, &label)| usize::from(class) != label);
            mistakes.count() as f64 / labels.len() as f64
        };
        let wrong_labels_fitted = predictions.fitted_wrong_labels(&self.sample).len();

        let mut consistencies_of_mistakes = Vec::new();
        for (test, &class) in predictions.test.iter().enumerate() {
            if usize::from(class) != self.sample.test_label(test) {
                consistencies_of_mistakes.push(f64::from(self.sample.consistency(test)));
            }
        }
        consistencies_of_mistakes.sort_unstable_by(f64::total_cmp);

        let test_mistakes = consistencies_of_mistakes.len() as f64;
        let quartile = |level: f64| quantile(&consistencies_of_mistakes, level).unwrap_or(f64::NAN);
        let values: [f64; METRICS.len()] = [
            total_loss / training_logits.len() as f64,
            training_error(&predictions.training),
            test_mistakes / test_logits.len() as f64,
            consistencies_of_mistakes.iter().sum::<f64>() / test_mistakes,
            quartile(0.25),
            quartile(0.5),
            quartile(0.75),
            training_error(&predictions.with_fresh_noise),
            wrong_labels_fitted as f64 / self.sample.wrongly_labelled().count() as f64,
        ];
        Ok(Evaluation { values: values.iter().map(|&value| value as f32).collect(), predictions })
    }
}

impl Predictions {
    /// Whether a training image gets the label that it was trained on, right or wrong.
    pub fn is_fitted(&self, sample: &Sample, point: usize) -> bool {
        usize::from(self.training[point]) == sample.labels[point]
    }

    /// The training images whose wrong label the network has learned.
    pub fn fitted_wrong_labels(&self, sample: &Sample) -> Vec<usize> {
        sample.wrongly_labelled().filter(|&point| self.is_fitted(sample, point)).collect()
    }
}

impl PhotoSnapshot {
    /// The snapshot of a network that made these predictions.
    pub fn new(network: &ConvNet, predictions: Predictions) -> Self {
        Self { predictions, parameters: network.parameters(), running_statistics: network.statistics() }
    }

    /// Rebuilds the network, which had `m` channels in its first stage.
    pub fn network(&self, m: usize) -> ConvNet {
        ConvNet::from_lists(m, &self.parameters, &self.running_statistics)
    }
}

fn predicted_classes(logits: &[Logits]) -> Vec<u8> {
    logits.iter().map(|logits| predicted_class(logits) as u8).collect()
}

/// The class with the largest logit, and the first such if there is a tie.
fn predicted_class(logits: &Logits) -> usize {
    (1..logits.len()).fold(0, |best, class| if logits[class] > logits[best] { class } else { best })
}
