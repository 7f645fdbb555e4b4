//! The CutMix objective, over all n² pairs of points, in time linear in n.
//!
//! The network's output on a mix of the points i and j is aᵢ + bⱼ, with a term for the patches from each. `loss`
//! reduces the objective to means of sigmoid(aᵢ + bⱼ) and softplus(aᵢ + bⱼ). `pair_means` computes those, by
//! interpolation (`chebyshev`) and, where the values are large, by skipping the saturated pairs (`sorted_sums`).

mod chebyshev;
mod loss;
mod pair_means;
mod sorted_sums;

pub use loss::CutMixLoss;
