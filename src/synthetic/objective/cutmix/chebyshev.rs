//! Polynomial interpolation at Chebyshev nodes, and its transpose, which replaces many values by a few weighted nodes.
//!
//! Map an interval onto −1 ≤ x ≤ 1. Take the N nodes xₙ = cos(π·(n + ½)/N), and the Chebyshev polynomials Tₖ for k < N.
//! These are orthogonal over the nodes, so with ν₀ = 1/N and νₖ = 2/N otherwise, a function F has the interpolant
//!
//! ```text
//! F(x) ≈ Σₖ cₖ·Tₖ(x),            where cₖ = νₖ · Σₙ F(xₙ)·Tₖ(xₙ).               (interpolate)
//! ```
//!
//! Summing that over many values vⱼ, and exchanging the order of the sums, gives
//!
//! ```text
//! Σⱼ F(vⱼ) ≈ Σₙ wₙ·F(xₙ),        where wₙ = Σₖ νₖ·Tₖ(xₙ) · Σⱼ Tₖ(vⱼ).           (condense)
//! ```
//!
//! The weights wₙ do not depend on F, so they serve F(v) = sigmoid(a + v) for every a at once. In CutMix, a is the
//! network's output on the patches that one training point gives to a mixed point, and vⱼ is its output on the patches
//! from the partner j. Condensing both the a and the v of n points cuts the n² sigmoid evaluations to the order of N²,
//! plus O(n·N) multiply-adds.
//!
//! The error falls geometrically with N, at a rate that is set by F's nearest singularity (Bernstein's theorem). The
//! sigmoid and the softplus are analytic within a distance π of the real line, wherever they are shifted to. So on an
//! interval of half-width R, the error is about exp(−N·asinh(π/R)), and N is chosen to put that near `f32`'s rounding.
//!
//! A SIMD vector holds four numbers, its *lanes*.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::{LazyLock, OnceLock};

use wide::f32x4;

use crate::common::kernels::matrix::LANES;
use crate::common::kernels::simd::{opaque_splat, sum_lanes};

/// −ln of the interpolation error. More would cost nodes, and be lost in the rounding error of the sums.
const LOG_PRECISION: f64 = 15.0;
/// The largest grid, in SIMD vectors of nodes. Values that need more are so spread out that the sigmoid is saturated at
/// 0 or 1 for most pairs a + v of CutMix outputs, and `sorted_sums` can skip those pairs.
const MAX_NODE_VECTORS: usize = 24;
/// With fewer SIMD vectors of values than this, setting up a grid costs more than it saves.
const MIN_VALUE_VECTORS: usize = 6;
/// The least half-width of an interval, which avoids a division by zero when all values are equal.
const MIN_RADIUS: f32 = 1e-3;

/// For each size of grid, from one SIMD vector of nodes up, the largest half-width R on which it is precise enough.
static MAX_RADII: LazyLock<[f32; MAX_NODE_VECTORS]> = LazyLock::new(|| {
    from_fn(|index| {
        let nodes = LANES * (index + 1);
        (PI / (LOG_PRECISION / nodes as f64).sinh()) as f32
    })
});

/// Enough nodes on an interval to interpolate a shifted sigmoid or softplus to `f32` precision.
#[derive(Clone, Copy)]
pub struct ChebyshevGrid {
    centre: f32,
    /// The interval's half-width.
    radius: f32,
    /// Row k holds Tₖ at each node.
    polynomials: &'static [f32x4],
    /// How many SIMD vectors the nodes fill.
    node_vectors: usize,
}

/// Two consecutive terms of a recurrence over the degrees.
///
/// The recurrences are serial, so a pass over the values takes only four degrees and then saves these two terms for
/// each value. Successive values are independent, and the processor overlaps them.
#[derive(Clone, Copy, Default)]
pub struct TermPair {
    even: f32x4,
    odd: f32x4,
}

