//! The patches and the initial filters, with the inner products that training runs on.

use std::rc::Rc;

use super::anchor::Anchor;
use crate::common::kernels::inner_products::{between, within};
use crate::common::kernels::matrix::Matrix;
use crate::common::kernels::panels::Panels;
use crate::common::kernels::staircase::Staircase;

/// A problem's vectors, in one orthonormal basis, and their inner products.
#[derive(Clone, Debug)]
pub struct Geometry {
    /// X, a distinct patch a row.
    vectors: Staircase,
    /// G = X·Xᵀ.
    gram: Panels,
    /// G's diagonal, as one row.
    squares: Matrix,
    /// W₀, which every method shares until it has moved on.
    start: Rc<Anchor>,
    noiseless: usize,
}

impl Geometry {
    /// Takes explicit vectors, one a row. The first `noiseless` patches must be the first unit vectors.
    ///
    /// Trailing zeros are skipped, so triangular input costs a third as much.
    pub fn new(filters: &Matrix, patches: &Matrix, noiseless: usize) -> Self {
        Self::owning(filters.clone(), patches.clone(), noiseless)
    }

    /// The same without a copy of the patches, which can take half of a run's memory.
    pub(crate) fn owning(filters: Matrix, patches: Matrix, noiseless: usize) -> Self {
        let (filters, vectors) = (Staircase::new(filters), Staircase::new(patches));
        let start = Anchor::new(filters.matrix(), between(&filters, &vectors), noiseless);
        let gram = within(&vectors);
        Self { squares: gram.diagonal(), gram, vectors, start: Rc::new(start), noiseless }
    }

    /// The number of distinct patches.
    pub fn patches(&self) -> usize {
        self.coordinates().rows()
    }

    /// X, a distinct patch a row, in the basis of [`Trainer::weights`](crate::synthetic::Trainer::weights).
    pub fn coordinates(&self) -> &Matrix {
        self.vectors.matrix()
    }

    /// The inner product of two patches.
    pub fn product(&self, first: usize, second: usize) -> f32 {
        self.gram.get(first, second)
    }

    pub(crate) fn vectors(&self) -> &Staircase {
        &self.vectors
    }

    pub(crate) fn gram(&self) -> &Panels {
        &self.gram
    }

    /// Each patch's squared length, as one row.
    pub(crate) fn squares(&self) -> &Matrix {
        &self.squares
    }

    /// Whether there are fewer dimensions than patches, so that a long C can give a short C·X.
    pub(crate) fn is_crowded(&self) -> bool {
        self.coordinates().columns() < self.patches()
    }

    pub(crate) fn start(&self) -> &Rc<Anchor> {
        &self.start
    }

    /// How many leading patches are unit vectors orthogonal to all noise.
    pub(crate) fn noiseless(&self) -> usize {
        self.noiseless
    }
}
