//! The *deferred product*: Z += C·G in time linear in the number of patches, on most steps of full-batch training.
//!
//! Z is the pre-activations, C a step's coefficients and G the Gram matrix. Under a smooth activation, C changes
//! slowly, so each filter's row c of it lies very nearly in the span of a few earlier rows, whose products with G are
//! known.
//!
//! Write G = D + Ĝ, where D is its diagonal. Each filter keeps such a [`Subspace`], and a *remainder* r of coefficients
//! whose product with Ĝ has not been added to its pre-activations z yet. A step is
//!
//! ```text
//! r ← r + c
//! p = the projection of r on the subspace
//! z ← z + c·D + p·Ĝ         p·Ĝ is a combination of the known products
//! r ← r − p
//! ```
//!
//! So z + r·Ĝ is always the exact value. [`Coupling`] bounds the lag r·Ĝ without computing it. When that bound exceeds
//! [`TOLERANCE`] for any filter, all remainders are *flushed*: they are multiplied out in full, and join their
//! subspaces. Nothing is ever dropped, so the error does not grow with the number of steps.

use std::ops::Range;

use wide::f32x4;

use super::coupling::Coupling;
use super::subspace::{RecentCoordinates, Subspace, VectorAndImage};
use crate::common::kernels::matrix::{Matrix, dot};
use crate::common::kernels::simd::sum_lanes;
use crate::synthetic::data::geometry::Geometry;

/// The most that a pre-activation may lag, relative to the root mean square of its filter's. A larger value would need
/// fewer full products. The bound is a worst case, and typical lags are far smaller.
const TOLERANCE: f32 = 128.0 * f32::EPSILON;
/// If the allowed lag is outside this range, the squares behind the bound may have underflowed or overflowed. Nothing
/// is deferred then.
const RELIABLE_LAGS: Range<f32> = 1e-12..1e9;
/// With fewer distinct patches than this, the full product is cheaper than the projections.
pub const MIN_PATCHES_TO_DEFER: usize = 48;

pub struct DeferredProduct {
    coupling: Coupling,
    /// Each filter's remainder r. It and the subspaces' vectors are stored times the coupling's scales.
    scaled_remainders: Matrix,
    /// Each filter's subspace, with its images under Ĝ.
    subspaces: Vec<Subspace>,
    /// Each filter's last two projections, whose plane its subspace keeps when it shrinks.
    recent: Vec<RecentCoordinates>,
    /// Working memory for a flush: the remainders without the scales, and their product with G.
    remainders: Matrix,
    product: Matrix,
}

impl DeferredProduct {
    pub fn new(geometry: &Geometry) -> Self {
        let filters = geometry.initial_filters().pre_activations().rows();
        let zeros = Matrix::zeros(filters, geometry.patch_count());
        let coupling = Coupling::new(geometry);
        Self {
            subspaces: vec![Subspace::new(coupling.scales().len()); filters],
            recent: vec![RecentCoordinates::default(); filters],
            coupling,
            scaled_remainders: zeros.clone(),
            remainders: zeros.clone(),
            product: zeros,
        }
    }

    /// `pre_activations += coefficients · G`, to within [`TOLERANCE`] of the exact sum over all calls.
    ///
    /// Tells whether that took a flush, after which nothing is deferred.
    pub fn add_product(&mut self, geometry: &Geometry, coefficients: &Matrix, pre_activations: &mut Matrix) -> bool {
        let mut is_within_tolerance = true;
        for (filter, subspace) in self.subspaces.iter().enumerate() {
            let remainder = self.scaled_remainders.simd_row_mut(filter);
            let coefficients = coefficients.simd_row(filter);

            // One pass both adds c to r and projects the sum.
            let entries = remainder.iter_mut().zip(coefficients.iter().zip(self.coupling.scales()));
            let projection = subspace.project(entries.map(|(remainder, (&coefficient, &scale))| {
                *remainder += coefficient * scale;
                *remainder
            }));
            self.recent[filter] = RecentCoordinates { latest: projection, previous: self.recent[filter].latest };

            let diagonal = coefficients.iter().zip(geometry.squared_norms().simd_row(0));
            let diagonal_product = diagonal.map(|(&coefficient, &squared_norm)| coefficient * squared_norm);
            let squared_norms = apply_projection(
                subspace.expand(projection),
                diagonal_product,
                remainder,
                pre_activations.simd_row_mut(filter),
            );

            let allowed_lag = TOLERANCE * (squared_norms.pre_activations / geometry.patch_count() as f32).sqrt();
            is_within_tolerance &= RELIABLE_LAGS.contains(&allowed_lag)
                && self.coupling.lag_is_within(allowed_lag, remainder, squared_norms.remainder.sqrt());
        }
        if !is_within_tolerance {
            self.flush(geometry, pre_activations);
        }
        !is_within_tolerance
    }

