//! A few orthonormal directions whose images under a linear map are known.

use std::array::from_fn;

use nalgebra::SVector;
use wide::f32x4;

use crate::common::kernels::matrix::total;

/// The most directions. More would hardly ever spare a product.
const RANK: usize = 5;
/// Each compression rounds the images again, so after this many the span starts afresh.
const MOST_COMPRESSIONS: usize = 24;

/// Unit vectors with a larger product than this were too nearly parallel to be made orthogonal.
const MOST_OVERLAP: f32 = 1e-5;

/// A vector's coordinates in the span.
pub type Amounts = SVector<f32, RANK>;

/// Four entries of every direction, or of every image. Those past the rank are zero.
type Entries = [f32x4; RANK];

#[derive(Clone)]
pub struct Span {
    directions: Vec<Entries>,
    images: Vec<Entries>,
    rank: usize,
    compressions: usize,
}

impl Span {
    /// For vectors of this many groups of lanes.
    pub fn new(length: usize) -> Self {
        let zeros = vec![[f32x4::ZERO; RANK]; length];
        Self { directions: zeros.clone(), images: zeros, rank: 0, compressions: 0 }
    }

    #[inline(always)]
    pub fn amounts(&self, vector: impl Iterator<Item = f32x4>) -> Amounts {
        let add = |sums: Entries, (value, entries): (f32x4, &Entries)| from_fn(|k| sums[k] + entries[k] * value);
        vector.zip(&self.directions).fold([f32x4::ZERO; RANK], add).map(total).into()
    }

    /// The vector with these coordinates, and its image.
    #[inline(always)]
    pub fn parts(&self, amounts: Amounts) -> impl Iterator<Item = [f32x4; 2]> {
        let factors = factors(amounts);
        self.directions.iter().zip(&self.images).map(move |(own, image)| [mix(&factors, own), mix(&factors, image)])
    }

    /// Adds a vector that is orthogonal to the span and has this squared length. A full span first shrinks to the
    /// plane of the two vectors in `keep`.
    pub fn extend(&mut self, vector: &[f32x4], squares: f32, image: &[f32x4], keep: &[Amounts; 2]) {
        if self.rank == RANK {
            self.compressions = (self.compressions + 1) % (MOST_COMPRESSIONS + 1);
            let plane = if self.compressions == 0 { Default::default() } else { orthonormal(keep) }.map(factors);
            for entries in self.directions.iter_mut().chain(&mut self.images) {
                *entries = from_fn(|k| plane.get(k).map_or(f32x4::ZERO, |factors| mix(factors, entries)));
            }
            self.rank = if self.compressions == 0 { 0 } else { plane.len() };
        }
        let factor = f32x4::splat(reciprocal_length(squares));
        for (kept, new) in [(&mut self.directions, vector), (&mut self.images, image)] {
            kept.iter_mut().zip(new).for_each(|(entries, &value)| entries[self.rank] = factor * value);
        }
        self.rank += 1;
    }
}

fn factors(amounts: Amounts) -> Entries {
    from_fn(|k| f32x4::splat(amounts[k]))
}

#[inline(always)]
fn mix(factors: &Entries, entries: &Entries) -> f32x4 {
    (1..RANK).fold(factors[0] * entries[0], |sum, k| sum + factors[k] * entries[k])
}

fn orthonormal([first, second]: &[Amounts; 2]) -> [Amounts; 2] {
    let unit = |vector: Amounts| vector * reciprocal_length(vector.norm_squared());
    let along = unit(*first);
    // Twice, since the two can be nearly parallel.
    let across = (0..2).fold(first - second, |rest, _| unit(rest - along * along.dot(&rest)));
    [along, if along.dot(&across).abs() < MOST_OVERLAP { across } else { Amounts::zeros() }]
}

/// Zero for a vector too short or too long to normalise, which then drops out of the span.
fn reciprocal_length(squares: f32) -> f32 {
    if squares.is_normal() { 1.0 / squares.sqrt() } else { 0.0 }
}
