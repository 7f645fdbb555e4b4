//! The means of sigmoid(aᵢ + bⱼ) and softplus(aᵢ + bⱼ) over all pairs of two lists, in time linear in their length.
//!
//! CutMix's gradient and loss need these means: aᵢ + bⱼ is the network's output on a mix of the training points i and
//! j. Both functions are smooth in a and in b, so polynomials approximate them to `f32` precision:
//!
//! 1. Each list is *condensed* to a few weighted Chebyshev nodes, over which any such function has the same mean.
//! 2. The function is evaluated on all pairs of nodes, which are far fewer than the pairs of points.
//! 3. For the sigmoid, the mean at each node is interpolated back to each of the list's values.
//!
//! A list comes in groups, one for each label, and each group gets its own nodes. A group that is too short or too
//! widely spread to gain from that keeps its values as its nodes.

use std::ops::Range;

use wide::f32x4;

use super::chebyshev::{ChebyshevGrid, TermPair};
use super::sorted_sums::{Asymptote, SortedValues};
use crate::common::kernels::logistic::{exp, sigmoid, softplus};
use crate::common::kernels::matrix::max_abs;
use crate::common::kernels::simd::{opaque_splat, sum_lanes};

/// Up to this magnitude of a and b, e⁻ᵃ·e⁻ᵇ cannot overflow.
const MAX_FACTORABLE: f32 = 40.0;

/// One of the two lists, the aᵢ or the bⱼ, with its condensed form.
#[derive(Default)]
pub struct Summands {
    pub values: Vec<f32x4>,
    /// Each group's grid, or `None` if its values are its nodes.
    grids: Vec<Option<ChebyshevGrid>>,
    /// The nodes of all the groups, one group after another.
    nodes: Vec<f32x4>,
    /// Each node's weight; they sum to 1.
    weights: Vec<f32x4>,
    scratch: Vec<TermPair>,
}

/// How the points are arranged in both lists.
#[derive(Clone, Copy)]
pub struct LaneLayout<'a> {
    /// The label in each SIMD lane: ±1 for a point, and 0 in the padding.
    pub labels: &'a [f32x4],
    /// Each group's range of SIMD vectors.
    pub groups: &'a [Range<usize>],
}

impl Summands {
    /// Finds the nodes and their weights, and overwrites the values with the rescaled form that [`Self::interpolate`]
    /// needs.
    fn condense(&mut self, layout: LaneLayout) {
        self.grids.clear();
        self.nodes.clear();
        self.weights.clear();
        self.scratch.resize(layout.labels.len(), TermPair::default());
        for group in layout.groups {
            let values = &mut self.values[group.clone()];
            let labels = &layout.labels[group.clone()];
            let grid = ChebyshevGrid::covering(values);
            if let Some(grid) = grid {
                let first_node = self.nodes.len();
                self.nodes.extend(grid.nodes());
                self.weights.resize(self.nodes.len(), f32x4::ZERO);
                grid.condense(values, labels, &mut self.scratch, &mut self.weights[first_node..]);
            } else {
                self.nodes.extend(&*values);
                self.weights.extend(labels.iter().map(|label| label.abs()));
            }
            self.grids.push(grid);
        }
        let normalisation = f32x4::splat(1.0 / sum_lanes(self.weights.iter().sum()));
        for weight in &mut self.weights {
            *weight *= normalisation;
        }
    }

    /// Replaces each value by a function of it that is known at the nodes.
    fn interpolate(&mut self, mut at_nodes: &[f32x4], groups: &[Range<usize>]) {
        for (grid, group) in self.grids.iter().zip(groups) {
            let node_vectors = grid.map_or(group.len(), |grid| grid.node_vectors());
            let (at_own_nodes, at_later_nodes) = at_nodes.split_at(node_vectors);
            let values = &mut self.values[group.clone()];
            match grid {
                Some(grid) => grid.interpolate(at_own_nodes, &mut self.scratch, values),
                None => values.copy_from_slice(at_own_nodes),
            }
            at_nodes = at_later_nodes;
        }
    }
}

/// Working memory. Each array has an entry for the aᵢ and one for the bⱼ.
#[derive(Default)]
pub struct PairMeans {
    /// At each node of a list, the mean sigmoid over the other list.
    node_means: [Vec<f32x4>; 2],
    sorted_nodes: [SortedValues; 2],
}

impl PairMeans {
    /// The mean of softplus(aᵢ + bⱼ) over all pairs. It overwrites the lists' values.
    pub fn mean_softplus(&mut self, lists: &mut [Summands; 2], layout: LaneLayout) -> f64 {
        for list in lists.iter_mut() {
            list.condense(layout);
        }
        self.sort_nodes(lists);
        let [sorted_a, sorted_b] = &self.sorted_nodes;
        let a_weights = as_numbers(&lists[0].weights);
        let mut mean = 0.0;
        sorted_a.for_each_sum(sorted_b, softplus, Asymptote::Identity, |node, mean_over_b| {
            mean += f64::from(a_weights[node]) * mean_over_b;
        });
        mean
    }