    /// Drops what is deferred. Call it when the pre-activations have been computed afresh, and so lag by nothing.
    pub fn forget_remainders(&mut self) {
        self.scaled_remainders.clear();
    }

    /// Multiplies the remainders out, and adds each to its filter's subspace.
    fn flush(&mut self, geometry: &Geometry, pre_activations: &mut Matrix) {
        for (filter, subspace) in self.subspaces.iter().enumerate() {
            // Gram–Schmidt needs a second projection to make the remainder orthogonal to the subspace.
            let remainder = self.scaled_remainders.simd_row_mut(filter);
            let projection = subspace.project(remainder.iter().copied());
            let no_diagonal = self.coupling.scales().iter().map(|_| f32x4::ZERO);
            let squared_norms = apply_projection(
                subspace.expand(projection),
                no_diagonal,
                remainder,
                pre_activations.simd_row_mut(filter),
            );

            let scaled = remainder.iter().zip(self.coupling.scales());
            for (unscaled, (&scaled, &scale)) in self.remainders.simd_row_mut(filter).iter_mut().zip(scaled) {
                *unscaled = scaled / scale;
            }
            // If that projection took most of the remainder, the rest is rounding noise, and no basis vector.
            if projection.norm_squared() >= squared_norms.remainder {
                remainder.fill(f32x4::ZERO);
            }
        }

        geometry.gram().multiply(&self.remainders, &mut self.product);

        for (filter, subspace) in self.subspaces.iter_mut().enumerate() {
            // r·Ĝ = r·G − r·D. The diagonal's part was added when each step was taken.
            let image = self.product.simd_row_mut(filter);
            let diagonal = self.remainders.simd_row(filter).iter().zip(geometry.squared_norms().simd_row(0));
            for (image, (&remainder, &squared_norm)) in image.iter_mut().zip(diagonal) {
                *image -= remainder * squared_norm;
            }
            let remainder = self.scaled_remainders.tiles(filter);
            subspace.push(remainder.as_flattened(), dot(remainder, remainder), image, &self.recent[filter]);
        }
        pre_activations.add(&self.product);
        self.scaled_remainders.clear();
    }
}

/// Those of one filter's rows, after a step.
struct SquaredNorms {
    remainder: f32,
    pre_activations: f32,
}

