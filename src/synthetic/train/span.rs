//! For each filter, a few orthonormal directions whose images under a linear map are known.

use nalgebra::SVector;
use wide::f32x4;

use crate::common::kernels::matrix::{Matrix, Tile, ZERO_TILE, dot, multiply_add, scale, total};

/// The most directions for each filter.
const RANK: usize = 7;
/// Each compression rounds the images again, so after this many the span starts afresh.
const MOST_COMPRESSIONS: usize = 16;

/// Unit vectors with a larger product than this were too nearly parallel to be made orthogonal.
const MOST_OVERLAP: f32 = 1e-5;

/// A vector's coordinates in one filter's span.
pub type Amounts = SVector<f32, RANK>;

pub struct Span {
    /// [`RANK`] rows for each filter, of which the first `rank` are in use.
    directions: Matrix,
    images: Matrix,
    rank: usize,
    compressions: usize,
}

impl Span {
    pub fn new(filters: usize, length: usize) -> Self {
        let [directions, images] = [(); 2].map(|()| Matrix::zeros(RANK * filters, length));
        Self { directions, images, rank: 0, compressions: 0 }
    }

    /// Takes the part in a filter's span out of `vector`, and adds that part's image to `target`.
    pub fn project(&self, filter: usize, vector: &mut [Tile], target: &mut [Tile]) -> Amounts {
        // Compiled for each rank, so that the sums and the amounts stay in registers.
        let by_rank: [_; RANK + 1] = [
            Self::project_on::<0>,
            Self::project_on::<1>,
            Self::project_on::<2>,
            Self::project_on::<3>,
            Self::project_on::<4>,
            Self::project_on::<5>,
            Self::project_on::<6>,
            Self::project_on::<7>,
        ];
        by_rank[self.rank](self, filter, vector.as_flattened_mut(), target.as_flattened_mut())
    }

    fn project_on<const K: usize>(&self, filter: usize, vector: &mut [f32x4], target: &mut [f32x4]) -> Amounts {
        let directions: [_; K] = std::array::from_fn(|k| &self.directions.lanes(RANK * filter + k)[..vector.len()]);
        let images: [_; K] = std::array::from_fn(|k| &self.images.lanes(RANK * filter + k)[..target.len()]);
        let mut sums = [f32x4::ZERO; K];
        for (index, &value) in vector.iter().enumerate() {
            sums = std::array::from_fn(|k| sums[k] + directions[k][index] * value);
        }
        let amounts = sums.map(total);
        let factors = amounts.map(f32x4::splat);
        let combined =
            |rows: &[&[f32x4]; K], index: usize| (0..K).fold(f32x4::ZERO, |sum, k| sum + factors[k] * rows[k][index]);
        vector.iter_mut().enumerate().for_each(|(index, value)| *value -= combined(&directions, index));
        target.iter_mut().enumerate().for_each(|(index, value)| *value += combined(&images, index));
        Amounts::from_fn(|k, _| amounts.get(k).copied().unwrap_or_default())
    }

    /// Adds to each filter's span a vector that is orthogonal to it. A full span first shrinks to the plane of
    /// the two vectors in `keep`.
    pub fn extend(&mut self, vectors: &Matrix, images: &Matrix, keep: &[[Amounts; 2]]) {
        if self.rank == RANK {
            self.compressions = (self.compressions + 1) % (MOST_COMPRESSIONS + 1);
            self.rank = if self.compressions == 0 { 0 } else { 2 };
            keep.iter().enumerate().for_each(|(filter, plane)| self.compress(filter, plane));
        }
        for filter in 0..vectors.rows() {
            let squares = dot(vectors.tiles(filter), vectors.tiles(filter));
            for (kept, new) in [(&mut self.directions, vectors), (&mut self.images, images)] {
                let kept = kept.tiles_mut(RANK * filter + self.rank);
                kept.copy_from_slice(new.tiles(filter));
                scale(kept, reciprocal_length(squares));
            }
        }
        self.rank += 1;
    }

    fn compress(&mut self, filter: usize, [first, second]: &[Amounts; 2]) {
        let unit = |vector: Amounts| vector * reciprocal_length(vector.norm_squared());
        let along = unit(*first);
        // Twice, since the two can be nearly parallel.
        let across = (0..2).fold(first - second, |rest, _| unit(rest - along * along.dot(&rest)));
        let across = if along.dot(&across).abs() < MOST_OVERLAP { across } else { Amounts::zeros() };
        for rows in [&mut self.directions, &mut self.images] {
            for index in 0..rows.tiles(0).len() {
                let combined = [along, across].map(|amounts| {
                    let terms = amounts.iter().zip(RANK * filter..);
                    terms.fold(ZERO_TILE, |sum, (&amount, row)| {
                        multiply_add(sum, f32x4::splat(amount), &rows.tiles(row)[index])
                    })
                });
                (RANK * filter..).zip(combined).for_each(|(row, tile)| rows.tiles_mut(row)[index] = tile);
            }
        }
    }
}

/// Zero for a vector too short or too long to normalise, which then drops out of the span.
fn reciprocal_length(squares: f32) -> f32 {
    if squares.is_normal() { 1.0 / squares.sqrt() } else { 0.0 }
}
