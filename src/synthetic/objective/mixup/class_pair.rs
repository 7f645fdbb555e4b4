//! Mixup's loss and gradient on the pairs (i, j) of every point i of one class with every point j of one class.
//!
//! A *unit* is one filter at one place, with a second-layer weight of ±c. A pair's margin is
//!
//! ```text
//! Mᵢⱼ = yᵢ·f = Σ over units of  ±c·yᵢ·φ(λ·Zᵢ + (1 − λ)·Zⱼ).
//! ```
//!
//! [`SplitActivation`] writes φ as a line plus a correction ψ that is mostly zero. The lines add up to one term for i
//! and one for j, whatever the number of units. Only the corrections take a pass over the pairs for each unit:
//!
//! ```text
//! Mᵢⱼ = linearᵢ + linearⱼ + Σ over units of  ±c·yᵢ·ψ(uᵢ + uⱼ).
//! ```
//!
//! Let q be the weight on the label that is not yᵢ: 0 within a class, and 1 − λ between classes. A pair's loss is then
//! softplus(−M) + q·M, whose derivative is Dᵢⱼ = q − sigmoid(−M). Since φ′ is the line's slope plus a multiple of a
//! gate, the gradient in a unit's Zᵢ needs only two sums: Σⱼ Dᵢⱼ, which all units share, and Σⱼ Dᵢⱼ·gateᵢⱼ. Likewise
//! for Zⱼ.
//!
//! Margins are stored times log₂ e, because the sigmoid is cheaper in base 2. None of this is an approximation.
//!
//! A *tile* is twelve neighbouring numbers of a matrix's row, as three SIMD vectors.

use std::f32::consts::{LN_2, LOG2_E};

use bytemuck::cast_slice_mut;
use wide::f32x4;

use super::activation::{PairTerms, SplitActivation};
use super::class::{Chunk, Class, MAX_CHUNK_POINTS};
use crate::common::kernels::logistic::{base_2_sigmoid_fractions, sum_of_softplus_excess};
use crate::common::kernels::matrix::{LANES, Matrix, add_scaled};
use crate::common::kernels::simd::{at_least, sum_lanes};
use crate::synthetic::network::Network;

/// Stands for infinity in the padding. It is finite, so that multiplying it by zero gives zero.
const HUGE: f32 = 1e37;

/// Working memory for one chunk of first points. Each matrix has a column for each second point.
#[derive(Default)]
pub struct PairScratch {
    /// Mᵢⱼ, with a row for each first point.
    margins: Matrix,
    /// Dᵢⱼ, with a row for each first point.
    margin_gradients: Matrix,
    /// One row for the entire chunk. Going forward it is the part of Mᵢⱼ that is the same for all i, and going backward
    /// it is Σᵢ Dᵢⱼ.
    chunk_row: Matrix,
}

/// All the pairs of a first point from one class and a second point from the same class or the other.
pub struct ClassPair<'a> {
    first: PairMember<'a>,
    second: PairMember<'a>,
    units: Vec<MixedUnit>,
    /// q.
    opposite_label_weight: f32,
    scratch: &'a mut PairScratch,
}

/// What the first points, or the second points, contribute to their pairs. Each matrix has a column for each point.
struct PairMember<'a> {
    class: &'a Class,
    /// λ for the first points, and 1 − λ for the second.
    mixing_weight: f32,
    /// Its term in the correction's argument u, with a row for each unit.
    correction_terms: Matrix,
    /// Its term in the linear part of the margin, as one row.
    linear_terms: Matrix,
}

/// One filter at one place.
struct MixedUnit {
    /// What its activation counts for in the stored margin: ±c·yᵢ·log₂ e.
    weight: f32,
    activation: SplitActivation,
    /// The largest of the second points' correction terms.
    max_second_term: f32,
}

/// The result of the backward pass.
pub struct PairGradientSums {
    pub first: GradientSums,
    pub second: GradientSums,
}

/// For each of the first points, or each of the second, sums over all its partners.
pub struct GradientSums {
    mixing_weight: f32,
    /// Σ D, as one row.
    plain: Matrix,
    /// Σ D·gate, with a row for each unit.
    gated: Matrix,
}