    /// Replaces each aᵢ by meanⱼ sigmoid(aᵢ + bⱼ), and each bⱼ by meanᵢ sigmoid(aᵢ + bⱼ).
    pub fn replace_by_mean_sigmoids(&mut self, lists: &mut [Summands; 2], layout: LaneLayout) {
        for (list, means) in lists.iter_mut().zip(&mut self.node_means) {
            list.condense(layout);
            means.clear();
            means.resize(list.nodes.len(), f32x4::ZERO);
        }
        if lists.iter().all(|list| max_abs(&list.nodes) <= MAX_FACTORABLE) {
            self.find_means_by_factoring(lists);
        } else {
            self.find_means_by_sorting(lists);
        }
        for (list, means) in lists.iter_mut().zip(&self.node_means) {
            list.interpolate(means, layout.groups);
        }
    }

    fn sort_nodes(&mut self, lists: &[Summands; 2]) {
        for (sorted, list) in self.sorted_nodes.iter_mut().zip(lists) {
            sorted.load(&list.nodes, &list.weights);
        }
    }

    /// The fallback for nodes of any magnitude, whose exponentials could overflow.
    fn find_means_by_sorting(&mut self, lists: &[Summands; 2]) {
        self.sort_nodes(lists);
        for (list, means) in self.node_means.iter_mut().enumerate() {
            let means: &mut [f32] = bytemuck::cast_slice_mut(means);
            let own = &self.sorted_nodes[list];
            let other = &self.sorted_nodes[1 - list];
            own.for_each_sum(other, sigmoid, Asymptote::One, |node, mean| means[node] = mean as f32);
        }
    }

    /// Takes sigmoid(a + b) as 1 / (1 + e⁻ᵃ·e⁻ᵇ), so that a pair needs no exponential. It overwrites the nodes.
    fn find_means_by_factoring(&mut self, lists: &mut [Summands; 2]) {
        for list in lists.iter_mut() {
            for node in &mut list.nodes {
                *node = exp(-*node);
            }
        }
        let [a, b] = &*lists;
        let [a_means, b_means] = &mut self.node_means;
        let a_means: &mut [f32] = bytemuck::cast_slice_mut(a_means);
        let one = opaque_splat(1.0);

        let a_nodes = as_numbers(&a.nodes).iter().zip(as_numbers(&a.weights));
        for (a_mean, (&a_factor, &a_weight)) in a_means.iter_mut().zip(a_nodes) {
            let mut sum_over_b = f32x4::ZERO;
            for ((b_mean, &b_factor), &b_weight) in b_means.iter_mut().zip(&b.nodes).zip(&b.weights) {
                let sigmoid = one / (one + b_factor * a_factor);
                sum_over_b += b_weight * sigmoid;
                *b_mean += sigmoid * a_weight;
            }
            *a_mean = sum_lanes(sum_over_b);
        }
    }
}

fn as_numbers(vectors: &[f32x4]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::common::random::{RunSeed, Stream};

    const POINTS: usize = 200;

    fn summands(values: &[f32]) -> Summands {
        let (fours, _) = values.as_chunks();
        Summands { values: fours.iter().copied().map(f32x4::from_array).collect(), ..Summands::default() }
    }

    fn exact_mean(value: f32, others: &[f32], function: fn(f64) -> f64) -> f64 {
        others.iter().map(|&other| function(f64::from(value) + f64::from(other))).sum::<f64>() / POINTS as f64
    }

    fn assert_means_are_exact(a: &[f32], b: &[f32], groups: &[Range<usize>], case: &str) {
        let layout = LaneLayout { labels: &[f32x4::ONE; POINTS / 4], groups };
        let mut pair_means = PairMeans::default();

        let exact_softplus = |t: f64| t.max(0.0) + (-t.abs()).exp().ln_1p();
        let exact = a.iter().map(|&a| exact_mean(a, b, exact_softplus)).sum::<f64>() / POINTS as f64;
        let got = pair_means.mean_softplus(&mut [summands(a), summands(b)], layout);
        let error = (got - exact).abs() / exact.max(1.0);
        assert!(error < 1e-6, "softplus is off by {error} at {case}");

        let mut lists = [summands(a), summands(b)];
        pair_means.replace_by_mean_sigmoids(&mut lists, layout);
        for (list, own, others) in [(&lists[0], a, b), (&lists[1], b, a)] {
            for (&got, &value) in as_numbers(&list.values).iter().zip(own) {
                let error = (f64::from(got) - exact_mean(value, others, |t| 1.0 / (1.0 + (-t).exp()))).abs();
                assert!(error < 1.5e-6, "a sigmoid mean is off by {error} at {case}");
            }
        }
    }

    /// The spreads run from nothing to far past the largest grid, with centres on and off the sigmoid's step.
    #[test]
    fn means_match_every_pair_in_f64_at_any_spread() {
        let mut generator = RunSeed { seed: 1, run: 0 }.stream(Stream::Labels, 0);
        for spread in (0..60).map(|power| 0.01 * 1.15f32.powi(power)).chain([0.0, 1e3, 1e30]) {
            let mut draw_around = |centre: f32| -> Vec<f32> {
                (0..POINTS).map(|_| centre + spread * generator.random_range(-1.0..1.0)).collect()
            };
            for centre in [0.0, 1.4, -7.0, 60.0] {
                for groups in [[0..48, 48..50], [0..20, 20..50]] {
                    let a = draw_around(centre);
                    // A list of equal values is the hardest case, since no errors average out.
                    let b = if centre == 0.0 { vec![0.0; POINTS] } else { draw_around(-centre / 2.0) };
                    assert_means_are_exact(&a, &b, &groups, &format!("{centre} ± {spread}"));
                }
            }
        }
    }
}
