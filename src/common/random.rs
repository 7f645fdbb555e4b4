//! Independent, seeded random streams: one for each purpose in each run.
//!
//! Since no two purposes share a generator, changing one setting leaves the other draws as they were. So all methods
//! and all cells of a heatmap use common random numbers, and no result depends on the order in which the work is done.

use rand::{Rng, RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

/// What a stream is for. The results of released links depend on these numbers, so they never change.
#[derive(Clone, Copy)]
pub enum Stream {
    /// The true labels; for photos, which images are in the training set.
    Labels = 0,
    /// Which training labels are wrong.
    Flips = 1,
    /// Which feature each point has.
    Features = 2,
    /// The order of each point's patches.
    Places = 3,
    /// Which label's feature leaks into each point's dominant noise.
    FeatureNoise = 4,
    /// A Gaussian vector's coordinates along the features; for photos, the initial weights.
    Coordinates = 5,
    /// The diagonal of Bartlett's decomposition.
    Diagonal = 6,
    /// Its entries below the diagonal.
    Triangle = 7,
    /// Each epoch's shuffle.
    Batches = 8,
    /// The noise of the test points.
    TestNoise = 9,
    /// Which label's feature leaks into each test point's dominant noise.
    TestFeatureNoise = 10,
    /// The noise of the unseen points that figures show; for photos, the training images' noise drawn again.
    FreshNoise = 11,
    /// The random rotation that turns a vector into pixels.
    PixelBasis = 12,
    /// The noise that is added to a photo.
    PixelNoise = 13,
    /// The random crops and mirrorings of photos.
    Shifts = 14,
    /// The choices of Cutout, CutMix and Mixup on photos.
    Augmentation = 15,
}

/// The generator behind every stream.
pub type Generator = Xoshiro256PlusPlus;

/// The source of all of one run's randomness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RunSeed {
    /// The link's seed.
    pub seed: u64,
    /// Which of the repeated runs this is, from 0.
    pub run: u32,
}

impl RunSeed {
    /// The generator for one purpose. The `index` tells apart things of one sort, such as vectors or images.
    pub(crate) fn stream(self, stream: Stream, index: usize) -> Generator {
        let mut key = self.seed;
        for part in [u64::from(self.run), stream as u64, index as u64] {
            key = SplitMix64::seed_from_u64(key).next_u64() ^ part;
        }
        Generator::seed_from_u64(key)
    }
}

/// One draw from N(0, 1).
pub fn normal(generator: &mut Generator) -> f32 {
    generator.sample(StandardNormal)
}