impl<'a> ClassPair<'a> {
    /// The pairs with the weight `lambda` on their first point.
    pub fn new(
        lambda: f32,
        network: Network,
        first_class: &'a Class,
        second_class: &'a Class,
        scratch: &'a mut PairScratch,
    ) -> Self {
        let mut first = PairMember::new(first_class, lambda);
        let mut second = PairMember::new(second_class, 1.0 - lambda);
        // A pair with the padding gets no correction, and so large a margin that its sigmoid(−M) is zero.
        second.correction_terms.fill_padding(-HUGE);
        second.linear_terms.fill_padding(HUGE);

        let unit_count = first_class.units();
        let mut units = Vec::with_capacity(unit_count);
        for unit in 0..unit_count {
            let mean_pre_activation = first.mixing_weight * first_class.mean_pre_activations[unit]
                + second.mixing_weight * second_class.mean_pre_activations[unit];
            let activation = SplitActivation::around(network, mean_pre_activation);
            let second_layer = if 2 * unit < unit_count { network.scale } else { -network.scale };
            let weight = LOG2_E * first_class.label * second_layer;

            first.add_unit(unit, weight, activation);
            second.add_unit(unit, weight, activation);
            // The constants belong to neither point, so the first points carry them.
            let ones = first_class.ones.all_tiles();
            add_scaled(first.correction_terms.tiles_mut(unit), activation.argument_offset(), ones);
            add_scaled(first.linear_terms.all_tiles_mut(), weight * activation.line_intercept(), ones);

            let second_terms = second.correction_terms.simd_row(unit).iter().copied();
            let max_second_term = second_terms.fold(f32x4::splat(-HUGE), f32x4::fast_max).fast_reduce_max();
            units.push(MixedUnit { weight, activation, max_second_term });
        }

        scratch.margins.reshape(MAX_CHUNK_POINTS, second_class.size());
        scratch.margin_gradients.reshape(MAX_CHUNK_POINTS, second_class.size());
        scratch.chunk_row.reshape(1, second_class.size());
        let opposite_label_weight = if first_class.label == second_class.label { 0.0 } else { second.mixing_weight };
        Self { first, second, units, opposite_label_weight, scratch }
    }

    /// The sum of the pairs' losses.
    pub fn total_loss(&mut self) -> f64 {
        let mut total = 0.0;
        for chunk in self.chunks() {
            self.find_margins(chunk);
            for row in 0..chunk.points.len() {
                let margins = self.scratch.margins.simd_row(row).iter().map(|&margin| margin * LN_2);
                let masks = self.second.class.ones.simd_row(0);
                // softplus(−M) is max(−M, 0) plus an excess that is summed apart.
                let piecewise_linear = margins
                    .clone()
                    .zip(masks)
                    .map(|(margin, &mask)| at_least(-margin, f32x4::ZERO) + mask * margin * self.opposite_label_weight);
                total += f64::from(sum_lanes(piecewise_linear.sum::<f32x4>() + sum_of_softplus_excess(margins)));
            }
        }
        total
    }

    /// The forward and backward pass over all the pairs. [`Self::add_gradients`] turns its sums into gradients.
    pub fn backward(&mut self) -> PairGradientSums {
        let mut first_sums = self.first.zero_sums();
        let mut second_sums = self.second.zero_sums();
        for chunk in self.chunks() {
            self.find_margins(chunk);
            self.find_margin_gradients(&mut first_sums.plain.row_mut(0)[chunk.points.clone()]);
            let PairScratch { margin_gradients, chunk_row, .. } = &*self.scratch;
            second_sums.plain.add(chunk_row);

            for (index, unit) in self.units.iter().enumerate() {
                // Points that share a patch share its gates, so their summed row will do. The result goes to the first
                // of them alone, which is right because all their gradients end up in that one patch's coefficient.
                let is_shared = self.first.class.is_shared(chunk, index);
                unit.activation.sum_gated_gradients(
                    unit.terms(&self.first, &self.second, index, chunk, is_shared),
                    if is_shared { chunk_row } else { margin_gradients },
                    &mut first_sums.gated.row_mut(index)[chunk.points.start..],
                    second_sums.gated.tiles_mut(index),
                );
            }
        }
        PairGradientSums { first: first_sums, second: second_sums }
    }

    /// Adds `factor` times the total loss's gradient in the pre-activations of the points that these sums belong to.
    pub fn add_gradients(&self, sums: &GradientSums, factor: f32, gradients: &mut Matrix) {
        for (index, unit) in self.units.iter().enumerate() {
            // ln 2 undoes the log₂ e in the unit's weight.
            let chain = LN_2 * factor * sums.mixing_weight * unit.weight;
            let gradients = gradients.tiles_mut(index);
            add_scaled(gradients, chain * unit.activation.line_slope(), sums.plain.all_tiles());
            add_scaled(gradients, chain * unit.activation.gate_weight(), sums.gated.tiles(index));
        }
    }