impl ChebyshevGrid {
    /// A grid over the range of these values, if one with at most half as many nodes as there are values is precise
    /// enough.
    pub fn covering(values: &[f32x4]) -> Option<Self> {
        if values.len() < MIN_VALUE_VECTORS {
            return None;
        }
        let mut lowest = values[0];
        let mut highest = values[0];
        for &value in values {
            lowest = value.fast_min(lowest);
            highest = value.fast_max(highest);
        }
        let lowest = lowest.fast_reduce_min();
        let highest = highest.fast_reduce_max();
        let centre = lowest / 2.0 + highest / 2.0;
        let radius = (highest - centre).max(centre - lowest).max(MIN_RADIUS);

        let node_vectors = 1 + MAX_RADII.iter().take(values.len() / 2).position(|&max_radius| radius <= max_radius)?;
        Some(Self { centre, radius, polynomials: polynomials_at_nodes(node_vectors), node_vectors })
    }

    pub fn node_vectors(&self) -> usize {
        self.node_vectors
    }

    /// The nodes, on the values' own interval.
    pub fn nodes(&self) -> impl Iterator<Item = f32x4> {
        // T₁(x) = x, so the nodes are the table's row 1.
        let unit_nodes = &self.polynomials[self.node_vectors..2 * self.node_vectors];
        unit_nodes.iter().map(|&node| node * self.radius + self.centre)
    }

    /// Adds the wₙ of these values to `weights`. A label is ±1 for a training point and 0 for SIMD padding, which does
    /// not count.
    ///
    /// Each value is replaced by 2x, where x is its position between −1 and 1. [`Self::interpolate`] takes that form.
    pub fn condense(&self, values: &mut [f32x4], labels: &[f32x4], scratch: &mut [TermPair], weights: &mut [f32x4]) {
        // `opaque_splat` keeps a constant in a register. V8 would rebuild a SIMD literal at every use in the loop.
        let centre = opaque_splat(self.centre);
        let stretch = opaque_splat(2.0 / self.radius);
        let half = opaque_splat(0.5);

        // T₂ₖ = 2·Tₖ² − T₀ and T₂ₖ₊₁ = 2·Tₖ·Tₖ₊₁ − T₁. So two steps of the recurrence Tₖ₊₁ = 2x·Tₖ − Tₖ₋₁ give the
        // products behind four degrees, and the recurrence only has to reach degree N/2.
        let advance = |products: &mut [f32x4; LANES], TermPair { even, odd }, two_x: f32x4| {
            let next_even = two_x * odd - even;
            *products = [
                products[0] + even * even,
                products[1] + even * odd,
                products[2] + odd * odd,
                products[3] + odd * next_even,
            ];
            TermPair { even: next_even, odd: two_x * next_even - odd }
        };

        // The first pass also maps the values, and starts from T₀ = 1 and T₁ = x, or from zeros in the padding.
        let mut products = [f32x4::ZERO; LANES];
        for ((value, label), terms) in values.iter_mut().zip(labels).zip(&mut *scratch) {
            *value = (*value - centre) * stretch;
            // Labels are ±1, or 0 in the padding, so the square is a mask: 1 for a point and 0 for padding.
            let mask = *label * *label;
            *terms = advance(&mut products, TermPair { even: mask, odd: mask * half * *value }, *value);
        }
        let sums_of_t0_and_t1 = [sum_lanes(products[0]), sum_lanes(products[1])];

        for (pass, four_rows) in self.polynomials.chunks_exact(LANES * self.node_vectors).enumerate() {
            if pass > 0 {
                products = [f32x4::ZERO; LANES];
                for (&two_x, terms) in values.iter().zip(&mut *scratch) {
                    *terms = advance(&mut products, *terms, two_x);
                }
            }
            for (k, (product, row)) in products.into_iter().zip(four_rows.chunks_exact(self.node_vectors)).enumerate() {
                let sum_over_values = 2.0 * sum_lanes(product) - sums_of_t0_and_t1[k % 2];
                let moment = f32x4::splat(self.normalisation(LANES * pass + k) * sum_over_values);
                for (weight, &at_node) in weights.iter_mut().zip(row) {
                    *weight += moment * at_node;
                }
            }
        }
    }

