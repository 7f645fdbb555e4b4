//! The sums Σⱼ wⱼ·F(aᵢ + bⱼ) for every i, where F is the sigmoid or the softplus, for values of any magnitude. In
//! CutMix, aᵢ + bⱼ is the network's output on a mix of the training points i and j.
//!
//! Far below zero F vanishes, and far above zero it is a straight line: 1 for the sigmoid, and t for the softplus. A
//! line's sum over many j needs only their Σ wⱼ and Σ wⱼ·bⱼ. With both lists sorted, the j whose aᵢ + bⱼ is near zero
//! form a window that moves one way as aᵢ grows, and F is evaluated only there. The wider the values are spread, the
//! smaller that window is.

use wide::f32x4;

use crate::common::kernels::matrix::LANES;
use crate::common::kernels::simd::sum_lanes;

/// Beyond this distance from zero, the sigmoid and the softplus equal their asymptotes to `f32` precision.
const SATURATION: f32 = 17.5;

/// Weighted values in descending order.
#[derive(Default)]
pub struct SortedValues {
    order: Vec<IndexedValue>,
    values: Vec<f32x4>,
    weights: Vec<f32x4>,
}

#[derive(Clone, Copy)]
struct IndexedValue {
    value: f32,
    /// The value's index before sorting.
    index: usize,
}

/// The straight line that a function approaches for large arguments.
#[derive(Clone, Copy)]
pub enum Asymptote {
    /// The sigmoid's asymptote, 1.
    One,
    /// The softplus's asymptote, t.
    Identity,
}

impl SortedValues {
    /// Replaces the contents with a sorted copy of these values and their weights.
    pub fn load(&mut self, values: &[f32x4], weights: &[f32x4]) {
        let values: &[f32] = bytemuck::cast_slice(values);
        let weights: &[f32] = bytemuck::cast_slice(weights);
        self.order.clear();
        self.order.extend(values.iter().enumerate().map(|(index, &value)| IndexedValue { value, index }));
        self.order.sort_unstable_by(|first, second| second.value.total_cmp(&first.value));

        let (fours, _) = self.order.as_chunks::<LANES>();
        self.values.clear();
        self.values.extend(fours.iter().map(|four| f32x4::from_array(four.map(|entry| entry.value))));
        self.weights.clear();
        self.weights.extend(fours.iter().map(|four| f32x4::from_array(four.map(|entry| weights[entry.index]))));
    }

    /// For each value aᵢ here, calls `on_sum` with its index before sorting and with Σⱼ wⱼ·`function`(aᵢ + bⱼ), where
    /// the bⱼ and wⱼ are those of `other`.
    pub fn for_each_sum(
        &self,
        other: &Self,
        function: impl Fn(f32x4) -> f32x4,
        asymptote: Asymptote,
        mut on_sum: impl FnMut(usize, f64),
    ) {
        // The SIMD vectors of `other` before the window are saturated. These are their Σ wⱼ and Σ wⱼ·bⱼ.
        let mut window_start = 0;
        let mut saturated_weight = 0.0;
        let mut saturated_moment = 0.0;
        for &IndexedValue { value: a, index } in self.order.iter().rev() {
            while other.values.get(window_start).is_some_and(|b| a + b.as_array()[LANES - 1] > SATURATION) {
                saturated_weight += f64::from(sum_lanes(other.weights[window_start]));
                saturated_moment += f64::from(sum_lanes(other.weights[window_start] * other.values[window_start]));
                window_start += 1;
            }
            let saturated_sum = match asymptote {
                Asymptote::One => saturated_weight,
                Asymptote::Identity => f64::from(a) * saturated_weight + saturated_moment,
            };

            let unsaturated = other.values[window_start..].iter().zip(&other.weights[window_start..]);
            let window = unsaturated.take_while(|(b, _)| a + b.as_array()[0] > -SATURATION);
            let window_sum: f32x4 = window.map(|(&b, &weight)| weight * function(b + a)).sum();
            on_sum(index, saturated_sum + f64::from(sum_lanes(window_sum)));
        }
    }
}
