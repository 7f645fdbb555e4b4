//! Means of sigmoid(aᵢ + bⱼ) and softplus(aᵢ + bⱼ) over all pairs, in time linear in the batch.
//!
//! Each group of a side is condensed to a few weighted nodes. One that is too short or too spread out stands for itself,
//! and where values are large, sorting finds the few pairs that are not saturated.

use std::ops::Range;

use wide::f32x4;

use super::chebyshev::{Grid, Terms};
use super::window::Sorted;
use crate::common::kernels::lanes::constants;
use crate::common::kernels::logistic::{exp, sigmoid, softplus};
use crate::common::kernels::matrix::{largest, total};

/// Up to this size, e⁻ᵃ·e⁻ᵇ cannot overflow.
const FACTORABLE: f32 = 40.0;

/// The aᵢ or the bⱼ.
#[derive(Default)]
pub struct Side {
    pub values: Vec<f32x4>,
    /// Each group's.
    grids: Vec<Option<Grid>>,
    terms: Vec<Terms>,
    nodes: Vec<f32x4>,
    weights: Vec<f32x4>,
}

/// The points behind both sides: their labels, 0 for none, and the vectors of each group.
#[derive(Clone, Copy)]
pub struct Points<'a> {
    pub labels: &'a [f32x4],
    pub groups: &'a [Range<usize>],
}

impl Side {
    /// It spoils the values.
    fn condense(&mut self, Points { labels, groups }: Points) {
        self.grids.clear();
        self.nodes.clear();
        self.weights.clear();
        self.terms.resize(labels.len(), Terms::default());
        for group in groups {
            let (values, labels, start) = (&mut self.values[group.clone()], &labels[group.clone()], self.nodes.len());
            let grid = Grid::covering(values);
            if let Some(grid) = grid {
                self.nodes.extend(grid.nodes());
                self.weights.resize(self.nodes.len(), f32x4::ZERO);
                grid.condense(values, labels, &mut self.terms, &mut self.weights[start..]);
            } else {
                self.nodes.extend(&*values);
                self.weights.extend(labels.iter().map(|label| label.abs()));
            }
            self.grids.push(grid);
        }
        let share = f32x4::splat(1.0 / total(self.weights.iter().sum()));
        self.weights.iter_mut().for_each(|weight| *weight *= share);
    }

    /// Replaces the values by a function of them that is known at the nodes.
    fn expand(&mut self, mut at_nodes: &[f32x4], groups: &[Range<usize>]) {
        for (grid, group) in self.grids.iter().zip(groups) {
            let (own, rest) = at_nodes.split_at(grid.map_or(group.len(), |grid| grid.vectors()));
            match grid {
                Some(grid) => grid.interpolate(own, &mut self.terms, &mut self.values[group.clone()]),
                None => self.values[group.clone()].copy_from_slice(own),
            }
            at_nodes = rest;
        }
    }
}

/// Working memory for each side.
#[derive(Default)]
pub struct Pairs {
    /// The means at its nodes.
    means: [Vec<f32x4>; 2],
    sorted: [Sorted; 2],
}

impl Pairs {
    /// It spoils the values.
    pub fn mean_softplus(&mut self, sides: &mut [Side; 2], points: Points) -> f64 {
        sides.iter_mut().for_each(|side| side.condense(points));
        self.sort(sides);
        let (weights, mut mean) = (numbers(&sides[0].weights), 0.0);
        let add = |index: usize, sum: f64| mean += f64::from(weights[index]) * sum;
        self.sorted[0].sums(&self.sorted[1], softplus, |a, weight, moment| a * weight + moment, add);
        mean
    }

    /// Replaces each value by the mean, over the other side's values, of the sigmoid of their sum.
    pub fn replace_by_mean_sigmoids(&mut self, sides: &mut [Side; 2], points: Points) {
        for (side, means) in sides.iter_mut().zip(&mut self.means) {
            side.condense(points);
            means.clear();
            means.resize(side.nodes.len(), f32x4::ZERO);
        }
        if sides.iter().all(|side| largest(&side.nodes) <= FACTORABLE) {
            self.factored_means(sides);
        } else {
            self.sort(sides);
            for (side, means) in self.means.iter_mut().enumerate() {
                let store = |index: usize, sum| bytemuck::cast_slice_mut(means)[index] = sum as f32;
                self.sorted[side].sums(&self.sorted[1 - side], sigmoid, |_, weight, _| weight, store);
            }
        }
        sides.iter_mut().zip(&self.means).for_each(|(side, means)| side.expand(means, points.groups));
    }