    /// Replaces each 2x that [`Self::condense`] left in `values` by the interpolant at x of a function known
    /// `at_nodes`.
    ///
    /// This is Clenshaw's method: bₖ = cₖ + 2x·bₖ₊₁ − bₖ₊₂ from the highest degree down, and the sum is b₀ − x·b₁.
    pub fn interpolate(&self, at_nodes: &[f32x4], scratch: &mut [TermPair], values: &mut [f32x4]) {
        let half = opaque_splat(0.5);
        let coefficient = |degree: usize| {
            let row = &self.polynomials[degree * self.node_vectors..];
            let products = row.iter().zip(at_nodes).map(|(&polynomial, &value)| polynomial * value);
            f32x4::splat(self.normalisation(degree) * sum_lanes(products.sum()))
        };
        let down_two_degrees = |coefficients: TermPair, above: TermPair, two_x: f32x4| {
            let odd = (coefficients.odd - above.odd) + two_x * above.even;
            let even = (coefficients.even - above.even) + two_x * odd;
            TermPair { even, odd }
        };
        let finish = |terms: TermPair, two_x: f32x4| terms.even - half * two_x * terms.odd;

        for pass in (0..self.node_vectors).rev() {
            let degree = LANES * pass;
            let lower = TermPair { even: coefficient(degree), odd: coefficient(degree + 1) };
            let upper = TermPair { even: coefficient(degree + 2), odd: coefficient(degree + 3) };
            // Above the highest degree every b is zero.
            let start = |two_x: f32x4| {
                let highest = TermPair { even: upper.even + two_x * upper.odd, odd: upper.odd };
                down_two_degrees(lower, highest, two_x)
            };
            let resume = |terms, two_x| down_two_degrees(lower, down_two_degrees(upper, terms, two_x), two_x);

            // Each case has its own loop, so that the first pass loads no terms and the last stores none.
            let is_first = pass + 1 == self.node_vectors;
            let is_last = pass == 0;
            let entries = values.iter_mut().zip(&mut *scratch);
            if is_first && is_last {
                for (value, _) in entries {
                    *value = finish(start(*value), *value);
                }
            } else if is_first {
                for (value, terms) in entries {
                    *terms = start(*value);
                }
            } else if is_last {
                for (value, terms) in entries {
                    *value = finish(resume(*terms, *value), *value);
                }
            } else {
                for (value, terms) in entries {
                    *terms = resume(*terms, *value);
                }
            }
        }
    }

    /// νₖ, the reciprocal of Σₙ Tₖ(xₙ)².
    fn normalisation(&self, degree: usize) -> f32 {
        let numerator = if degree == 0 { 1.0 } else { 2.0 };
        numerator / (LANES * self.node_vectors) as f32
    }
}

/// The table of Tₖ(xₙ) = cos(π·k·(n + ½)/N), with a row for each degree k. Each size is computed once.
fn polynomials_at_nodes(node_vectors: usize) -> &'static [f32x4] {
    static TABLES: [OnceLock<Vec<f32x4>>; MAX_NODE_VECTORS] = [const { OnceLock::new() }; MAX_NODE_VECTORS];
    TABLES[node_vectors - 1].get_or_init(|| {
        let nodes = LANES * node_vectors;
        let mut table = Vec::new();
        for degree in 0..nodes {
            let at_node = |node: usize| (PI * degree as f64 * (node as f64 + 0.5) / nodes as f64).cos() as f32;
            for vector in 0..node_vectors {
                table.push(f32x4::from_array(from_fn(|lane| at_node(LANES * vector + lane))));
            }
        }
        table
    })
}
