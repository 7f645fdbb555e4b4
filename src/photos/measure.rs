//! A network's errors, its loss, and how consistent the images are that it gets wrong.

use serde::{Deserialize, Serialize};

use super::image::Image;
use super::network::{Logits, Network, softmax};
use super::sample::Sample;
use crate::common::{Diverged, Metric, ascending, packed, quantile};

/// What [`Examined::measure`] gives, in order.
pub const METRICS: [Metric; 7] = [
    Metric::TrainLoss,
    Metric::TrainError,
    Metric::TestError,
    Metric::Consistency,
    Metric::ConsistencyQuartile(1),
    Metric::ConsistencyQuartile(2),
    Metric::ConsistencyQuartile(3),
];

/// A run's images, all made.
pub struct Examined {
    /// Where they come from.
    pub sample: Sample,
    /// The training images.
    pub images: Vec<Image>,
    tests: Vec<Image>,
}

/// One network at one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The class that it gives each test image.
    pub answers: Vec<u8>,
    #[serde(with = "packed")]
    parameters: Vec<f32>,
    statistics: Vec<f32>,
}

impl Examined {
    /// With this many test images.
    pub fn new(sample: Sample, test_points: usize) -> Self {
        let images = (0..sample.labels.len()).map(|point| sample.image(point)).collect();
        Self { images, tests: (0..test_points).map(|test| sample.test_image(test)).collect(), sample }
    }

    /// The values of [`METRICS`], and the class given to each test image. Without mistakes, they have no consistency.
    pub fn measure(&self, network: &Network) -> Result<(Vec<f32>, Vec<u8>), Diverged> {
        let [training, tests] = [&self.images, &self.tests].map(|images| network.logits(images));
        if !training.iter().chain(&tests).flatten().all(|logit| logit.is_finite()) {
            return Err(Diverged);
        }
        let labelled = || training.iter().zip(&self.sample.labels);
        let loss: f64 = labelled().map(|(logits, &label)| softmax(logits).1 - f64::from(logits[label])).sum();
        let wrong = labelled().filter(|(logits, label)| answer(logits) != **label).count();
        let answers = Vec::from_iter(tests.iter().map(answer));
        let mistakes = (0..tests.len()).filter(|&test| answers[test] != self.sample.test_label(test));
        let scores = ascending(mistakes.map(|test| f64::from(self.sample.consistency(test))), |score| *score);

        let shares = [
            (loss, training.len()),
            (wrong as f64, training.len()),
            (scores.len() as f64, tests.len()),
            (scores.iter().sum(), scores.len()),
        ];
        let quartiles = [0.25, 0.5, 0.75].map(|share| quantile(&scores, share).unwrap_or(f64::NAN));
        let values = shares.into_iter().map(|(sum, count)| sum / count as f64).chain(quartiles);
        Ok((values.map(|value| value as f32).collect(), answers.into_iter().map(|answer| answer as u8).collect()))
    }
}

impl Snapshot {
    /// Of a network that gave these answers.
    pub fn new(network: &Network, answers: Vec<u8>) -> Self {
        Self { answers, parameters: network.parameters(), statistics: network.statistics() }
    }

    /// The network again, which has `m` filters in its first block.
    pub fn network(&self, m: usize) -> Network {
        Network::from_lists(m, &self.parameters, &self.statistics)
    }
}

/// The first class with the largest output.
fn answer(logits: &Logits) -> usize {
    (1..logits.len()).fold(0, |best, class| if logits[class] > logits[best] { class } else { best })
}
