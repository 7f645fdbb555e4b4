//! The Gram product C·G of full-batch descent, in linear time on most steps.
//!
//! Successive gradients lie very nearly in the span of a few earlier ones, whose products are known. So each step
//! applies G's diagonal and the part of C in that span exactly, and carries the remainder forward. Once what the
//! remainder could add to any pre-activation reaches [`TOLERANCE`], it is multiplied out and joins the span.
//! Nothing is ever dropped, so the error does not grow with the number of steps.

use std::ops::Range;

use wide::f32x4;

use super::reach::{gain, reaches};
use super::span::{Amounts, Span};
use crate::common::kernels::lanes::at_most;
use crate::common::kernels::matrix::{Matrix, dot, total};
use crate::synthetic::data::geometry::Geometry;

/// A bound on any pre-activation's lag, relative to the root mean square of its filter's. It is a worst case.
const TOLERANCE: f32 = 128.0 * f32::EPSILON;
/// Outside this range, the squares behind a lag or its bound may have underflowed or overflowed, so nothing is deferred.
const JUDGEABLE_LAGS: Range<f32> = 1e-12..1e9;
/// Entries count as peaks from this share of the length over the gain.
const PEAK: f32 = 0.5;
/// With fewer distinct patches than this, the plain product is cheaper.
pub const WORTHWHILE_PATCHES: usize = 48;

pub struct Deferred {
    /// Each patch's largest product with another. Remainders are stored times this, to make them comparable.
    reach: Matrix,
    /// By Cauchy–Schwarz, no pre-activation lags by more than this times the remainder's length.
    gain: f32,
    remainders: Matrix,
    /// Each filter's, under G's off-diagonal part.
    spans: Vec<Span>,
    /// Each filter's last two gradients, in its span. Their plane is what the next ones need most.
    recent: Vec<[Amounts; 2]>,
    /// Working memory: a full product's operand and result.
    unscaled: Matrix,
    product: Matrix,
}

impl Deferred {
    pub fn new(geometry: &Geometry) -> Self {
        let (filters, patches) = (geometry.start().pre().rows(), geometry.patches());
        let reach = reaches(geometry);
        let gain = gain(geometry, &reach);
        let [remainders, unscaled, product] = [(); 3].map(|()| Matrix::zeros(filters, patches));
        let (spans, recent) = (vec![Span::new(reach.lanes(0).len()); filters], vec![Default::default(); filters]);
        Self { reach, gain, remainders, spans, recent, unscaled, product }
    }

    /// `pre += coefficients · G`, to within [`TOLERANCE`] of the exact sum over all calls. Tells whether that took a
    /// full product.
    pub fn apply(&mut self, geometry: &Geometry, coefficients: &Matrix, pre: &mut Matrix) -> bool {
        let mut within_tolerance = true;
        for (filter, span) in self.spans.iter().enumerate() {
            let (remainder, coefficients) = (self.remainders.lanes_mut(filter), coefficients.lanes(filter));
            let owed = remainder.iter_mut().zip(coefficients.iter().zip(self.reach.lanes(0)));
            let amounts = span.amounts(owed.map(|(remainder, (&coefficient, &reach))| {
                *remainder += coefficient * reach;
                *remainder
            }));
            self.recent[filter] = [amounts, self.recent[filter][0]];
            let own = coefficients
                .iter()
                .zip(geometry.squares().lanes(0))
                .map(|(&coefficient, &square)| coefficient * square);
            let [left, size] = take_out(span.parts(amounts), remainder, own, pre.lanes_mut(filter));
            let allowed = TOLERANCE * (size / geometry.patches() as f32).sqrt();
            within_tolerance &= JUDGEABLE_LAGS.contains(&allowed)
                && (self.gain * left.sqrt() <= allowed || peaked_lag(remainder, left.sqrt(), self.gain) <= allowed);
        }
        if !within_tolerance {
            self.settle(geometry, pre);
        }
        !within_tolerance
    }

    /// Forgets what is still owed, for pre-activations that were computed afresh.
    pub fn forget_remainders(&mut self) {
        self.remainders.clear();
    }

    /// Multiplies the remainders out, and keeps them as new directions.
    fn settle(&mut self, geometry: &Geometry, pre: &mut Matrix) {
        for (filter, span) in self.spans.iter().enumerate() {
            let remainder = self.remainders.lanes_mut(filter);
            let repeated = span.amounts(remainder.iter().copied());
            let nothing = self.reach.lanes(0).iter().map(|_| f32x4::ZERO);
            let [left, _] = take_out(span.parts(repeated), remainder, nothing, pre.lanes_mut(filter));
            let scaled = remainder.iter().zip(self.reach.lanes(0));
            self.unscaled.lanes_mut(filter).iter_mut().zip(scaled).for_each(|(out, (&r, &reach))| *out = r / reach);
            // Gram–Schmidt needs that second pass. If it took much away, the rest is rounding, not a direction.
            if repeated.norm_squared() >= left {
                remainder.fill(f32x4::ZERO);
            }
        }
        geometry.gram().multiply(&self.unscaled, &mut self.product);
        for (filter, span) in self.spans.iter_mut().enumerate() {
            let own = self.unscaled.lanes(filter).iter().zip(geometry.squares().lanes(0));
            let (image, remainder) = (self.product.lanes_mut(filter), self.remainders.tiles(filter));
            image.iter_mut().zip(own).for_each(|(image, (&r, &diagonal))| *image -= r * diagonal);
            span.extend(remainder.as_flattened(), dot(remainder, remainder), image, &self.recent[filter]);
        }
        pre.add(&self.product);
        self.remainders.clear();
    }
}

