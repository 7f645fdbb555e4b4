//! All the inner products of two sets of vectors, or of one set with itself.

use std::ops::Range;

use super::matrix::{Matrix, TILE, Tile};
use super::panels::{Panels, two_rows};
use super::staircase::Staircase;

/// `left · rightᵀ`, for a `left` with an even number of rows.
pub fn between(left: &Staircase, right: &Staircase) -> Matrix {
    let mut products = Matrix::zeros(left.matrix().rows(), right.matrix().rows());
    for (index, group) in groups(right).enumerate() {
        for row in (0..products.rows()).step_by(2) {
            [products.tiles_mut(row)[index], products.tiles_mut(row + 1)[index]] = group.times_pair(left, row);
        }
    }
    products
}

/// `vectors · vectorsᵀ`. One triangle is computed, and mirrored.
pub fn within(vectors: &Staircase) -> Panels {
    let count = vectors.matrix().rows();
    let mut gram = Panels::zeros(count, count);
    for group in groups(vectors) {
        for first in (0..group.members.end).step_by(2) {
            for (row, tile) in (first..group.members.end).zip(group.times_pair(vectors, first)) {
                for (column, value) in group.members.clone().zip(bytemuck::cast::<Tile, [f32; TILE]>(tile)) {
                    gram.set(row, column, value);
                    gram.set(column, row, value);
                }
            }
        }
    }
    gram
}

/// Up to [`TILE`] vectors, as the columns of one panel.
struct Group {
    members: Range<usize>,
    packed: Panels,
}

fn groups(vectors: &Staircase) -> impl Iterator<Item = Group> {
    let count = vectors.matrix().rows();
    (0..count).step_by(TILE).map(move |first| Group::pack(vectors, first..count.min(first + TILE)))
}

impl Group {
    fn pack(vectors: &Staircase, members: Range<usize>) -> Self {
        let longest = members.clone().map(|member| vectors.row(member).len()).max().unwrap_or_default();
        let mut packed = Panels::zeros(longest, TILE);
        for (column, member) in members.clone().enumerate() {
            vectors.row(member).iter().enumerate().for_each(|(row, &value)| packed.set(row, column, value));
        }
        Self { members, packed }
    }

    /// The members' products with one row and the next. A last row without a partner is paired with itself.
    ///
    /// Browsers optimise a function only between its calls, so a new worker would run an inlined copy ten times slower.
    #[inline(never)]
    fn times_pair(&self, vectors: &Staircase, first: usize) -> [Tile; 2] {
        let matrix = vectors.matrix();
        let second = (first + 1).min(matrix.rows() - 1);
        let length = vectors.row(first).len().max(vectors.row(second).len());
        two_rows(&matrix.row(first)[..length], matrix.row(second), self.packed.panel(0))
    }
}
