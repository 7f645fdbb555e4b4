//! One run's training and test images, which all its methods share.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::collection::{CLASSES, Collection, POOL};
use super::image::{Image, SIDE};
use crate::common::random::{RunSeed, Stream, normal};

/// What a run's images depend on, besides its seed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    /// Training images.
    pub n: usize,
    /// Test images.
    pub test_points: usize,
    /// The variance of the noise that each image gets, once.
    pub pixel_noise: f64,
    /// The chance that a training label is replaced by another.
    pub flip: f64,
}

/// A run's images, each made when it is asked for.
pub struct Sample {
    /// The observed label of each training image.
    pub labels: Vec<usize>,
    chosen: Vec<usize>,
    collection: &'static Collection,
    noise: f32,
    seed: RunSeed,
}

impl Sample {
    /// Draws the training set. A larger one holds a smaller, and more flips hold fewer.
    pub fn new(collection: &'static Collection, setup: Setup, seed: RunSeed) -> Self {
        let (mut chosen, mut flips) = (Vec::from_iter(0..POOL), seed.stream(Stream::Flips, 0));
        chosen.shuffle(&mut seed.stream(Stream::Labels, 0));
        chosen.truncate(setup.n);
        let observed = |&index: &usize| {
            let (is_flipped, by) = (flips.random::<f64>() < setup.flip, flips.random_range(1..CLASSES.len()));
            (collection.label(index) + if is_flipped { by } else { 0 }) % CLASSES.len()
        };
        Self {
            labels: chosen.iter().map(observed).collect(),
            chosen,
            collection,
            noise: setup.pixel_noise.sqrt() as f32,
            seed,
        }
    }

    /// A training image.
    pub fn image(&self, point: usize) -> Image {
        self.noisy(self.chosen[point])
    }

    /// What a training image truly shows.
    pub fn true_label(&self, point: usize) -> usize {
        self.collection.label(self.chosen[point])
    }

    /// A test image.
    pub fn test_image(&self, test: usize) -> Image {
        self.noisy(POOL + test)
    }

    /// Its label.
    pub fn test_label(&self, test: usize) -> usize {
        self.collection.label(POOL + test)
    }

    /// Its consistency.
    pub fn consistency(&self, test: usize) -> f32 {
        self.collection.consistency(test)
    }

    fn noisy(&self, index: usize) -> Image {
        let (mut image, mut generator) = (self.collection.image(index), self.seed.stream(Stream::PixelNoise, index));
        for row in (0..SIDE).filter(|_| self.noise > 0.0) {
            image.row_mut(row).iter_mut().for_each(|pixel| *pixel += self.noise * normal(&mut generator));
        }
        image
    }
}