    fn sort(&mut self, sides: &[Side; 2]) {
        self.sorted.iter_mut().zip(sides).for_each(|(sorted, side)| sorted.load(&side.nodes, &side.weights));
    }

    /// Takes sigmoid(a + b) as 1 / (1 + e⁻ᵃ·e⁻ᵇ), which needs no exponential for each pair.
    fn factored_means(&mut self, sides: &mut [Side; 2]) {
        sides.iter_mut().flat_map(|side| &mut side.nodes).for_each(|node| *node = exp(-*node));
        let ([first, second], [rows, columns]) = (&*sides, &mut self.means);
        let [one] = constants([1.0]);
        let weighted = numbers(&first.nodes).iter().zip(numbers(&first.weights));
        for (row, (&a, &weight)) in bytemuck::cast_slice_mut::<f32x4, f32>(rows).iter_mut().zip(weighted) {
            let mut sum = f32x4::ZERO;
            for ((column, &b), &other) in columns.iter_mut().zip(&second.nodes).zip(&second.weights) {
                let value = one / (one + b * a);
                sum += other * value;
                *column += value * weight;
            }
            *row = total(sum);
        }
    }
}

fn numbers(lanes: &[f32x4]) -> &[f32] {
    bytemuck::cast_slice(lanes)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::common::random::{RunSeed, Stream};

    /// Spreads from nothing to far past the last grid, with centres on and off the sigmoid's step.
    #[test]
    fn means_match_every_pair_in_f64_at_any_spread() {
        let mut random = RunSeed { seed: 1, run: 0 }.stream(Stream::Labels, 0);
        let spreads = (0..60).map(|power| 0.01 * 1.15f32.powi(power)).chain([0.0, 1e3, 1e30]);
        let cases = spreads.flat_map(|spread| [0.0, 1.4, -7.0, 60.0].map(|centre| (spread, centre)));
        let groupings = [&[0..48, 48..50], &[0..20, 20..50]];
        for ((spread, centre), groups) in cases.flat_map(|case| groupings.map(|groups| (case, groups))) {
            let mut draw =
                |centre: f32| Vec::from_iter((0..200).map(|_| centre + spread * random.random_range(-1.0..1.0)));
            // One lone value on a side is the hardest case, since no errors average out.
            let (a, b) = (draw(centre), if centre == 0.0 { vec![0.0; 200] } else { draw(-centre / 2.0) });
            let lanes = |values: &[f32]| values.as_chunks().0.iter().copied().map(f32x4::from_array).collect();
            let mut sides = [&a, &b].map(|values| Side { values: lanes(values), ..Side::default() });
            let (mut pairs, points) = (Pairs::default(), Points { labels: &[f32x4::ONE; 50], groups });
            let mean = |x: f32, others: &[f32], f: fn(f64) -> f64| {
                others.iter().map(|&other| f(f64::from(x) + f64::from(other))).sum::<f64>() / 200.0
            };

            let exact = a.iter().map(|&a| mean(a, &b, |t| t.max(0.0) + (-t.abs()).exp().ln_1p())).sum::<f64>() / 200.0;
            let error = (pairs.mean_softplus(&mut sides, points) - exact).abs() / exact.max(1.0);
            assert!(error < 1e-6, "softplus is off by {error} at {centre} ± {spread}");

            sides = [&a, &b].map(|values| Side { values: lanes(values), ..Side::default() });
            pairs.replace_by_mean_sigmoids(&mut sides, points);
            for (side, (own, others)) in sides.iter().zip([(&a, &b), (&b, &a)]) {
                for (&got, &x) in bytemuck::cast_slice::<f32x4, f32>(&side.values).iter().zip(own) {
                    let error = (f64::from(got) - mean(x, others, |t| 1.0 / (1.0 + (-t).exp()))).abs();
                    assert!(error < 1.5e-6, "a sigmoid mean is off by {error} at {centre} ± {spread}");
                }
            }
        }
    }
}
