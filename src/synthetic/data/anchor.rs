//! The filters written out as explicit vectors, in double precision.
//!
//! Training in Gram space keeps the filters as W = anchor + A·X, where the rows of X are the training patches, and
//! updates only the coefficients A, in single precision. Every few hundred steps it adds A·X to the *anchor* and resets
//! A, so that rounding errors cannot pile up. The first anchor is the initialisation W₀.

use std::cell::OnceCell;

use nalgebra::DMatrix;

use crate::common::kernels::matrix::Matrix;
use crate::common::kernels::ragged_matrix::RaggedMatrix;

/// The filters at one step, in the basis that the patches are written in.
#[derive(Clone, Debug)]
pub struct Anchor {
    /// W, with a row for each filter.
    weights: DMatrix<f64>,
    /// Z = W·Xᵀ.
    pre_activations: Matrix,
    /// The sum of all the coefficients A added so far, if any were. Only measurements read it.
    total_coefficients: Option<Matrix>,
    /// How many leading coordinates are zero in all noise.
    noiseless_dimensions: usize,
    /// Most anchors are never measured, so this is computed on first use.
    filter_gram: OnceCell<DMatrix<f64>>,
}

impl Anchor {
    /// An anchor at these filters, whose inner products with the patches are `pre_activations`.
    pub fn new(filters: &Matrix, pre_activations: Matrix, noiseless_dimensions: usize) -> Self {
        let mut weights = DMatrix::zeros(filters.rows(), filters.columns());
        filters.add_to(&mut weights);
        Self { weights, pre_activations, total_coefficients: None, noiseless_dimensions, filter_gram: OnceCell::new() }
    }

    /// `own_factor · self + other_factor · other`. Either both anchors or neither must have [advanced](Self::advance).
    pub fn linear_combination(&self, own_factor: f64, other_factor: f64, other: &Self) -> Self {
        let combine = |own: &Matrix, other: &Matrix| {
            let mut sum = own.clone();
            sum.scale_and_add(own_factor as f32, other_factor as f32, other);
            sum
        };
        let total_coefficients = match (&self.total_coefficients, &other.total_coefficients) {
            (Some(own), Some(other)) => Some(combine(own, other)),
            _ => None,
        };
        Self {
            weights: &self.weights * own_factor + &other.weights * other_factor,
            pre_activations: combine(&self.pre_activations, &other.pre_activations),
            total_coefficients,
            noiseless_dimensions: self.noiseless_dimensions,
            filter_gram: OnceCell::new(),
        }
    }

    /// The same initial filters, for data in which these patches are multiplied by a factor.
    pub fn with_patches_scaled(&self, patches: &[usize], factor: f32) -> Self {
        // W·Wᵀ does not depend on the patches, so it is computed here, once for all the copies.
        self.filter_gram();
        let mut scaled = self.clone();
        for filter in 0..scaled.pre_activations.rows() {
            for &patch in patches {
                scaled.pre_activations.row_mut(filter)[patch] *= factor;
            }
        }
        scaled
    }

    /// How much of each patch each filter has gained since initialisation, or `None` if this is still W₀.
    pub fn total_coefficients(&self) -> Option<&Matrix> {
        self.total_coefficients.as_ref()
    }

    pub fn weights(&self) -> &DMatrix<f64> {
        &self.weights
    }

    /// W, rounded to single precision.
    pub fn rounded_weights(&self) -> Matrix {
        let filters = self.weights.nrows();
        let column_major = self.weights.as_slice();
        Matrix::from_rows(filters, self.weights.ncols(), |filter, row| {
            for (rounded, column) in row.iter_mut().zip(column_major.chunks_exact(filters)) {
                *rounded = column[filter] as f32;
            }
        })
    }

    pub fn pre_activations(&self) -> &Matrix {
        &self.pre_activations
    }

    /// The lower triangle of W·Wᵀ, over the coordinates in which there is noise.
    pub fn filter_gram(&self) -> &DMatrix<f64> {
        self.filter_gram.get_or_init(|| {
            let filters = self.weights.nrows();
            let mut gram = DMatrix::zeros(filters, filters);
            // Each coordinate adds the outer product of the filters' weights in it.
            for weights in self.weights.as_slice().chunks_exact(filters).skip(self.noiseless_dimensions) {
                let columns = gram.as_mut_slice().chunks_exact_mut(filters);
                for (filter, (column, &weight)) in columns.zip(weights).enumerate() {
                    // The initial filters form a triangle, so most of their weights are zero.
                    if weight == 0.0 {
                        continue;
                    }
                    for (entry, other_weight) in column[filter..].iter_mut().zip(&weights[filter..]) {
                        *entry += weight * other_weight;
                    }
                }
            }
            gram
        })
    }

    /// W += A·X, and then Z = W·Xᵀ afresh.
    ///
    /// Only the sum needs double precision. The error of A·X is small relative to that one move, and the error of Z is
    /// discarded at the next call.
    pub fn advance(&mut self, coefficients: &Matrix, patches: &RaggedMatrix) {
        patches.combine_rows(coefficients).add_to(&mut self.weights);
        self.pre_activations = patches.dot_rows(&self.rounded_weights());
        let zeros = || Matrix::zeros(coefficients.rows(), coefficients.columns());
        self.total_coefficients.get_or_insert_with(zeros).add(coefficients);
        self.filter_gram = OnceCell::new();
    }
}
