//! The Gram product C·G of full-batch descent, in linear time on most steps.
//!
//! Successive gradients lie very nearly in the span of a few earlier ones, whose products are known. So each step
//! applies G's diagonal and the part of C in that span exactly, and carries the remainder forward. Once what the
//! remainder could add to any pre-activation reaches `f32` rounding, it is multiplied out and joins the span.
//! Nothing is ever dropped, so the error does not grow with the number of steps.

use wide::f32x4;

use super::geometry::Geometry;
use super::matrix::{Matrix, Tile, ZERO_TILE, dot, multiply_add, scale};

/// The most that a pre-activation may lag, relative to the root mean square of its filter's.
const TOLERANCE: f32 = 32.0 * f32::EPSILON;
/// Directions kept for each filter, before the span starts afresh.
const RANK: usize = 10;
/// With fewer distinct patches than this, the plain product is cheaper.
pub const WORTHWHILE_PATCHES: usize = 100;

pub struct Deferred {
    diagonal: Matrix,
    /// Each patch's largest product with another. Remainders are stored times this, to make them comparable.
    reach: Matrix,
    /// By Cauchy–Schwarz, no pre-activation lags by more than this times the remainder's length.
    gain: f32,
    remainders: Matrix,
    /// Orthonormal directions, and their products with G's off-diagonal part: `RANK` rows for each filter.
    directions: Matrix,
    images: Matrix,
    rank: usize,
    /// Working memory for a full product.
    unscaled: Matrix,
    product: Matrix,
}

impl Deferred {
    pub fn new(geometry: &Geometry) -> Self {
        let (filters, patches) = (geometry.start.rows(), geometry.patches());
        let diagonal = Matrix::from_rows(1, patches, |_, row| {
            row.iter_mut().enumerate().for_each(|(patch, value)| *value = geometry.product(patch, patch));
        });
        let mut reach = Matrix::zeros(1, patches);
        for (index, (reach, diagonal)) in reach.all_mut().iter_mut().zip(diagonal.all()).enumerate() {
            // Without a floor, a patch orthogonal to all others could build up a remainder that cancels badly.
            let floor = diagonal.map(|squares| (squares / 1024.0).fast_max(f32x4::splat(1e-30)));
            *reach = geometry
                .off_diagonal(index)
                .fold(floor, |most, tile| std::array::from_fn(|lane| most[lane].fast_max(tile[lane].abs())));
        }
        let column_squares = (0..reach.all().len()).flat_map(|index| {
            geometry.off_diagonal(index).zip(reach.row(0)).fold(ZERO_TILE, |sums, (tile, reach)| {
                let relative = tile.map(|products| products * (1.0 / reach));
                std::array::from_fn(|lane| sums[lane] + relative[lane] * relative[lane])
            })
        });
        let gain = column_squares.fold(f32x4::ZERO, f32x4::fast_max).fast_reduce_max().sqrt();
        let [remainders, unscaled, product] = [(); 3].map(|()| Matrix::zeros(filters, patches));
        let [directions, images] = [(); 2].map(|()| Matrix::zeros(RANK * filters, patches));
        Self { diagonal, reach, gain, remainders, directions, images, rank: 0, unscaled, product }
    }

    /// `pre += coefficients · G`, to within [`TOLERANCE`] of the exact sum over all calls.
    pub fn apply(&mut self, geometry: &Geometry, coefficients: &Matrix, pre: &mut Matrix) {
        let mut within_tolerance = true;
        for filter in 0..pre.rows() {
            let pre = pre.tiles_mut(filter);
            let targets = self.remainders.lanes_mut(filter).iter_mut().zip(pre.as_flattened_mut());
            let factors = self.reach.lanes(0).iter().zip(self.diagonal.lanes(0));
            for (((remainder, pre), &coefficient), (&reach, &diagonal)) in
                targets.zip(coefficients.lanes(filter)).zip(factors)
            {
                *remainder += coefficient * reach;
                *pre += coefficient * diagonal;
            }
            let lag = self.gain * self.project(filter, pre);
            let allowed = TOLERANCE * (dot(pre, pre) / geometry.patches() as f32).sqrt();
            // Outside this range the squares above have lost their meaning.
            within_tolerance &= lag <= allowed && (1e-12..1e9).contains(&allowed);
        }
        if !within_tolerance {
            self.settle(geometry, pre);
        }
    }

