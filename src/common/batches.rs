//! Deals the training points into mini-batches, without replacement, reshuffling at the start of each epoch.

use rand::seq::SliceRandom;

use super::random::{RunSeed, Stream};

/// An endless sequence of batches of point indices. An epoch's last batch is short if the size does not divide n.
pub struct Batches {
    /// The present epoch's permutation of the points.
    order: Vec<usize>,
    batch_size: usize,
    /// Where the present batch starts in `order`.
    start: usize,
    shuffle: Box<Shuffle>,
}

/// Permutes the points for a new epoch.
type Shuffle = dyn FnMut(&mut [usize]);

impl Batches {
    /// Batches of `batch_size` out of `n` points, shuffled by the run's own random stream.
    pub fn new(n: usize, batch_size: usize, seed: RunSeed) -> Self {
        let mut generator = seed.stream(Stream::Batches, 0);
        Self::with_shuffle(n, batch_size, move |order| order.shuffle(&mut generator))
    }

    /// Batches whose order `shuffle` sets at the start of each epoch, so that a test can replay a reference's batches.
    /// A full batch is never shuffled.
    pub fn with_shuffle(n: usize, batch_size: usize, shuffle: impl FnMut(&mut [usize]) + 'static) -> Self {
        let mut batches =
            Self { order: (0..n).collect(), batch_size: batch_size.min(n), start: 0, shuffle: Box::new(shuffle) };
        batches.start_epoch();
        batches
    }

    /// Whether every batch is the entire training set.
    pub(crate) fn is_full_batch(&self) -> bool {
        self.batch_size == self.order.len()
    }

    /// The points of the present batch.
    pub(crate) fn current(&self) -> &[usize] {
        let end = self.order.len().min(self.start + self.batch_size);
        &self.order[self.start..end]
    }

    /// Moves on to the next batch.
    pub(crate) fn advance(&mut self) {
        self.start += self.batch_size;
        if self.start >= self.order.len() {
            self.start_epoch();
        }
    }

    fn start_epoch(&mut self) {
        self.start = 0;
        if !self.is_full_batch() {
            (self.shuffle)(&mut self.order);
        }
    }
}
