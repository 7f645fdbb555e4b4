//! The filters in training: W = anchor + A·X, and their pre-activations Z = W·Xᵀ.
//!
//! A step only adds to A and Z, in `f32`. Left at that, rounding would pile up in Z, small updates would vanish from
//! it, and with fewer dimensions than patches A would grow in G's null space until W·Wᵀ cancelled. So every so often
//! A moves into the anchor, in `f64`, and Z is computed afresh from there.

use std::cell::OnceCell;
use std::rc::Rc;

use nalgebra::DMatrix;
use wide::f32x4;

use super::decay::Decay;
use crate::common::Optimiser;
use crate::common::kernels::matrix::{Matrix, Tile, add_scaled, dot, largest, multiply_add, scale};
use crate::synthetic::data::anchor::Anchor;
use crate::synthetic::data::geometry::Geometry;

/// Steps between two anchors. This many roundings can gather in Z, and at this spacing anchors add under 2% to a run.
pub const ANCHOR_STEPS: u32 = 384;

pub struct Filters {
    anchor: Rc<Anchor>,
    /// A, since the anchor.
    recent: Matrix,
    pre: Matrix,
    decay: Option<Box<Decay>>,
    /// What decay has left of the anchor, once that is wanted.
    remainder: OnceCell<Anchor>,
}

impl Filters {
    pub fn initial(geometry: &Geometry, optimiser: &Optimiser) -> Self {
        let anchor = geometry.start().clone();
        let pre = anchor.pre().clone();
        let rate = optimiser.eta * optimiser.decay;
        let decay = (rate > 0.0).then(|| Box::new(Decay::new(rate, optimiser.momentum, &anchor)));
        Self { anchor, recent: Matrix::zeros(pre.rows(), pre.columns()), pre, decay, remainder: OnceCell::new() }
    }

    /// W less A·X.
    fn base(&self) -> &Anchor {
        self.decay.as_ref().map_or(&self.anchor, |decay| self.remainder.get_or_init(|| decay.remainder(&self.anchor)))
    }

    /// Z.
    pub fn pre(&self) -> &Matrix {
        &self.pre
    }

    /// Takes a step's decay, and then W += C·X. The caller must add C·G to the Z that it gets back.
    pub fn add(&mut self, coefficients: &Matrix) -> &mut Matrix {
        if let Some(decay) = &mut self.decay {
            decay.apply(&mut self.recent, &mut self.pre);
            self.remainder.take();
        }
        self.recent.add(coefficients);
        &mut self.pre
    }

    /// Makes the present filters the anchor.
    pub fn reanchor(&mut self, geometry: &Geometry) {
        if let Some(decay) = &mut self.decay {
            self.anchor = Rc::new(decay.reanchor(&self.anchor, geometry));
        }
        Rc::make_mut(&mut self.anchor).advance(&self.recent, geometry.vectors());
        self.pre.all_mut().copy_from_slice(self.anchor.pre().all());
        self.recent.clear();
    }

    /// The weighted sum of how much of each patch a filter has gained since the first step.
    pub fn gained(&self, filter: usize, weights: &[Tile]) -> f32 {
        [&self.recent]
            .into_iter()
            .chain(self.base().gained())
            .map(|coefficients| dot(coefficients.tiles(filter), weights))
            .sum()
    }

    /// W, a filter a row.
    pub fn weights(&self, geometry: &Geometry) -> DMatrix<f64> {
        let mut weights = self.base().weights().clone();
        geometry.vectors().combine_rows(&self.recent).add_to(&mut weights);
        weights
    }

    /// The sum of the filters, each times its weight, as the anchor's part and the coefficients of the rest.
    pub fn combined(&self, weights: &[f32]) -> (Vec<f32>, Matrix) {
        let mut recent = Matrix::zeros(1, self.recent.columns());
        weights
            .iter()
            .enumerate()
            .for_each(|(filter, &weight)| add_scaled(recent.all_mut(), weight, self.recent.tiles(filter)));
        let sum = |column: &[f64]| {
            column.iter().zip(weights).map(|(&value, &weight)| value * f64::from(weight)).sum::<f64>() as f32
        };
        (self.base().weights().as_slice().chunks_exact(weights.len()).map(sum).collect(), recent)
    }

    /// W·Vᵀ for vectors V outside the training set, given `products` = V·Xᵀ.
    pub fn respond(&self, vectors: &Matrix, products: &Matrix) -> Matrix {
        let anchor = self.base().single();
        Matrix::from_rows(anchor.rows(), vectors.rows(), |filter, row| {
            for (index, value) in row.iter_mut().enumerate() {
                *value = dot(anchor.tiles(filter), vectors.tiles(index))
                    + dot(self.recent.tiles(filter), products.tiles(index));
            }
        })
    }

    /// W·Wᵀ over the coordinates that noise reaches, at a fraction of the cost of W.
    ///
    /// It is the anchor's own, plus the symmetric part of A·(the anchor's Z + Z)ᵀ.
    pub fn gram(&self, geometry: &Geometry) -> DMatrix<f64> {
        let (mut sums, mut gram) = (self.noisy_sums(geometry), self.base().filter_gram().clone());
        // The squares of weights can leave the range of `f32` long before the weights do.
        let sizes = Vec::from_iter((0..sums.rows()).map(|filter| {
            let shrink = 1.0 / largest(sums.lanes(filter)).max(f32::MIN_POSITIVE);
            scale(sums.tiles_mut(filter), shrink);
            1.0 / f64::from(shrink)
        }));
        let change = |[a, b]: [usize; 2]| sizes[b] * f64::from(dot(self.recent.tiles(a), sums.tiles(b)));
        for (first, column) in gram.as_mut_slice().chunks_exact_mut(sums.rows()).enumerate() {
            for (second, entry) in column.iter_mut().enumerate().skip(first) {
                *entry += (change([first, second]) + change([second, first])) / 2.0;
            }
        }
        gram.fill_upper_triangle_with_lower_triangle();
        gram
    }

    /// The anchor's Z plus Z, without the features' part: subtracting that later would cancel the digits that matter.
    fn noisy_sums(&self, geometry: &Geometry) -> Matrix {
        let mut sums = self.pre.clone();
        sums.add(self.base().pre());
        for filter in 0..sums.rows() {
            for feature in 0..geometry.noiseless() {
                let along = f32x4::splat(-sums.row(filter)[feature]);
                for (panel, sum) in sums.tiles_mut(filter).iter_mut().enumerate() {
                    *sum = multiply_add(*sum, along, geometry.gram().tile(feature, panel));
                }
            }
        }
        sums
    }
}
