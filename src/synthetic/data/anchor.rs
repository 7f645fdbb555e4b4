//! Filters written out in double precision, from which training in Gram space sets off.

use std::cell::OnceCell;

use nalgebra::DMatrix;

use crate::common::kernels::matrix::Matrix;
use crate::common::kernels::staircase::Staircase;

/// The filters at one step, in the patches' coordinates.
#[derive(Clone, Debug)]
pub struct Anchor {
    /// W, a filter a row.
    weights: DMatrix<f64>,
    /// Z = W·Xᵀ.
    pre: Matrix,
    /// How much of each patch they have gained since the first step, once that is anything. It is only shown.
    gained: Option<Matrix>,
    /// The leading coordinates, which noise does not reach.
    noiseless: usize,
    /// Most anchors are never measured, so this waits until it is wanted.
    filter_gram: OnceCell<DMatrix<f64>>,
}

impl Anchor {
    /// These filters, whose products with the patches are `pre`.
    pub fn new(filters: &Matrix, pre: Matrix, noiseless: usize) -> Self {
        let mut weights = DMatrix::zeros(filters.rows(), filters.columns());
        filters.add_to(&mut weights);
        Self { weights, pre, gained: None, noiseless, filter_gram: OnceCell::new() }
    }

    /// A weighted sum of two anchors that have advanced equally often.
    pub fn mixed([first, second]: [&Self; 2], shares: [f64; 2]) -> Self {
        let mix = |own: &Matrix, other: &Matrix| {
            let mut sum = own.clone();
            sum.blend(shares[0] as f32, shares[1] as f32, other);
            sum
        };
        Self {
            weights: &first.weights * shares[0] + &second.weights * shares[1],
            pre: mix(&first.pre, &second.pre),
            gained: first.gained.as_ref().zip(second.gained.as_ref()).map(|(own, other)| mix(own, other)),
            noiseless: first.noiseless,
            filter_gram: OnceCell::new(),
        }
    }

    pub fn gained(&self) -> Option<&Matrix> {
        self.gained.as_ref()
    }

    pub fn weights(&self) -> &DMatrix<f64> {
        &self.weights
    }

    /// W, rounded to `f32`.
    pub fn single(&self) -> Matrix {
        let (filters, values) = (self.weights.nrows(), self.weights.as_slice());
        Matrix::from_rows(filters, self.weights.ncols(), |filter, row| {
            row.iter_mut()
                .zip(values.chunks_exact(filters))
                .for_each(|(single, column)| *single = column[filter] as f32);
        })
    }

    pub fn pre(&self) -> &Matrix {
        &self.pre
    }

    /// The lower triangle of W·Wᵀ, over the coordinates that noise reaches.
    pub fn filter_gram(&self) -> &DMatrix<f64> {
        self.filter_gram.get_or_init(|| {
            let filters = self.weights.nrows();
            let mut gram = DMatrix::zeros(filters, filters);
            for weights in self.weights.as_slice().chunks_exact(filters).skip(self.noiseless) {
                // Initial filters are triangular, so most of their weights are zero.
                let columns = gram.as_mut_slice().chunks_exact_mut(filters).zip(weights).enumerate();
                for (first, (column, own)) in columns.filter(|(_, (_, own))| **own != 0.0) {
                    column[first..].iter_mut().zip(&weights[first..]).for_each(|(entry, other)| *entry += own * other);
                }
            }
            gram
        })
    }

    /// W += A·X, and Z afresh. Only the sum needs `f64`: the products' rounding is relative to one move, or is
    /// forgotten at the next.
    pub fn advance(&mut self, coefficients: &Matrix, patches: &Staircase) {
        patches.combine_rows(coefficients).add_to(&mut self.weights);
        self.pre = patches.dot_rows(&self.single());
        self.gained.get_or_insert_with(|| Matrix::zeros(coefficients.rows(), coefficients.columns())).add(coefficients);
        self.filter_gram.take();
    }
}
