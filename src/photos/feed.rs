//! The batches that one method trains on, which the page can draw again to show them.

use super::augment::{Augmentation, Changes};
use crate::common::Batches;
use crate::common::random::{Generator, RunSeed, Stream};

/// An endless sequence of training points, with what is done to them.
pub struct Feed {
    batches: Batches,
    augmentation: Augmentation,
    shift: usize,
    generators: [Generator; 2],
}

impl Feed {
    /// Batches of `size` out of `n` images, which move by up to `shift` pixels.
    pub fn new(n: usize, size: usize, augmentation: Augmentation, shift: usize, seed: RunSeed) -> Self {
        let generators = [Stream::Shifts, Stream::Mixing].map(|stream| seed.stream(stream, 0));
        Self { batches: Batches::new(n, size, seed), augmentation, shift, generators }
    }

    /// The next batch.
    pub fn draw(&mut self) -> (Vec<usize>, Changes) {
        let points = self.batches.current().to_vec();
        self.batches.advance();
        let changes = Changes::draw(self.augmentation, self.shift, points.len(), &mut self.generators);
        (points, changes)
    }
}