    /// The chunks of first points, or none if they have no partners.
    fn chunks(&self) -> &'a [Chunk] {
        if self.second.class.size() == 0 { &[] } else { &self.first.class.chunks }
    }

    /// Writes the margins of a chunk's pairs to the scratch memory.
    fn find_margins(&mut self, chunk: &Chunk) {
        let PairScratch { margins, chunk_row, .. } = self.scratch;
        let add_corrections = |of_shared_units: bool, margins: &mut Matrix| {
            for (index, unit) in self.units.iter().enumerate() {
                if self.first.class.is_shared(chunk, index) == of_shared_units {
                    let terms = unit.terms(&self.first, &self.second, index, chunk, of_shared_units);
                    unit.activation.add_corrections(terms, unit.weight, margins);
                }
            }
        };

        // First comes all that is the same for every first point of the chunk.
        chunk_row.copy_from(&self.second.linear_terms);
        add_corrections(true, chunk_row);

        let first_terms = &self.first.linear_terms.row(0)[chunk.points.clone()];
        for (row, &first_term) in first_terms.iter().enumerate() {
            let first_term = f32x4::splat(first_term);
            for (margins, shared) in margins.tiles_mut(row).iter_mut().zip(chunk_row.all_tiles()) {
                *margins = shared.map(|shared| first_term + shared);
            }
        }
        add_corrections(false, margins);
    }

    /// Turns a chunk's margins into the Dᵢⱼ. It writes Σⱼ Dᵢⱼ to `first_sums`, and Σᵢ Dᵢⱼ to the chunk's row.
    fn find_margin_gradients(&mut self, first_sums: &mut [f32]) {
        let PairScratch { margins, margin_gradients, chunk_row } = self.scratch;
        chunk_row.clear();
        let second_sums = chunk_row.simd_row_mut(0);

        // This leaves the denominator of each sigmoid(−M) in `margins`, and its numerator in `margin_gradients`.
        let used_margins = &mut margins.all_tiles_mut().as_flattened_mut()[..first_sums.len() * second_sums.len()];
        base_2_sigmoid_fractions(cast_slice_mut(used_margins), cast_slice_mut(margin_gradients.all_tiles_mut()));

        let opposite_label_weight = f32x4::splat(self.opposite_label_weight);
        let padding = LANES * second_sums.len() - margin_gradients.columns();
        for (row, first_sum) in first_sums.iter_mut().enumerate() {
            let mut row_sum = f32x4::ZERO;
            let fractions = margin_gradients.simd_row_mut(row).iter_mut().zip(margins.simd_row(row));
            for ((gradient, &denominator), second_sum) in fractions.zip(&mut *second_sums) {
                let numerator = *gradient;
                *gradient = opposite_label_weight - numerator / denominator;
                *second_sum += *gradient;
                row_sum += *gradient;
            }
            // Each column of padding has added exactly q.
            *first_sum = sum_lanes(row_sum) - self.opposite_label_weight * padding as f32;
        }
    }
}

impl<'a> PairMember<'a> {
    fn new(class: &'a Class, mixing_weight: f32) -> Self {
        let correction_terms = Matrix::zeros(class.units(), class.size());
        let linear_terms = Matrix::zeros(1, class.size());
        Self { class, mixing_weight, correction_terms, linear_terms }
    }

    /// Adds what is proportional to the points' pre-activations in one unit, whose activation counts for `weight`.
    fn add_unit(&mut self, unit: usize, weight: f32, activation: SplitActivation) {
        let pre_activations = self.class.pre_activations.tiles(unit);
        let correction_factor = activation.argument_sign() * self.mixing_weight;
        add_scaled(self.correction_terms.tiles_mut(unit), correction_factor, pre_activations);
        let linear_factor = weight * activation.line_slope() * self.mixing_weight;
        add_scaled(self.linear_terms.all_tiles_mut(), linear_factor, pre_activations);
    }

    fn zero_sums(&self) -> GradientSums {
        GradientSums {
            mixing_weight: self.mixing_weight,
            plain: Matrix::zeros(1, self.class.size()),
            gated: Matrix::zeros(self.class.units(), self.class.size()),
        }
    }
}

impl MixedUnit {
    /// The correction's terms on a chunk's pairs, for the unit with this index. If the chunk's points share their patch
    /// there, the first of them stands for all.
    fn terms<'a>(
        &self,
        first: &'a PairMember,
        second: &'a PairMember,
        index: usize,
        chunk: &Chunk,
        is_shared: bool,
    ) -> PairTerms<'a> {
        let first_points = if is_shared { 1 } else { chunk.points.len() };
        PairTerms {
            first: &first.correction_terms.row(index)[chunk.points.start..][..first_points],
            second: second.correction_terms.tiles(index),
            max_second: self.max_second_term,
        }
    }
}
