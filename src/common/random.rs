//! Independent random streams, so that no draw depends on another setting or on scheduling.

use rand::{Rng, RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// What a stream is for. Links fix their results through these numbers, so they never change.
#[derive(Clone, Copy)]
pub enum Stream {
    Labels = 0,
    Flips = 1,
    Features = 2,
    Places = 3,
    FeatureNoise = 4,
    Coordinates = 5,
    Diagonal = 6,
    Triangle = 7,
    Batches = 8,
    TestNoise = 9,
    TestFeatureNoise = 10,
    FreshNoise = 11,
    Frame = 12,
    PixelNoise = 13,
    Shifts = 14,
    Mixing = 15,
}

/// The generator behind every stream.
pub type Generator = Xoshiro256PlusPlus;

/// The source of all of one run's randomness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunSeed {
    /// The link's seed.
    pub seed: u64,
    /// Which of the repeated runs this is, from 0.
    pub run: u32,
}

impl RunSeed {
    pub(crate) fn stream(self, stream: Stream, index: usize) -> Generator {
        let mix = |key: u64, part: u64| SplitMix64::seed_from_u64(key).next_u64() ^ part;
        Generator::seed_from_u64([self.run.into(), stream as u64, index as u64].into_iter().fold(self.seed, mix))
    }
}

/// One draw from N(0, 1).
pub fn normal(generator: &mut Generator) -> f32 {
    generator.sample(StandardNormal)
}
