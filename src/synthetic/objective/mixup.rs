//! Mixup over all ordered pairs of a batch: f(λ·Xᵢ + (1 − λ)·Xⱼ), with the labels weighted alike.
//!
//! Pairs are taken by their two labels, since blends of one such kind mostly lie on one straight part of the
//! activation. That part separates into a sum over i and one over j. Only the rest takes a pass over the pairs, and
//! none for a first point whose blends all lie on it.

use wide::f32x4;

use super::batch::Batch;
use super::bend::{Bend, Piece};
use crate::common::kernels::logistic::{FallingSigmoid, softplus};
use crate::common::kernels::matrix::{LANES, Matrix, add_scaled, dot, total};
use crate::synthetic::network::Network;

const FAR: f32 = 1e37;

/// The weight on the first point.
pub struct Mixup(pub f32);

/// The blends of every point of one label with every point of one label, in terms of their margins yᵢ·f.
struct Pairs {
    rows: Vec<Row>,
    /// For the first and for the second points, what each gives to each row's bend.
    parts: [Matrix; 2],
    /// What each gives to the straight part of the margin, as one row.
    straight: [Matrix; 2],
    /// The weight on the label that is not yᵢ.
    miss: f32,
    /// For the present first point, the rows whose bend it meets, its margins less its own straight part, and its slopes.
    met: Vec<(usize, Piece)>,
    margins: Matrix,
    slopes: Matrix,
}

/// One filter in one place.
struct Row {
    /// What its activation counts for in the margin.
    weight: f32,
    bend: Bend,
    /// The least and the most that a second point gives.
    range: [f32; 2],
}

impl Mixup {
    pub fn value(&self, network: Network, batch: &Batch, pre: &Matrix) -> f64 {
        let mut sum = 0.0;
        self.for_each_kind(network, batch, pre, |mut pairs, [firsts, seconds]| {
            let real = Matrix::from_rows(1, seconds.len(), |_, row| row.fill(1.0));
            for first in 0..firsts.len() {
                pairs.forward(first);
                let loss = |(&margin, &real): (&f32x4, &f32x4)| {
                    let margin = real * (margin + pairs.straight[0].row(0)[first]);
                    real * softplus(-margin) + margin * pairs.miss
                };
                sum += f64::from(total(pairs.margins.lanes(0).iter().zip(real.lanes(0)).map(loss).sum()));
                pairs.margins.clone_from(&pairs.straight[1]);
            }
        });
        sum / f64::from(batch.size()).powi(2)
    }

    /// Writes the coefficients C of ∇L = C·X.
    pub fn differentiate(&self, network: Network, batch: &Batch, pre: &Matrix, coefficients: &mut Matrix) {
        coefficients.clear();
        self.for_each_kind(network, batch, pre, |mut pairs, points| {
            let sums = pairs.backward();
            for ((points, sums), share) in points.into_iter().zip(sums).zip([self.0, 1.0 - self.0]) {
                let share = share / (batch.size() * batch.size());
                for (index, ((filter, patches), row)) in sources(network, batch).zip(&pairs.rows).enumerate() {
                    let (target, [straight, bent]) =
                        (coefficients.row_mut(filter), row.bend.slopes().map(|slope| share * row.weight * slope));
                    for ((&point, &gated), &plain) in points.iter().zip(sums.row(index)).zip(sums.row(pairs.rows.len()))
                    {
                        target[patches[point]] += straight * plain + bent * gated;
                    }
                }
            }
        });
    }

    /// Calls `each` with the pairs of each two labels, and their first and second points.
    fn for_each_kind(&self, network: Network, batch: &Batch, pre: &Matrix, mut each: impl FnMut(Pairs, [&[usize]; 2])) {
        let (labels, sources) =
            (bytemuck::cast_slice::<f32x4, f32>(batch.labels()), Vec::from_iter(sources(network, batch)));
        let classes = [1.0, -1.0].map(|label| {
            let points = Vec::from_iter((0..labels.len()).filter(|&point| labels[point] == label));
            let values = Matrix::from_rows(sources.len(), points.len(), |row, values| {
                let (pre, patches) = (pre.row(sources[row].0), sources[row].1);
                values.iter_mut().zip(&points).for_each(|(value, &point)| *value = pre[patches[point]]);
            });
            (label, points, values)
        });
        let classes = classes.iter().filter(|(_, points, _)| !points.is_empty());
        for (label, firsts, own) in classes.clone() {
            for (other_label, seconds, others) in classes.clone() {
                each(Pairs::new(self.0, network, [*label, *other_label], [own, others]), [firsts, seconds]);
            }
        }
    }
}

