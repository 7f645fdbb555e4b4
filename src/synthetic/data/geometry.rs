//! A training set's distinct patches X and its initial filters W₀, with the inner products that training runs on.
//!
//! A step of training reads only the Gram matrix G = X·Xᵀ and the pre-activations W·Xᵀ. The vectors themselves are kept
//! for the rarer work of writing the filters out.

use std::rc::Rc;

use super::anchor::Anchor;
use crate::common::kernels::inner_products::{gram_matrix, inner_products};
use crate::common::kernels::matrix::Matrix;
use crate::common::kernels::panel_matrix::PanelMatrix;
use crate::common::kernels::ragged_matrix::RaggedMatrix;

/// In Chen et al.'s data, these distinct patches are μ and −μ.
const SIGNAL_PATCHES: [usize; 2] = [0, 1];

/// A problem's vectors, in one orthonormal basis, and their inner products.
#[derive(Clone, Debug)]
pub struct Geometry {
    /// X, with a row for each distinct patch.
    patches: RaggedMatrix,
    /// G = X·Xᵀ.
    gram: PanelMatrix,
    /// G's diagonal, as one row.
    squared_norms: Matrix,
    /// W₀, which all the methods of a run share until they write their own filters out.
    initial_filters: Rc<Anchor>,
    noiseless_dimensions: usize,
}

impl Geometry {
    /// Takes explicit vectors, one in each row. The first `noiseless_dimensions` patches must be the first unit
    /// vectors.
    ///
    /// Trailing zeros are skipped, so triangular input costs a third as much.
    pub fn new(filters: Matrix, patches: Matrix, noiseless_dimensions: usize) -> Self {
        let filters = RaggedMatrix::new(filters);
        let patches = RaggedMatrix::new(patches);
        let pre_activations = inner_products(&filters, &patches);
        let initial_filters = Rc::new(Anchor::new(filters.matrix(), pre_activations, noiseless_dimensions));
        let gram = gram_matrix(&patches);
        let squared_norms = gram.diagonal();
        Self { patches, gram, squared_norms, initial_filters, noiseless_dimensions }
    }

    /// Chen et al.'s data with a multiple of the signal μ. Only its rows and columns of G change.
    pub(crate) fn with_signal_scaled(&self, factor: f32) -> Self {
        let mut patches = self.patches.clone();
        let mut gram = self.gram.clone();
        for patch in SIGNAL_PATCHES {
            patches.scale_row(patch, factor);
            for other in 0..self.patch_count() {
                gram.set(patch, other, gram.get(patch, other) * factor);
                gram.set(other, patch, gram.get(other, patch) * factor);
            }
        }
        Self {
            patches,
            squared_norms: gram.diagonal(),
            gram,
            initial_filters: Rc::new(self.initial_filters.with_patches_scaled(&SIGNAL_PATCHES, factor)),
            noiseless_dimensions: self.noiseless_dimensions,
        }
    }

    /// The number of distinct patches.
    pub fn patch_count(&self) -> usize {
        self.coordinates().rows()
    }

    /// X, with a row for each distinct patch, in the basis of
    /// [`GramTrainer::weights`](crate::synthetic::GramTrainer::weights).
    pub fn coordinates(&self) -> &Matrix {
        self.patches.matrix()
    }

    /// The inner product of two distinct patches.
    pub fn inner_product(&self, first: usize, second: usize) -> f32 {
        self.gram.get(first, second)
    }

    /// X, for products with it.
    pub(crate) fn patches(&self) -> &RaggedMatrix {
        &self.patches
    }

    pub(crate) fn gram(&self) -> &PanelMatrix {
        &self.gram
    }

    /// Each patch's squared norm, as one row.
    pub(crate) fn squared_norms(&self) -> &Matrix {
        &self.squared_norms
    }

    /// Whether there are fewer coordinates than patches. Large coefficients C can then cancel to a small vector C·X.
    pub(crate) fn has_dependent_patches(&self) -> bool {
        self.coordinates().columns() < self.patch_count()
    }

    pub(crate) fn initial_filters(&self) -> &Rc<Anchor> {
        &self.initial_filters
    }

    /// How many leading patches are unit vectors that are orthogonal to all Gaussian noise.
    pub(crate) fn noiseless_dimensions(&self) -> usize {
        self.noiseless_dimensions
    }
}