    /// Applies the part of a filter's remainder that lies in the known span, and gives the length of the rest.
    fn project(&mut self, filter: usize, pre: &mut [Tile]) -> f32 {
        let remainder = self.remainders.tiles_mut(filter);
        let mut known = [(f32x4::ZERO, &[][..], &[][..]); RANK];
        let known = &mut known[..self.rank];
        for (row, known) in (RANK * filter..).zip(known.iter_mut()) {
            let direction = self.directions.tiles(row);
            *known = (f32x4::splat(dot(direction, remainder)), direction, self.images.tiles(row));
        }
        for (index, (remainder, pre)) in remainder.iter_mut().zip(pre).enumerate() {
            let (mut left, mut change) = (*remainder, ZERO_TILE);
            for &(amount, direction, image) in known.iter() {
                left = multiply_add(left, -amount, &direction[index]);
                change = multiply_add(change, amount, &image[index]);
            }
            *remainder = left;
            *pre = std::array::from_fn(|lane| pre[lane] + change[lane]);
        }
        dot(remainder, remainder).sqrt()
    }

    /// Multiplies the remainders out, and keeps them as new directions.
    fn settle(&mut self, geometry: &Geometry, pre: &mut Matrix) {
        for filter in 0..pre.rows() {
            // Gram–Schmidt needs a second pass to keep the directions orthogonal.
            self.project(filter, pre.tiles_mut(filter));
            let scaled = self.remainders.lanes(filter).iter().zip(self.reach.lanes(0));
            self.unscaled.lanes_mut(filter).iter_mut().zip(scaled).for_each(|(out, (&r, &reach))| *out = r / reach);
        }
        geometry.gram.multiply(&self.unscaled, &mut self.product);
        for filter in 0..pre.rows() {
            let own = self.unscaled.lanes(filter).iter().zip(self.diagonal.lanes(0));
            for ((pre, image), (&r, &diagonal)) in
                pre.lanes_mut(filter).iter_mut().zip(self.product.lanes_mut(filter)).zip(own)
            {
                *image -= r * diagonal;
                *pre += *image;
            }
            if self.rank < RANK {
                let squares = dot(self.remainders.tiles(filter), self.remainders.tiles(filter));
                let unit = if squares.is_normal() { 1.0 / squares.sqrt() } else { 0.0 };
                for (kept, new) in [(&mut self.directions, &self.remainders), (&mut self.images, &self.product)] {
                    let kept = kept.tiles_mut(RANK * filter + self.rank);
                    kept.copy_from_slice(new.tiles(filter));
                    scale(kept, unit);
                }
            }
        }
        self.rank = (self.rank + 1) % (RANK + 1);
        self.remainders.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use nalgebra::DMatrix;
    use rand::RngExt;

    use super::*;
    use crate::engine::gradient::Gradient;
    use crate::engine::random::{Generator, Stream};
    use crate::engine::{Data, DataModel, Network, Objective, Problem, RunSeed, Setup};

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
        const STEPS: usize = 400;
        let (mut deferred_steps, mut worst) = (0, [0.0; 2]);
        for case in 0..90 {
            let (setup, eta) = random_case(case, &mut random);
            let problem = Rc::new(Problem::sample(&setup, RunSeed { seed: 1, run: case }));
            let geometry = &problem.geometry;
            let objective = [Objective::Erm, Objective::Cutout(1), Objective::CutMix][case as usize / 2 % 3];
            let (mut gradient, mut deferred) =
                (Gradient::new(problem.clone(), setup.network, objective), Deferred::new(geometry));
            let (mut pre, mut plain) = (geometry.start.clone(), geometry.start.clone());
            let (mut learned, mut peak) = (wide(&pre) * 0.0, 0.0);
            for _ in 0..STEPS {
                let (coefficients, rank) = (gradient.scaled(&pre, -eta).unwrap(), deferred.rank);
                learned += wide(coefficients);
                deferred.apply(geometry, coefficients, &mut pre);
                deferred_steps += usize::from(rank == deferred.rank);
                plain.add(gradient.effect());
                peak = wide(&plain).amax().max(peak);
            }
            let gram =
                DMatrix::from_fn(geometry.patches(), geometry.patches(), |i, j| f64::from(geometry.product(i, j)));
            let exact = wide(&geometry.start) + learned * gram;
            let [error, rounding] =
                [&pre, &plain].map(|pre| (wide(pre) - &exact).amax() / peak / f64::from(f32::EPSILON));
            assert!(error <= 0.5 * STEPS as f64, "{error:.0} ε is more than one rounding a step, for {setup:?}");
            worst = [error.max(worst[0]), rounding.max(worst[1])];
        }
        assert!(worst[0] <= 2.0 * worst[1], "the worst errors of the deferred and the plain product are {worst:?} ε");
        assert!(deferred_steps > 90 * STEPS / 3, "only {deferred_steps} products were deferred");
    }
}
