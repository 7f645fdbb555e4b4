//! CutMix (Oh and Yun, Section 2.3.3).
//!
//! With t = (1 + y)/2, a mixed point's loss is softplus(f) − f·(λ·tᵢ + (1 − λ)·tⱼ), where f = aᵢ + bⱼ is the
//! output of i's patches in S plus j's outside S. Only the softplus couples the pairs.

use wide::f32x4;

use super::batch::{Batch, Places};
use super::cutout::Cutout;
use super::pairs::{Pairs, Points, Side};

/// A proper set of places together with its complement, which gives the same terms.
struct Split {
    places: [Places; 2],
    shares: [f32; 2],
    probability: f32,
}

pub struct CutMix {
    splits: Vec<Split>,
    /// The empty and the full set, which mix nothing.
    unmixed: Cutout,
    unmixed_probability: f32,
    sides: [Side; 2],
    pairs: Pairs,
}

impl CutMix {
    pub fn new(places: usize) -> Self {
        let all: Places = (1 << places) - 1;
        let unmixed_probability = 2.0 / (places + 1) as f32;
        let splits = (1..all).step_by(2).map(|set| {
            let size = set.count_ones() as usize;
            let alike = (0..size).fold(1, |count, taken| count * (places - taken) / (taken + 1));
            let shares = [size, places - size].map(|size| size as f32 / places as f32);
            Split { places: [set, all ^ set], shares, probability: unmixed_probability / alike as f32 }
        });
        let (splits, unmixed) = (splits.collect(), Cutout::new(places, 0));
        Self { splits, unmixed, unmixed_probability, sides: Default::default(), pairs: Pairs::default() }
    }

    pub fn value(&mut self, batch: &Batch) -> f64 {
        let mut loss = f64::from(self.unmixed_probability) * self.unmixed.value(batch);
        for split in &self.splits {
            split.load(batch, &mut self.sides);
            let mut mixed = 0.0;
            for (side, target) in self.sides.iter().zip(split.targets(batch)) {
                mixed -= batch.mean(&side.values, |y, sum| sum * target(y));
            }
            mixed += self.pairs.mean_softplus(&mut self.sides, points(batch));
            loss += f64::from(split.probability) * mixed.max(0.0);
        }
        loss
    }

    pub fn add_slopes(&mut self, batch: &mut Batch) {
        self.unmixed.add_slopes(batch, self.unmixed_probability, 0.0);
        for split in &self.splits {
            split.load(batch, &mut self.sides);
            self.pairs.replace_by_mean_sigmoids(&mut self.sides, points(batch));
            let weight = f32x4::splat(split.probability / batch.size());
            for ((side, target), places) in self.sides.iter_mut().zip(split.targets(batch)).zip(split.places) {
                for (mean, &y) in side.values.iter_mut().zip(batch.labels()) {
                    *mean = weight * y * y * (*mean - target(y));
                }
                batch.spread(places, &side.values);
            }
        }
    }
}

fn points(batch: &Batch) -> Points<'_> {
    Points { labels: batch.labels(), groups: batch.groups() }
}

impl Split {
    fn load(&self, batch: &Batch, sides: &mut [Side; 2]) {
        sides.iter_mut().zip(self.places).for_each(|(side, places)| batch.sum(places, &mut side.values));
    }

    /// For each side, a point's soft label averaged over its partners.
    fn targets(&self, batch: &Batch) -> [impl Fn(f32x4) -> f32x4 + use<>; 2] {
        self.shares.map(|share| {
            let (own, others) =
                (f32x4::splat(share / 2.0), f32x4::splat(0.5 + (1.0 - share) * batch.mean_label() / 2.0));
            move |y| own * y + others
        })
    }
}
