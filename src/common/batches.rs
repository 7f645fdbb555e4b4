//! The order in which training points are visited.

use rand::seq::SliceRandom;

use super::random::{Generator, RunSeed, Stream};

/// An endless sequence of batches, reshuffled every epoch.
pub struct Batches {
    order: Vec<usize>,
    size: usize,
    start: usize,
    shuffle: Box<Shuffle>,
}

type Shuffle = dyn FnMut(&mut [usize]);

impl Batches {
    /// Batches of `size` out of `n` points, with the run's own shuffles.
    pub fn new(n: usize, size: usize, seed: RunSeed) -> Self {
        let mut generator: Generator = seed.stream(Stream::Batches, 0);
        Self::with_shuffle(n, size, move |order| order.shuffle(&mut generator))
    }

    /// Batches whose order `shuffle` sets at the start of each epoch. A full batch is never shuffled.
    pub fn with_shuffle(n: usize, size: usize, shuffle: impl FnMut(&mut [usize]) + 'static) -> Self {
        let mut batches = Self { order: (0..n).collect(), size: size.min(n), start: n, shuffle: Box::new(shuffle) };
        batches.advance();
        batches
    }

    pub(crate) fn is_full(&self) -> bool {
        self.size == self.order.len()
    }

    pub(crate) fn current(&self) -> &[usize] {
        &self.order[self.start..self.order.len().min(self.start + self.size)]
    }

    pub(crate) fn advance(&mut self) {
        self.start += self.size;
        if self.start >= self.order.len() {
            self.start = 0;
            if !self.is_full() {
                (self.shuffle)(&mut self.order);
            }
        }
    }
}
