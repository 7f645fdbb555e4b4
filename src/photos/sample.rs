//! Draws one run's training set from the collection of photos, with any wrong labels and pixel noise.
//!
//! All the methods of a run share it. The draws are nested, so that moving a setting a little changes the result a
//! little: a larger training set contains a smaller one, and a higher rate of flips keeps those of a lower one.
//!
//! The collection's first [`POOL`] images are for training, and the rest for testing.

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::collection::{CLASSES, Collection, POOL};
use super::image::{Image, SIDE};
use crate::common::random::{RunSeed, Stream, normal};

/// What a run's images depend on, besides its seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PhotoSetup {
    /// Training images.
    pub n: usize,
    /// Test images.
    pub test_points: usize,
    /// The variance of the Gaussian noise that is added, once, to each image, whose pixels are from 0 to 1.
    pub pixel_noise: f64,
    /// The probability that a training label is replaced by one of the others.
    pub flip: f64,
}

/// A run's choice of images and labels. An image is decoded each time that it is asked for.
pub struct Sample {
    /// The observed label of each training image.
    pub labels: Vec<usize>,
    /// Each training image's index in the collection.
    indices: Vec<usize>,
    collection: &'static Collection,
    noise_sd: f32,
    seed: RunSeed,
}

impl Sample {
    /// Draws the training set.
    pub fn new(collection: &'static Collection, setup: PhotoSetup, seed: RunSeed) -> Self {
        let mut indices: Vec<usize> = (0..POOL).collect();
        indices.shuffle(&mut seed.stream(Stream::Labels, 0));
        indices.truncate(setup.n);

        let mut flip_generator = seed.stream(Stream::Flips, 0);
        let mut labels = Vec::new();
        for &index in &indices {
            let true_label = collection.label(index);
            // Both draws are made for every image, so that the rate of flips does not shift the later images' draws.
            let is_flipped = flip_generator.random::<f64>() < setup.flip;
            let wrong_label = (true_label + flip_generator.random_range(1..CLASSES.len())) % CLASSES.len();
            labels.push(if is_flipped { wrong_label } else { true_label });
        }
        Self { labels, indices, collection, noise_sd: setup.pixel_noise.sqrt() as f32, seed }
    }

    /// A training image.
    pub fn image(&self, point: usize) -> Image {
        self.noisy_image(self.indices[point], Stream::PixelNoise)
    }

    /// The same image with a new draw of its noise, which tells whether a network has memorised the first.
    pub fn image_with_fresh_noise(&self, point: usize) -> Image {
        self.noisy_image(self.indices[point], Stream::FreshNoise)
    }

    /// Whether noise is added to the images.
    pub fn has_pixel_noise(&self) -> bool {
        self.noise_sd > 0.0
    }

    /// The training images whose label has been replaced.
    pub fn wrongly_labelled(&self) -> impl Iterator<Item = usize> {
        (0..self.labels.len()).filter(|&point| self.labels[point] != self.true_label(point))
    }

    /// A training image's label before any flip.
    pub fn true_label(&self, point: usize) -> usize {
        self.collection.label(self.indices[point])
    }

    /// A test image.
    pub fn test_image(&self, test: usize) -> Image {
        self.noisy_image(POOL + test, Stream::PixelNoise)
    }

    /// A test image's label, which is never flipped.
    pub fn test_label(&self, test: usize) -> usize {
        self.collection.label(POOL + test)
    }

    /// How typical a test image is: the fraction of reference networks, trained beforehand, that get it right.
    pub fn consistency(&self, test: usize) -> f32 {
        self.collection.consistency(test)
    }

    /// The collection's image with this index, with the noise that a stream always gives it in this run.
    fn noisy_image(&self, index: usize, stream: Stream) -> Image {
        let mut image = self.collection.image(index);
        if self.has_pixel_noise() {
            let mut generator = self.seed.stream(stream, index);
            for row in 0..SIDE {
                for pixel in image.row_mut(row) {
                    *pixel += self.noise_sd * normal(&mut generator);
                }
            }
        }
        image
    }
}