impl Pairs {
    /// Takes the first and the second points' label and pre-activations.
    fn new(blend: f32, network: Network, labels: [f32; 2], pre: [&Matrix; 2]) -> Self {
        let (count, shares) = (pre[0].rows(), [blend, 1.0 - blend]);
        let mut parts = pre.map(|pre| Matrix::zeros(count, pre.columns()));
        let mut straight = pre.map(|pre| Matrix::zeros(1, pre.columns()));
        let ones = pre.map(|pre| Matrix::from_rows(1, pre.columns(), |_, row| row.fill(1.0)));
        let row = |row: usize| {
            let mean =
                |side: usize| shares[side] * dot(pre[side].tiles(row), ones[side].all()) / pre[side].columns() as f32;
            let bend = Bend::around(network, mean(0) + mean(1));
            let weight = labels[0] * if 2 * row < count { network.scale } else { -network.scale };
            for side in 0..2 {
                add_scaled(parts[side].tiles_mut(row), bend.direction() * shares[side], pre[side].tiles(row));
                add_scaled(straight[side].all_mut(), weight * bend.slopes()[0] * shares[side], pre[side].tiles(row));
            }
            add_scaled(parts[0].tiles_mut(row), bend.origin(), ones[0].all());
            add_scaled(straight[0].all_mut(), weight * bend.intercept(), ones[0].all());
            let widen = |[low, high]: [f32; 2], &value: &f32| {
                [if value < low { value } else { low }, if value > high { value } else { high }]
            };
            Row { weight, bend, range: parts[1].row(row).iter().fold([f32::INFINITY, f32::NEG_INFINITY], widen) }
        };
        let rows = (0..count).map(row).collect();
        // The padding meets no bend, and is classified beyond doubt.
        parts[1].pad(-FAR);
        straight[1].pad(FAR);
        let miss = if labels[0] == labels[1] { 0.0 } else { shares[1] };
        Self { rows, parts, margins: straight[1].clone(), slopes: straight[1].clone(), straight, miss, met: Vec::new() }
    }

    /// Adds one first point's bends to the margins, which must be as [`Self::find_slopes`] leaves them.
    fn forward(&mut self, first: usize) {
        self.met.clear();
        for (index, row) in self.rows.iter().enumerate() {
            let own = self.parts[0].row(index)[first];
            if let Some(piece) = row.bend.piece(own + row.range[1]) {
                row.bend.add_values(piece, row.weight, own, self.parts[1].tiles(index), self.margins.all_mut());
                self.met.push((index, piece));
            }
        }
    }

    /// Turns the margins into the loss's slopes, adds those to the second points' sums, and gives the first's sum.
    #[inline(never)]
    fn find_slopes(&mut self, first: usize, sums: &mut [f32x4]) -> f32 {
        let ([own, miss, mut sum], sigmoid) =
            ([self.straight[0].row(0)[first], self.miss, 0.0].map(f32x4::splat), FallingSigmoid::new());
        // In two passes, since the processor overlaps short chains of operations better than a long one.
        for (margin, slope) in self.margins.lanes_mut(0).iter_mut().zip(self.slopes.lanes_mut(0)) {
            [*margin, *slope] = sigmoid.reduced(own + *margin);
        }
        let margins = self.margins.lanes_mut(0).iter_mut().zip(self.straight[1].lanes(0));
        for ((margin, &straight), (slope, second)) in margins.zip(self.slopes.lanes_mut(0).iter_mut().zip(&mut *sums)) {
            *slope = miss - sigmoid.finished([std::mem::replace(margin, straight), *slope]);
            *second += *slope;
            sum += *slope;
        }
        total(sum) - self.miss * (LANES * sums.len() - self.slopes.columns()) as f32
    }

    /// For each first and each second point, the sums of its pairs' slopes: times each row's gates, and last alone.
    fn backward(&mut self) -> [Matrix; 2] {
        let count = self.rows.len();
        let [mut firsts, mut seconds] = self.parts.each_ref().map(|part| Matrix::zeros(count + 1, part.columns()));
        for first in 0..firsts.columns() {
            self.forward(first);
            firsts.row_mut(count)[first] = self.find_slopes(first, seconds.lanes_mut(count));
            for &(row, piece) in &self.met {
                let (own, others) = (self.parts[0].row(row)[first], self.parts[1].tiles(row));
                firsts.row_mut(row)[first] =
                    self.rows[row].bend.add_gated(piece, own, others, self.slopes.all(), seconds.tiles_mut(row));
            }
        }
        [firsts, seconds]
    }
}

/// Each filter with each place's patches.
fn sources(network: Network, batch: &Batch) -> impl Iterator<Item = (usize, &[usize])> {
    (0..2 * network.m).flat_map(|filter| batch.patches().map(move |patches| (filter, patches)))
}
