//! The filters during training, kept as W = anchor + A·X together with their pre-activations Z = W·Xᵀ.
//!
//! The rows of X are the training patches, and the *anchor* is the filters as they were last written out. A step only
//! adds to A and to Z, in single precision. Left at that, rounding would pile up in Z and small updates would vanish
//! from it. With fewer dimensions than patches, A would also grow in the Gram matrix's null space until W·Wᵀ was lost
//! to cancellation. So every [`STEPS_PER_ANCHOR`] steps, A·X moves into the anchor in double precision, and Z is
//! recomputed.
//!
//! A *tile* is twelve neighbouring numbers of a matrix's row, as three SIMD vectors.

use std::cell::OnceCell;
use std::rc::Rc;

use nalgebra::DMatrix;
use wide::f32x4;

use super::weight_decay::WeightDecay;
use crate::common::OptimiserSettings;
use crate::common::kernels::matrix::{Matrix, Tile, add_scaled, dot, max_abs, multiply_add, scale};
use crate::synthetic::data::anchor::Anchor;
use crate::synthetic::data::geometry::Geometry;

/// This many roundings can gather in Z. Fewer would cost more time: at this spacing, anchors add under 2% to a run.
pub const STEPS_PER_ANCHOR: u32 = 384;

/// Every matrix here has a row for each filter and a column for each distinct patch.
pub struct FilterState {
    anchor: Rc<Anchor>,
    /// A.
    coefficients: Matrix,
    /// Z.
    pre_activations: Matrix,
    weight_decay: Option<Box<WeightDecay>>,
    /// What weight decay has left of the anchor. Only measurements need it, so it is computed on first use in a step.
    decayed_anchor: OnceCell<Anchor>,
}

/// A vector in the filters' span, as `anchor_part` + `coefficients` · X. Its second term is costly to multiply out.
pub struct FilterSum {
    pub anchor_part: Vec<f32>,
    pub coefficients: Matrix,
}

impl FilterState {
    /// The filters at initialisation.
    pub fn new(geometry: &Geometry, optimiser: &OptimiserSettings) -> Self {
        let anchor = geometry.initial_filters().clone();
        let pre_activations = anchor.pre_activations().clone();
        let coefficients = Matrix::zeros(pre_activations.rows(), pre_activations.columns());
        let decay_rate = optimiser.eta * optimiser.decay;
        let weight_decay =
            (decay_rate > 0.0).then(|| Box::new(WeightDecay::new(decay_rate, optimiser.momentum, &anchor)));
        Self { anchor, coefficients, pre_activations, weight_decay, decayed_anchor: OnceCell::new() }
    }

    /// W − A·X: the anchor, after any weight decay.
    fn effective_anchor(&self) -> &Anchor {
        match &self.weight_decay {
            Some(decay) => self.decayed_anchor.get_or_init(|| decay.decayed_anchor(&self.anchor)),
            None => &self.anchor,
        }
    }

    pub fn pre_activations(&self) -> &Matrix {
        &self.pre_activations
    }

    /// Applies one step's weight decay, and then W += C·X for the coefficients C of the `update`.
    ///
    /// It gives back Z, to which the caller must add C·G, with G the Gram matrix.
    pub fn apply_update(&mut self, update: &Matrix) -> &mut Matrix {
        if let Some(decay) = &mut self.weight_decay {
            decay.apply(&mut self.coefficients, &mut self.pre_activations);
            self.decayed_anchor = OnceCell::new();
        }
        self.coefficients.add(update);
        &mut self.pre_activations
    }

    /// Writes the present filters out as the new anchor, and recomputes Z from it.
    pub fn reanchor(&mut self, geometry: &Geometry) {
        if let Some(decay) = &mut self.weight_decay {
            self.anchor = Rc::new(decay.reanchor(&self.anchor, geometry));
        }
        Rc::make_mut(&mut self.anchor).advance(&self.coefficients, geometry.patches());
        self.pre_activations.copy_from(self.anchor.pre_activations());
        self.coefficients.clear();
    }

    /// All the coefficients that the filters have gained since initialisation.
    pub fn total_coefficients(&self) -> Matrix {
        let mut total = self.coefficients.clone();
        if let Some(in_anchor) = self.effective_anchor().total_coefficients() {
            total.add(in_anchor);
        }
        total
    }

