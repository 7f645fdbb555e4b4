//! Polynomial interpolation at Chebyshev nodes, and its transpose.

use std::f64::consts::PI;
use std::sync::OnceLock;

use wide::f32x4;

use crate::common::kernels::matrix::{LANES, total};

/// −ln of the interpolation error, which is then below the rounding error of the sums.
const PRECISION: f32 = 15.0;
/// The largest grid, in SIMD vectors of nodes. Values too spread out for it stand for themselves.
const MOST_VECTORS: usize = 24;
/// Equal values still need an interval to divide by.
const LEAST_RADIUS: f32 = 1e-3;
/// Vectors handled together, to hide the latency of the recurrences.
const BLOCK: usize = 4;
type Block = [f32x4; BLOCK];

/// Enough nodes on an interval to interpolate a shifted sigmoid or softplus to `f32` precision.
#[derive(Clone, Copy)]
pub struct Grid {
    centre: f32x4,
    radius: f32x4,
    /// Row k holds Tₖ at each node.
    table: &'static [f32x4],
    vectors: usize,
}

impl Grid {
    /// A grid over these values, if it has clearly fewer nodes than there are values.
    pub fn covering(values: &[f32x4]) -> Option<Self> {
        if values.len() < 2 * BLOCK {
            return None;
        }
        let bounds = values.iter().fold((values[0], values[0]), |(low, high), &v| (low.fast_min(v), high.fast_max(v)));
        let (low, high) = (bounds.0.fast_reduce_min(), bounds.1.fast_reduce_max());
        let centre = low / 2.0 + high / 2.0;
        let radius = (high - centre).max(centre - low).max(LEAST_RADIUS);
        // Both functions are analytic up to ±πi, so each node gains a factor of exp(asinh(π / radius)).
        let vectors = (PRECISION / (std::f32::consts::PI / radius).asinh() / LANES as f32).ceil() as usize;
        ((1..=MOST_VECTORS).contains(&vectors) && 2 * vectors <= values.len()).then(|| Self {
            centre: f32x4::splat(centre),
            radius: f32x4::splat(radius),
            table: table(vectors),
            vectors,
        })
    }

    pub fn nodes(&self) -> impl Iterator<Item = f32x4> {
        self.table[self.vectors..2 * self.vectors].iter().map(|&node| self.centre + self.radius * node)
    }

    /// Writes weights for the nodes that give every polynomial the same sum as the values with a label do.
    pub fn condense(&self, values: &[f32x4], labels: &[f32x4], weights: &mut Vec<f32x4>) {
        // T₂ₖ = 2·Tₖ² − T₀ and T₂ₖ₊₁ = 2·Tₖ·Tₖ₊₁ − T₁, so the recurrence only has to go half way.
        let mut products = [[f32x4::ZERO; LANES]; MOST_VECTORS];
        let products = &mut products[..self.vectors];
        let dot = |a: &Block, b: &Block| (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
        for (values, labels) in values.chunks(BLOCK).zip(labels.chunks(BLOCK)) {
            let twice = self.doubled_positions(values);
            let mut even = padded(labels, f32x4::ZERO).map(f32x4::abs);
            let mut odd: Block = std::array::from_fn(|i| even[i] * twice[i] * f32x4::HALF);
            for sums in &mut *products {
                sums[0] += dot(&even, &even);
                sums[1] += dot(&even, &odd);
                even = std::array::from_fn(|i| twice[i] * odd[i] - even[i]);
                sums[2] += dot(&odd, &odd);
                sums[3] += dot(&odd, &even);
                odd = std::array::from_fn(|i| twice[i] * even[i] - odd[i]);
            }
        }
        weights.clear();
        weights.resize(self.vectors, f32x4::ZERO);
        for (degree, (&product, (norm, row))) in products.as_flattened().iter().zip(self.rows()).enumerate() {
            let moment = f32x4::splat(norm * total(product + product - products[0][degree % 2]));
            weights.iter_mut().zip(row).for_each(|(weight, &basis)| *weight += moment * basis);
        }
    }

    /// Replaces each value by the interpolant, at that value, of a function known at the nodes (Clenshaw's method).
    pub fn interpolate(&self, at_nodes: &[f32x4], values: &mut [f32x4]) {
        let mut coefficients = [0.0; LANES * MOST_VECTORS];
        let coefficients = &mut coefficients[..LANES * self.vectors];
        for (coefficient, (norm, row)) in coefficients.iter_mut().zip(self.rows()) {
            *coefficient = norm * total(row.iter().zip(at_nodes).map(|(&basis, &value)| basis * value).sum());
        }
        for values in values.chunks_mut(BLOCK) {
            let twice = self.doubled_positions(values);
            let (mut even, mut odd) = ([f32x4::ZERO; BLOCK], [f32x4::ZERO; BLOCK]);
            for pair in coefficients.as_chunks::<2>().0.iter().rev() {
                let [for_even, for_odd] = pair.map(f32x4::splat);
                odd = std::array::from_fn(|i| (for_odd - odd[i]) + twice[i] * even[i]);
                even = std::array::from_fn(|i| (for_even - even[i]) + twice[i] * odd[i]);
            }
            let results: Block = std::array::from_fn(|i| even[i] - f32x4::HALF * twice[i] * odd[i]);
            values.iter_mut().zip(results).for_each(|(value, result)| *value = result);
        }
    }

    /// Twice each value's position in [−1, 1].
    #[inline(always)]
    fn doubled_positions(&self, values: &[f32x4]) -> Block {
        let stretch = f32x4::splat(2.0) / self.radius;
        padded(values, self.centre).map(|value| (value - self.centre) * stretch)
    }

    /// The table's rows, each with the reciprocal of its squared length.
    fn rows(&self) -> impl Iterator<Item = (f32, &[f32x4])> {
        let norm = 1.0 / (LANES * self.vectors) as f32;
        std::iter::once(norm).chain(std::iter::repeat(2.0 * norm)).zip(self.table.chunks_exact(self.vectors))
    }
}

#[inline(always)]
fn padded(values: &[f32x4], filler: f32x4) -> Block {
    std::array::from_fn(|i| values.get(i).copied().unwrap_or(filler))
}

fn table(vectors: usize) -> &'static [f32x4] {
    static TABLES: [OnceLock<Vec<f32x4>>; MOST_VECTORS] = [const { OnceLock::new() }; MOST_VECTORS];
    TABLES[vectors - 1].get_or_init(|| {
        let count = LANES * vectors;
        let entry = |k: usize, node: usize| (PI * k as f64 * (node as f64 + 0.5) / count as f64).cos() as f32;
        let row =
            |k| (0..vectors).map(move |v| f32x4::from_array(std::array::from_fn(|lane| entry(k, LANES * v + lane))));
        (0..count).flat_map(row).collect()
    })
}
