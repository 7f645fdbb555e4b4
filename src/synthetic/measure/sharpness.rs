//! Sharpness: the trace of the Gauss–Newton matrix of the plain training loss, whichever objective was trained.
//!
//! With ℓ the logistic loss and f the network's output, it is the mean over the points of ℓ″(y·f)·‖∇f‖². For a ReLU
//! this equals the Hessian's trace wherever that exists.
//!
//! A filter's part of ∇f is Σₚ ±c·φ′(w·xₚ)·xₚ, over the point's patches xₚ. So ‖∇f‖² needs only inner products:
//!
//! ```text
//! ‖∇f‖² = Σ over filters w, and patches p and q, of  c²·φ′(w·xₚ)·φ′(w·x_q)·(xₚ·x_q).
//! ```
//!
//! A *place* is one of the P positions of a patch in a point.

use wide::f32x4;

use crate::common::Matrix;
use crate::common::kernels::logistic::sigmoid;
use crate::synthetic::data::layout::PointLayout;
use crate::synthetic::data::problem::Problem;
use crate::synthetic::train::trainer::GramTrainer;

/// Measures the sharpness of networks on one problem.
pub struct Sharpness {
    /// Every pair of patches within a point that are not orthogonal, each patch with itself included.
    pairs: Vec<PatchPair>,
}

struct PatchPair {
    point: usize,
    first: usize,
    second: usize,
    /// Their inner product. It is doubled if they are in different places, since the sum then has them in both orders.
    product: f32,
}

impl Sharpness {
    /// For networks on this problem.
    pub fn new(Problem { layout, geometry }: &Problem) -> Self {
        let mut pairs = Vec::new();
        for point in 0..layout.labels.len() {
            let patches = layout.point(point);
            for (first_place, &first) in patches.iter().enumerate() {
                for (second_place, &second) in patches[..=first_place].iter().enumerate() {
                    let orders = if second_place == first_place { 1.0 } else { 2.0 };
                    let product = geometry.inner_product(first, second) * orders;
                    if product != 0.0 {
                        pairs.push(PatchPair { point, first, second, product });
                    }
                }
            }
        }
        Self { pairs }
    }

    /// The sharpness at the trainer's present weights, given its present [`GramTrainer::outputs`].
    pub fn of(&self, trainer: &GramTrainer, outputs: &[f32]) -> f64 {
        let network = trainer.network();
        let second_derivatives = loss_second_derivatives(&trainer.problem().layout, outputs);
        let second_derivatives = second_derivatives.row(0);

        // A backward pass from gradients of 1 gives ±c·φ′ for each filter and patch.
        let pre_activations = trainer.filters().pre_activations();
        let ones = Matrix::row_of_ones(pre_activations.columns());
        let mut derivatives = Matrix::zeros(pre_activations.rows(), pre_activations.columns());
        network.backward(pre_activations, ones.all_tiles(), 1.0, &mut derivatives);

        let mut sum = 0.0;
        for filter in 0..network.m {
            let positive = derivatives.row(filter);
            let negative = derivatives.row(network.m + filter);
            for &PatchPair { point, first, second, product } in &self.pairs {
                let both_filters = positive[first] * positive[second] + negative[first] * negative[second];
                sum += f64::from(second_derivatives[point] * (both_filters * product));
            }
        }
        sum / second_derivatives.len() as f64
    }
}

/// ℓ″(y·f) = sigmoid(f)·sigmoid(−f) for each point, as one row. It is even, so the label does not matter.
fn loss_second_derivatives(layout: &PointLayout, outputs: &[f32]) -> Matrix {
    let mut values = Matrix::zeros(1, layout.labels.len());
    let points = layout.patch_indices.chunks_exact(layout.places);
    for (point_output, patches) in values.row_mut(0).iter_mut().zip(points) {
        *point_output = patches.iter().map(|&patch| outputs[patch]).sum();
    }
    for value in values.simd_row_mut(0) {
        // The smaller of the two sigmoids is the one that is accurate far from zero.
        let smaller = sigmoid(-value.abs());
        *value = smaller * (f32x4::ONE - smaller);
    }
    values
}
