//! Draws the batches that one method trains on, each with its augmentation.
//!
//! They depend only on the settings and the seed, so a figure can draw them again to show what the network saw.

use super::augment::{Augmentation, BatchAugmentation, MethodChoices, Shift};
use crate::common::Batches;
use crate::common::random::{Generator, RunSeed, Stream};

/// An endless sequence of augmented batches.
pub struct BatchLoader {
    batches: Batches,
    augmentation: Augmentation,
    max_shift: usize,
    /// The shifts have a generator of their own, so that all methods get the same ones.
    shift_generator: Generator,
    method_generator: Generator,
}

impl BatchLoader {
    /// Batches of `batch_size` out of `n` images. Unless `max_shift` is 0, they are also shifted and mirrored at
    /// random.
    pub fn new(n: usize, batch_size: usize, augmentation: Augmentation, max_shift: usize, seed: RunSeed) -> Self {
        Self {
            batches: Batches::new(n, batch_size, seed),
            augmentation,
            max_shift,
            shift_generator: seed.stream(Stream::Shifts, 0),
            method_generator: seed.stream(Stream::Augmentation, 0),
        }
    }

    /// The indices of the next batch's training images, and what is done to them.
    pub fn next_batch(&mut self) -> (Vec<usize>, BatchAugmentation) {
        let points = self.batches.current().to_vec();
        self.batches.advance();
        let mut shifts = Vec::new();
        if self.max_shift > 0 {
            shifts.resize_with(points.len(), || Shift::draw(self.max_shift, &mut self.shift_generator));
        }
        let mixing = MethodChoices::draw(self.augmentation, points.len(), &mut self.method_generator);
        (points, BatchAugmentation { shifts, mixing })
    }
}
