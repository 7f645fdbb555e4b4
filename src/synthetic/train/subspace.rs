//! A small orthonormal basis whose images under some linear map are known.
//!
//! By linearity, the image of any vector in its span then costs a few passes over that vector, and no matrix product.
//! The deferred product keeps one for each filter, to hold its recent gradients. When it is full, it shrinks to the
//! plane of the last two gradients, from which the next ones are best extrapolated.

use std::array::from_fn;

use nalgebra::SVector;
use wide::f32x4;

use crate::common::kernels::simd::sum_lanes;

/// The most basis vectors. Each costs time on every step, and more would hardly ever spare a product.
const MAX_RANK: usize = 5;
/// Each shrinking rounds the images again, so after this many the basis is emptied instead.
const MAX_SHRINKINGS: usize = 24;
/// If two unit vectors still have a larger inner product than this after Gram–Schmidt, they were parallel to rounding.
const MAX_OVERLAP: f32 = 1e-5;

/// A vector's coordinates in the basis.
pub type Coordinates = SVector<f32, MAX_RANK>;

/// The same four entries of every basis vector, or of every image. Those past the rank are zero.
type Interleaved = [f32x4; MAX_RANK];

/// The coordinates of the last two vectors that were projected.
#[derive(Clone, Copy, Default)]
pub struct RecentCoordinates {
    pub latest: Coordinates,
    pub previous: Coordinates,
}

/// Four entries of a vector in the subspace, and the same four of its image.
pub struct VectorAndImage {
    pub vector: f32x4,
    pub image: f32x4,
}

#[derive(Clone)]
pub struct Subspace {
    basis: Vec<Interleaved>,
    images: Vec<Interleaved>,
    rank: usize,
    /// How often it has shrunk since it was last empty.
    shrinkings: usize,
}

impl Subspace {
    /// An empty basis, for vectors that fill this many SIMD vectors.
    pub fn new(simd_length: usize) -> Self {
        let zeros = vec![[f32x4::ZERO; MAX_RANK]; simd_length];
        Self { basis: zeros.clone(), images: zeros, rank: 0, shrinkings: 0 }
    }

    /// The coordinates of a vector's orthogonal projection.
    #[inline(always)]
    pub fn project(&self, vector: impl Iterator<Item = f32x4>) -> Coordinates {
        let add_products =
            |sums: Interleaved, (value, basis): (f32x4, &Interleaved)| from_fn(|k| sums[k] + basis[k] * value);
        let sums = vector.zip(&self.basis).fold([f32x4::ZERO; MAX_RANK], add_products);
        sums.map(sum_lanes).into()
    }

    /// The vector with these coordinates and its image, four entries at a time.
    #[inline(always)]
    pub fn expand(&self, coordinates: Coordinates) -> impl Iterator<Item = VectorAndImage> {
        let factors = splat_each(coordinates);
        self.basis.iter().zip(&self.images).map(move |(basis, images)| VectorAndImage {
            vector: combine(&factors, basis),
            image: combine(&factors, images),
        })
    }

    /// Adds a vector that is orthogonal to the basis, with its image. A full basis first shrinks to the plane of
    /// `recent`.
    pub fn push(&mut self, vector: &[f32x4], squared_norm: f32, image: &[f32x4], recent: &RecentCoordinates) {
        if self.rank == MAX_RANK {
            self.shrink(recent);
        }
        let normalisation = f32x4::splat(reciprocal_norm(squared_norm));
        for (stored, new) in [(&mut self.basis, vector), (&mut self.images, image)] {
            for (entries, &value) in stored.iter_mut().zip(new) {
                entries[self.rank] = normalisation * value;
            }
        }
        self.rank += 1;
    }

    fn shrink(&mut self, recent: &RecentCoordinates) {
        let new_basis = if self.shrinkings == MAX_SHRINKINGS {
            self.shrinkings = 0;
            self.rank = 0;
            [Coordinates::zeros(); 2]
        } else {
            self.shrinkings += 1;
            self.rank = 2;
            orthonormal_plane(recent)
        };
        let new_basis = new_basis.map(splat_each);
        for entries in self.basis.iter_mut().chain(&mut self.images) {
            *entries = from_fn(|k| new_basis.get(k).map_or(f32x4::ZERO, |factors| combine(factors, entries)));
        }
    }
}

fn splat_each(coordinates: Coordinates) -> Interleaved {
    from_fn(|k| f32x4::splat(coordinates[k]))
}

/// Σₖ `factors[k]` · `entries[k]`.
#[inline(always)]
fn combine(factors: &Interleaved, entries: &Interleaved) -> f32x4 {
    (1..MAX_RANK).fold(factors[0] * entries[0], |sum, k| sum + factors[k] * entries[k])
}

/// An orthonormal basis of the two vectors' plane. Its second vector is zero if they are parallel.
fn orthonormal_plane(recent: &RecentCoordinates) -> [Coordinates; 2] {
    let normalised = |vector: Coordinates| vector * reciprocal_norm(vector.norm_squared());
    let along = normalised(recent.latest);
    let mut across = recent.latest - recent.previous;
    // The two are often nearly parallel, and Gram–Schmidt then needs a second pass.
    for _ in 0..2 {
        across = normalised(across - along * along.dot(&across));
    }
    let is_orthogonal = along.dot(&across).abs() < MAX_OVERLAP;
    [along, if is_orthogonal { across } else { Coordinates::zeros() }]
}

/// It is zero for a vector too short or too long to normalise, which then drops out of the basis.
fn reciprocal_norm(squared_norm: f32) -> f32 {
    if squared_norm.is_normal() { 1.0 / squared_norm.sqrt() } else { 0.0 }
}
