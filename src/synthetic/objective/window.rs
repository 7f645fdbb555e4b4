//! Weighted sums of a function of aᵢ + bⱼ that is flat or straight except near zero, for values of any spread.
//!
//! With both sides sorted, only the pairs in a moving window around zero need the function itself.

use wide::f32x4;

use crate::common::kernels::matrix::{LANES, total};

/// Beyond this distance from zero, the sigmoid and the softplus equal their asymptotes to `f32` precision.
const REACH: f32 = 17.5;

/// Weighted values in descending order.
#[derive(Default)]
pub struct Sorted {
    /// Each value, with its index before sorting.
    order: Vec<(f32, usize)>,
    values: Vec<f32x4>,
    weights: Vec<f32x4>,
}

impl Sorted {
    pub fn load(&mut self, values: &[f32x4], weights: &[f32x4]) {
        let [values, weights] = [values, weights].map(bytemuck::cast_slice::<f32x4, f32>);
        self.order.clear();
        self.order.extend(values.iter().copied().zip(0..));
        self.order.sort_unstable_by(|first, second| second.0.total_cmp(&first.0));
        for (sorted, source) in [(&mut self.values, values), (&mut self.weights, weights)] {
            let groups = self.order.as_chunks::<LANES>().0.iter();
            sorted.clear();
            sorted.extend(groups.map(|group| f32x4::from_array(group.map(|(_, index)| source[index]))));
        }
    }

    /// Gives `found` each index i here with Σⱼ wⱼ·`function`(aᵢ + bⱼ) over `other`. The function must vanish far below
    /// zero. For the terms far above, `asymptote` makes their sum from aᵢ, Σ wⱼ and Σ wⱼ·bⱼ.
    pub fn sums(
        &self,
        other: &Self,
        function: impl Fn(f32x4) -> f32x4,
        asymptote: impl Fn(f64, f64, f64) -> f64,
        mut found: impl FnMut(usize, f64),
    ) {
        let (mut passed, mut weight, mut moment) = (0, 0.0, 0.0);
        for &(a, index) in self.order.iter().rev() {
            while other.values.get(passed).is_some_and(|b| a + b.as_array()[LANES - 1] > REACH) {
                weight += f64::from(total(other.weights[passed]));
                moment += f64::from(total(other.weights[passed] * other.values[passed]));
                passed += 1;
            }
            let rest = other.values[passed..].iter().zip(&other.weights[passed..]);
            let window = rest.take_while(|(b, _)| a + b.as_array()[0] > -REACH);
            let near: f32x4 = window.map(|(&b, &weight)| weight * function(b + a)).sum();
            found(index, asymptote(a.into(), weight, moment) + f64::from(total(near)));
        }
    }
}
