//! Polynomial interpolation at Chebyshev nodes, and its transpose.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::{LazyLock, OnceLock};

use wide::f32x4;

use crate::common::kernels::lanes::constants;
use crate::common::kernels::matrix::{LANES, total};

/// −ln of the interpolation error, which is then below the rounding error of the sums.
const PRECISION: f64 = 15.0;
/// The largest grid, in SIMD vectors of nodes. Values too spread out for it stand for themselves.
const MOST_VECTORS: usize = 24;
/// Equal values still need an interval to divide by.
const LEAST_RADIUS: f32 = 1e-3;
/// Fewer vectors than this stand for themselves too.
const LEAST_VECTORS: usize = 6;

/// Enough nodes on an interval to interpolate a shifted sigmoid or softplus to `f32` precision.
#[derive(Clone, Copy)]
pub struct Grid {
    centre: f32,
    radius: f32,
    /// Row k holds Tₖ at each node.
    table: &'static [f32x4],
    vectors: usize,
}

/// For each value, the last two terms of a recurrence. Each pass over the values takes four degrees, so that its
/// steps are independent of each other.
pub type Terms = [f32x4; 2];

impl Grid {
    /// A grid over these values, if it has clearly fewer nodes than there are values.
    pub fn covering(values: &[f32x4]) -> Option<Self> {
        // Both functions are analytic up to ±πi, so each node gains a factor of exp(asinh(π / radius)).
        static RADII: LazyLock<[f32; MOST_VECTORS]> =
            LazyLock::new(|| from_fn(|index| (PI / (PRECISION / (LANES * (index + 1)) as f64).sinh()) as f32));
        if values.len() < LEAST_VECTORS {
            return None;
        }
        let bounds = values.iter().fold((values[0], values[0]), |(low, high), &v| (v.fast_min(low), v.fast_max(high)));
        let (low, high) = (bounds.0.fast_reduce_min(), bounds.1.fast_reduce_max());
        let centre = low / 2.0 + high / 2.0;
        let radius = (high - centre).max(centre - low).max(LEAST_RADIUS);
        let vectors = 1 + RADII.iter().take(values.len() / 2).position(|&most| radius <= most)?;
        Some(Self { centre, radius, table: table(vectors), vectors })
    }

    /// How many vectors the nodes fill.
    pub fn vectors(&self) -> usize {
        self.vectors
    }

    pub fn nodes(&self) -> impl Iterator<Item = f32x4> {
        self.table[self.vectors..2 * self.vectors].iter().map(|&node| node * self.radius + self.centre)
    }

    /// Adds weights for the nodes that give every polynomial the same sum as the values with a label do. It replaces
    /// each value by twice its position in [−1, 1].
    pub fn condense(&self, values: &mut [f32x4], labels: &[f32x4], terms: &mut [Terms], weights: &mut [f32x4]) {
        let [centre, stretch, half] = constants([self.centre, 2.0 / self.radius, 0.5]);
        // T₂ₖ = 2·Tₖ² − T₀ and T₂ₖ₊₁ = 2·Tₖ·Tₖ₊₁ − T₁, so the recurrence only has to go half way.
        let advance = |sums: &mut [f32x4; LANES], [even, odd]: Terms, twice: f32x4| {
            let next = twice * odd - even;
            *sums = [sums[0] + even * even, sums[1] + even * odd, sums[2] + odd * odd, sums[3] + odd * next];
            [next, twice * next - odd]
        };
        let mut sums = [f32x4::ZERO; LANES];
        for ((value, label), terms) in values.iter_mut().zip(labels).zip(&mut *terms) {
            *value = (*value - centre) * stretch;
            let real = *label * *label;
            *terms = advance(&mut sums, [real, real * half * *value], *value);
        }
        let lowest = [total(sums[0]), total(sums[1])];
        for (pass, rows) in self.table.chunks_exact(LANES * self.vectors).enumerate() {
            if pass > 0 {
                sums = [f32x4::ZERO; LANES];
                values.iter().zip(&mut *terms).for_each(|(&twice, terms)| *terms = advance(&mut sums, *terms, twice));
            }
            for (k, (sum, row)) in sums.into_iter().zip(rows.chunks_exact(self.vectors)).enumerate() {
                let moment = f32x4::splat(self.norm(LANES * pass + k) * (2.0 * total(sum) - lowest[k % 2]));
                weights.iter_mut().zip(row).for_each(|(weight, &basis)| *weight += moment * basis);
            }
        }
    }

    /// Replaces each doubled position by the interpolant there of a function known at the nodes (Clenshaw's method).
    pub fn interpolate(&self, at_nodes: &[f32x4], terms: &mut [Terms], values: &mut [f32x4]) {
        let [half] = constants([0.5]);
        let coefficient = |degree: usize| {
            let row = self.table[degree * self.vectors..].iter().zip(at_nodes);
            f32x4::splat(self.norm(degree) * total(row.map(|(&basis, &value)| basis * value).sum()))
        };
        let descend = |[for_even, for_odd]: Terms, [even, odd]: Terms, twice: f32x4| {
            let odd = (for_odd - odd) + twice * even;
            [(for_even - even) + twice * odd, odd]
        };
        let finish = |[even, odd]: Terms, twice: f32x4| even - half * twice * odd;
        for pass in (0..self.vectors).rev() {
            let [lower, upper] = [0, 2].map(|k| [k, k + 1].map(|k| coefficient(LANES * pass + k)));
            let begin = |twice: f32x4| descend(lower, [upper[0] + twice * upper[1], upper[1]], twice);
            let go_on = |terms: Terms, twice: f32x4| descend(lower, descend(upper, terms, twice), twice);
            let each = values.iter_mut().zip(&mut *terms);
            match (pass + 1 == self.vectors, pass == 0) {
                (true, true) => each.for_each(|(value, _)| *value = finish(begin(*value), *value)),
                (true, false) => each.for_each(|(value, terms)| *terms = begin(*value)),
                (false, false) => each.for_each(|(value, terms)| *terms = go_on(*terms, *value)),
                (false, true) => each.for_each(|(value, terms)| *value = finish(go_on(*terms, *value), *value)),
            }
        }
    }

    /// The reciprocal of the squared length of a row of the table.
    fn norm(&self, degree: usize) -> f32 {
        (if degree == 0 { 1.0 } else { 2.0 }) / (LANES * self.vectors) as f32
    }
}

fn table(vectors: usize) -> &'static [f32x4] {
    static TABLES: [OnceLock<Vec<f32x4>>; MOST_VECTORS] = [const { OnceLock::new() }; MOST_VECTORS];
    TABLES[vectors - 1].get_or_init(|| {
        let count = LANES * vectors;
        let entry = |k: usize, node: usize| (PI * k as f64 * (node as f64 + 0.5) / count as f64).cos() as f32;
        let row = |k| (0..vectors).map(move |v| f32x4::from_array(from_fn(|lane| entry(k, LANES * v + lane))));
        (0..count).flat_map(row).collect()
    })
}