/// Takes a part out of a remainder, and adds its image and `own` to the pre-activations. Gives both squared lengths.
#[inline(always)]
fn take_out(
    parts: impl Iterator<Item = [f32x4; 2]>,
    remainder: &mut [f32x4],
    own: impl Iterator<Item = f32x4>,
    pre: &mut [f32x4],
) -> [f32; 2] {
    let [mut left, mut size] = [f32x4::ZERO; 2];
    for (([part, image], own), (remainder, pre)) in parts.zip(own).zip(remainder.iter_mut().zip(pre)) {
        *remainder -= part;
        // In one addition, or the smaller term would be rounded away on every step.
        *pre += image + own;
        left += *remainder * *remainder;
        size += *pre * *pre;
    }
    [left, size].map(total)
}

/// A closer bound for a remainder with a few large entries. What stands out of them counts once, since no product
/// passes its reach, and only the rest by Cauchy–Schwarz.
fn peaked_lag(remainder: &[f32x4], length: f32, gain: f32) -> f32 {
    let (level, [mut peaks, mut squares]) = (f32x4::splat(PEAK * length / gain), [f32x4::ZERO; 2]);
    for size in remainder.iter().map(|value| value.abs()) {
        let rest = at_most(size, level);
        peaks += size - rest;
        squares += rest * rest;
    }
    total(peaks) + gain * total(squares).sqrt()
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
    use crate::synthetic::{Data, DataModel, Network, Objective, Problem, Setup};

    fn wide(matrix: &Matrix) -> DMatrix<f64> {
        DMatrix::from_fn(matrix.rows(), matrix.columns(), |row, column| matrix.row(row)[column].into())
    }

    /// Every other case stays near the papers, where most products are deferred; the rest span the allowed range.
    fn random_case(case: u32, random: &mut Generator) -> (Setup, f32) {
        let spread = if case.is_multiple_of(2) { 0.5 } else { 6.0 };
        let mut around = |usual: f64| usual * 10f64.powf(spread * random.random_range(-1.0..1.0));
        let (d, sigma_0, eta) = (around(2000.0).max(6.0).round(), around(0.01), around(0.5) as f32);
        let model = if case.is_multiple_of(5) {
            DataModel::SignalNoise { mu: around(1.0), sigma_p: around(0.2), flip: 0.1 }
        } else {
            let (sigma_d, sigma_b, alpha) = (around(0.2), around(0.1), around(0.001));
            DataModel::FeatureNoise { frequencies: vec![0.8, 0.15, 0.05], sigma_d, sigma_b, alpha }
        };
        let network = Network { m: 2, beta: 0.1 * (case % 3) as f32, r: f32::from(case % 7 != 3), scale: 1.0 };
        (Setup { data: Data { model, d, n: 100, patches: 3 }, network, sigma_0, test_points: 1 }, eta)
    }

    /// Against the same gradients summed in `f64`, beside a plain `f32` product, in units of the largest value reached.
    #[test]
    fn its_error_is_that_of_f32_rounding_across_the_allowed_range() {
        let mut random = RunSeed { seed: 0, run: 0 }.stream(Stream::Labels, 0);
        const STEPS: usize = 2000;
        let (mut deferred_steps, mut worst) = (0, [0.0; 2]);
        for case in 0..90 {
            let (setup, eta) = random_case(case, &mut random);
            let problem = Rc::new(Problem::sample(&setup, RunSeed { seed: 1, run: case }));
            let geometry = &problem.geometry;
            let objective = [Objective::Erm, Objective::Cutout(1), Objective::CutMix][case as usize / 2 % 3];
            let (mut gradient, mut deferred) =
                (Gradient::new(problem.clone(), setup.network, objective), Deferred::new(geometry));
            let (mut pre, mut plain) = (geometry.start().pre().clone(), geometry.start().pre().clone());
            let (mut learned, mut peak) = (wide(&pre) * 0.0, 0.0);
            for _ in 0..STEPS {
                let coefficients = gradient.scaled(&pre, -eta).unwrap();
                learned += wide(coefficients);
                deferred.apply(geometry, coefficients, &mut pre);
                deferred_steps += usize::from(deferred.remainders.row(0).iter().any(|&rest| rest != 0.0));
                plain.add(gradient.effect());
                peak = wide(&plain).amax().max(peak);
            }
            let gram =
                DMatrix::from_fn(geometry.patches(), geometry.patches(), |i, j| f64::from(geometry.product(i, j)));
            let exact = wide(geometry.start().pre()) + learned * gram;
            let [error, rounding] =
                [&pre, &plain].map(|pre| (wide(pre) - &exact).amax() / peak / f64::from(f32::EPSILON));
            assert!(error <= 0.5 * STEPS as f64, "{error:.0} ε is more than one rounding a step, for {setup:?}");
            // Near the papers, where small changes pile up, a lost part of them would show.
            assert!(
                case % 2 == 1 || error <= 2.0 * rounding + 48.0,
                "{error:.0} ε against {rounding:.0} ε for {setup:?}"
            );
            worst = [error.max(worst[0]), rounding.max(worst[1])];
        }
        assert!(worst[0] <= 2.0 * worst[1], "the worst errors of the deferred and the plain product are {worst:?} ε");
        assert!(deferred_steps > 90 * STEPS / 3, "only {deferred_steps} products were deferred");
    }
}