    /// The inner product of `weights` with all the coefficients that one filter has gained since initialisation.
    pub fn dot_total_coefficients(&self, filter: usize, weights: &[Tile]) -> f32 {
        let mut sum = dot(self.coefficients.tiles(filter), weights);
        if let Some(in_anchor) = self.effective_anchor().total_coefficients() {
            sum += dot(in_anchor.tiles(filter), weights);
        }
        sum
    }

    /// W, with a row for each filter.
    pub fn weights(&self, geometry: &Geometry) -> DMatrix<f64> {
        let mut weights = self.effective_anchor().weights().clone();
        geometry.patches().combine_rows(&self.coefficients).add_to(&mut weights);
        weights
    }

    /// The sum of the filters, each times its factor.
    #[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
    pub fn weighted_sum(&self, factors: &[f32]) -> FilterSum {
        let mut coefficients = Matrix::zeros(1, self.coefficients.columns());
        for (filter, &factor) in factors.iter().enumerate() {
            add_scaled(coefficients.all_tiles_mut(), factor, self.coefficients.tiles(filter));
        }
        let sum_of_column = |column: &[f64]| {
            column.iter().zip(factors).map(|(&weight, &factor)| weight * f64::from(factor)).sum::<f64>() as f32
        };
        let columns = self.effective_anchor().weights().as_slice().chunks_exact(factors.len());
        FilterSum { anchor_part: columns.map(sum_of_column).collect(), coefficients }
    }

    /// W·Vᵀ, for vectors V that are not in the training set, given their `patch_products` V·Xᵀ.
    #[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
    pub fn pre_activations_of(&self, vectors: &Matrix, patch_products: &Matrix) -> Matrix {
        let anchor = self.effective_anchor().rounded_weights();
        Matrix::from_rows(anchor.rows(), vectors.rows(), |filter, row| {
            for (index, value) in row.iter_mut().enumerate() {
                let from_anchor = dot(anchor.tiles(filter), vectors.tiles(index));
                let from_coefficients = dot(self.coefficients.tiles(filter), patch_products.tiles(index));
                *value = from_anchor + from_coefficients;
            }
        })
    }

    /// W·Wᵀ over the coordinates in which there is noise, at a fraction of the cost of writing W out.
    ///
    /// With W₀ the anchor and S = W₀·Xᵀ + Z, it is W₀·W₀ᵀ + (A·Sᵀ + S·Aᵀ)/2.
    pub fn gram(&self, geometry: &Geometry) -> DMatrix<f64> {
        let mut sums = self.pre_activation_sums(geometry);
        let filters = sums.rows();
        // The squares of weights can overflow `f32` long before the weights do, so each row of S is scaled to about 1.
        let mut row_scales = Vec::with_capacity(filters);
        for filter in 0..filters {
            let shrinkage = 1.0 / max_abs(sums.simd_row(filter)).max(f32::MIN_POSITIVE);
            scale(sums.tiles_mut(filter), shrinkage);
            row_scales.push(1.0 / f64::from(shrinkage));
        }
        let product = |row: usize, column: usize| {
            row_scales[column] * f64::from(dot(self.coefficients.tiles(row), sums.tiles(column)))
        };

        let mut gram = self.effective_anchor().filter_gram().clone();
        for (column, entries) in gram.as_mut_slice().chunks_exact_mut(filters).enumerate() {
            for (row, entry) in entries.iter_mut().enumerate().skip(column) {
                *entry += (product(column, row) + product(row, column)) / 2.0;
            }
        }
        gram.fill_upper_triangle_with_lower_triangle();
        gram
    }

    /// S = W₀·Xᵀ + Z, without the part from the noiseless coordinates. That part can be far the larger, so subtracting
    /// it from the finished W·Wᵀ would cancel the digits that matter.
    fn pre_activation_sums(&self, geometry: &Geometry) -> Matrix {
        let mut sums = self.pre_activations.clone();
        sums.add(self.effective_anchor().pre_activations());
        for filter in 0..sums.rows() {
            for feature in 0..geometry.noiseless_dimensions() {
                // The feature is a unit vector, so its pre-activation is the filter's coordinate along it.
                let minus_coordinate = f32x4::splat(-sums.row(filter)[feature]);
                for (panel, sum) in sums.tiles_mut(filter).iter_mut().enumerate() {
                    *sum = multiply_add(*sum, minus_coordinate, geometry.gram().tile(feature, panel));
                }
            }
        }
        sums
    }
}
