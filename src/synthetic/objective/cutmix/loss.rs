//! The CutMix objective (Oh and Yun, Section 2.3.3), and its gradient in the patch outputs.
//!
//! A point has P patches, whose positions are called *places*, and ℓ is the logistic loss. A mixed point takes the
//! patches in a set S of places from point i, and the others from point j. The size of S is uniform on 0, …, P, and
//! λ = |S|/P. The network's output is f = aᵢ + bⱼ, where aᵢ is i's total output over S and bⱼ is j's over the rest.
//! With the labels written as t = (1 + y)/2, the mixed point's loss is
//!
//! ```text
//! λ·ℓ(yᵢ·f) + (1 − λ)·ℓ(yⱼ·f)  =  softplus(f) − f·(λ·tᵢ + (1 − λ)·tⱼ).
//! ```
//!
//! Averaged over all n² ordered pairs, the second term separates into sums over single points. With t̄ the mean of t,
//!
//! ```text
//! L      = meanᵢⱼ softplus(aᵢ + bⱼ) − meanᵢ aᵢ·(λ·tᵢ + (1 − λ)·t̄) − meanⱼ bⱼ·((1 − λ)·tⱼ + λ·t̄)
//! ∂L/∂aᵢ = (meanⱼ sigmoid(aᵢ + bⱼ) − (λ·tᵢ + (1 − λ)·t̄)) / n,     and likewise for bⱼ.
//! ```
//!
//! Only the means of the softplus and the sigmoid couple the pairs, and [`PairMeans`] finds them in linear time.

use wide::f32x4;

use super::pair_means::{LaneLayout, PairMeans, Summands};
use crate::synthetic::objective::batch::{PlaceSet, SimdBatch};
use crate::synthetic::objective::cutout::CutoutLoss;

pub struct CutMixLoss {
    partitions: Vec<Partition>,
    /// The unaugmented loss, which is what the empty and the full set S give, since they mix nothing.
    unmixed: CutoutLoss,
    unmixed_probability: f32,
    /// Working memory: the aᵢ and the bⱼ of one partition.
    summands: [Summands; 2],
    pair_means: PairMeans,
}

/// A set of places and its complement, neither of them empty. Exchanging the two only exchanges i and j, so one
/// partition stands for both sets.
struct Partition {
    parts: [Part; 2],
    /// The probability that S is one of the two parts.
    probability: f32,
}

/// The places that one point of a pair contributes.
struct Part {
    places: PlaceSet,
    /// The fraction of all P places that this part has, which is also the weight of that point's label.
    lambda: f32,
}

impl CutMixLoss {
    /// For points with this many places.
    pub fn new(places: usize) -> Self {
        let all_places: PlaceSet = (1 << places) - 1;
        let part = |set: PlaceSet| Part { places: set, lambda: set.count_ones() as f32 / places as f32 };
        // The probability that |S| is either of two given sizes, such as 0 and P.
        let probability_of_two_sizes = 2.0 / (places + 1) as f32;
        // The odd masks are the sets that hold the first place, and each partition has exactly one such set.
        let partitions = (1..all_places).step_by(2).map(|set| Partition {
            parts: [part(set), part(all_places ^ set)],
            probability: probability_of_two_sizes / binomial(places, set.count_ones() as usize) as f32,
        });
        Self {
            partitions: partitions.collect(),
            unmixed: CutoutLoss::new(places, 0),
            unmixed_probability: probability_of_two_sizes,
            summands: Default::default(),
            pair_means: PairMeans::default(),
        }
    }

    pub fn value(&mut self, batch: &SimdBatch) -> f64 {
        let mut loss = f64::from(self.unmixed_probability) * self.unmixed.value(batch);
        for partition in &self.partitions {
            partition.sum_outputs(batch, &mut self.summands);
            let mut mixed_loss = 0.0;
            for (summands, part) in self.summands.iter().zip(&partition.parts) {
                let mean_target = part.mean_target(batch);
                mixed_loss -= batch.mean(&summands.values, |label, output| output * mean_target(label));
            }
            mixed_loss += self.pair_means.mean_softplus(&mut self.summands, lane_layout(batch));
            // The terms cancel, and rounding must not leave a negative loss.
            loss += f64::from(partition.probability) * mixed_loss.max(0.0);
        }
        loss
    }

    /// Adds ∂L/∂z to the batch's gradients.
    pub fn add_gradients(&mut self, batch: &mut SimdBatch) {
        self.unmixed.add_gradients(batch, self.unmixed_probability);
        for partition in &self.partitions {
            partition.sum_outputs(batch, &mut self.summands);
            self.pair_means.replace_by_mean_sigmoids(&mut self.summands, lane_layout(batch));
            let weight = f32x4::splat(partition.probability / batch.size());
            for (summands, part) in self.summands.iter_mut().zip(&partition.parts) {
                let mean_target = part.mean_target(batch);
                for (value, &label) in summands.values.iter_mut().zip(batch.labels()) {
                    let mean_sigmoid = *value;
                    // The label's square is 1, except in the padding.
                    *value = weight * label * label * (mean_sigmoid - mean_target(label));
                }
                batch.add_gradients(part.places, &summands.values);
            }
        }
    }
}

impl Partition {
    /// Writes the aᵢ and the bⱼ.
    fn sum_outputs(&self, batch: &SimdBatch, summands: &mut [Summands; 2]) {
        for (summands, part) in summands.iter_mut().zip(&self.parts) {
            batch.sum_outputs(part.places, &mut summands.values);
        }
    }
}

impl Part {
    /// The function from a point's label y to λ·t + (1 − λ)·t̄: its mixed label, averaged over all its partners.
    fn mean_target(&self, batch: &SimdBatch) -> impl Fn(f32x4) -> f32x4 + use<> {
        let label_weight = f32x4::splat(self.lambda / 2.0);
        let offset = f32x4::splat(0.5 + (1.0 - self.lambda) * batch.mean_label() / 2.0);
        move |label| label_weight * label + offset
    }
}

fn lane_layout(batch: &SimdBatch) -> LaneLayout<'_> {
    LaneLayout { labels: batch.labels(), groups: batch.groups() }
}

/// The number of ways to choose k things out of n.
fn binomial(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, chosen| ways * (n - chosen) / (chosen + 1))
}