/// r ← r − p and z ← z + c·D + p·Ĝ for one filter, in a single pass.
#[inline(always)]
fn apply_projection(
    projection: impl Iterator<Item = VectorAndImage>,
    diagonal_product: impl Iterator<Item = f32x4>,
    remainder: &mut [f32x4],
    pre_activations: &mut [f32x4],
) -> SquaredNorms {
    let mut remainder_squares = f32x4::ZERO;
    let mut pre_activation_squares = f32x4::ZERO;
    let changes = projection.zip(diagonal_product);
    for ((projection, diagonal), (remainder, pre_activation)) in changes.zip(remainder.iter_mut().zip(pre_activations))
    {
        *remainder -= projection.vector;
        // The two small terms are summed first. Added to z on its own, the smaller would be rounded away on every step.
        *pre_activation += projection.image + diagonal;
        remainder_squares += *remainder * *remainder;
        pre_activation_squares += *pre_activation * *pre_activation;
    }
    SquaredNorms { remainder: sum_lanes(remainder_squares), pre_activations: sum_lanes(pre_activation_squares) }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use nalgebra::DMatrix;
    use rand::RngExt;

    use super::*;
    use crate::common::RunSeed;
    use crate::common::random::{Generator, Stream};
    use crate::synthetic::train::gradient::Gradient;
    use crate::synthetic::{Data, DataModel, Network, Problem, SyntheticObjective, SyntheticSetup};

    const CASES: u32 = 90;
    const STEPS: usize = 2000;

    fn to_f64(matrix: &Matrix) -> DMatrix<f64> {
        DMatrix::from_fn(matrix.rows(), matrix.columns(), |row, column| matrix.row(row)[column].into())
    }

    /// Near the papers' settings most products are deferred. The other cases span the allowed range.
    fn is_near_the_papers(case: u32) -> bool {
        case.is_multiple_of(2)
    }

    /// A setup and a learning rate.
    fn random_case(case: u32, generator: &mut Generator) -> (SyntheticSetup, f32) {
        let decades = if is_near_the_papers(case) { 0.5 } else { 6.0 };
        let mut around = |usual: f64| usual * 10f64.powf(decades * generator.random_range(-1.0..1.0));
        let d = around(2000.0).max(6.0).round();
        let sigma_0 = around(0.01);
        let eta = around(0.5) as f32;
        let model = if case.is_multiple_of(5) {
            DataModel::SignalNoise { mu: around(1.0), sigma_p: around(0.2), flip: 0.1 }
        } else {
            let frequencies = vec![0.8, 0.15, 0.05];
            DataModel::FeatureNoise { frequencies, sigma_d: around(0.2), sigma_b: around(0.1), alpha: around(0.001) }
        };
        let network = Network { m: 2, beta: 0.1 * (case % 3) as f32, r: f32::from(case % 7 != 3), scale: 1.0 };
        (SyntheticSetup { data: Data { model, d, n: 100, patches: 3 }, network, sigma_0, test_points: 1 }, eta)
    }

    /// The same gradients go through the deferred product, a plain `f32` one, and an exact one in `f64`. Errors are in
    /// roundings of the largest value that was reached.
    #[test]
    fn its_error_is_that_of_f32_rounding_across_the_allowed_range() {
        let objectives = [SyntheticObjective::Erm, SyntheticObjective::Cutout(1), SyntheticObjective::CutMix];
        let mut generator = RunSeed { seed: 0, run: 0 }.stream(Stream::Labels, 0);
        let mut deferred_steps = 0;
        let mut worst_error = 0.0;
        let mut worst_plain_error = 0.0;
        for case in 0..CASES {
            let (setup, eta) = random_case(case, &mut generator);
            let problem = Rc::new(Problem::sample(&setup, RunSeed { seed: 1, run: case }));
            let geometry = &problem.geometry;
            let mut gradient = Gradient::new(problem.clone(), setup.network, objectives[case as usize / 2 % 3]);
            let mut product = DeferredProduct::new(geometry);

            let initial = geometry.initial_filters().pre_activations();
            let mut deferred = initial.clone();
            let mut plain = initial.clone();
            let mut total_coefficients = to_f64(initial) * 0.0;
            let mut largest = 0.0;
            for _ in 0..STEPS {
                let coefficients = gradient.compute(&deferred, -eta).unwrap();
                total_coefficients += to_f64(coefficients);
                product.add_product(geometry, coefficients, &mut deferred);
                deferred_steps += usize::from(product.scaled_remainders.row(0).iter().any(|&entry| entry != 0.0));
                plain.add(gradient.gram_product());
                largest = to_f64(&plain).amax().max(largest);
            }

            let patches = geometry.patch_count();
            let gram = DMatrix::from_fn(patches, patches, |i, j| f64::from(geometry.inner_product(i, j)));
            let exact = to_f64(initial) + total_coefficients * gram;
            let error_of = |got: &Matrix| (to_f64(got) - &exact).amax() / largest / f64::from(f32::EPSILON);
            let error = error_of(&deferred);
            let plain_error = error_of(&plain);
            assert!(error <= 0.5 * STEPS as f64, "{error:.0} ε is more than one rounding a step, for {setup:?}");
            if is_near_the_papers(case) {
                // Small changes pile up here, so a lost part of them would show.
                assert!(error <= 2.0 * plain_error + 48.0, "{error:.0} ε against {plain_error:.0} ε for {setup:?}");
            }
            worst_error = error.max(worst_error);
            worst_plain_error = plain_error.max(worst_plain_error);
        }
        assert!(worst_error <= 2.0 * worst_plain_error, "{worst_error:.0} ε against {worst_plain_error:.0} ε at worst");
        assert!(deferred_steps > CASES as usize * STEPS / 3, "only {deferred_steps} products were deferred");
    }
}
