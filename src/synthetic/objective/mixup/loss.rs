//! The Mixup objective with a fixed weight λ, which Oh and Yun compare CutMix with in their Remark 4.2.
//!
//! ```text
//! L = the mean, over all ordered pairs (i, j), of  λ·ℓ(yᵢ·f) + (1 − λ)·ℓ(yⱼ·f),    f = f(λ·Xᵢ + (1 − λ)·Xⱼ).
//! ```
//!
//! A pre-activation is linear in its patch, so a mixed point's is λ·Zᵢ + (1 − λ)·Zⱼ, place by place. The loss thus
//! stays exact in Gram space. But the activation comes after the mixing, so a step's cost grows as n².
//!
//! The pairs are taken in four sets, by their two labels. Within one set, most of a filter's pre-activations lie on the
//! same straight piece of the activation, where the sum over pairs separates and is cheap (see [`ClassPair`]).

use super::class::Class;
use super::class_pair::{ClassPair, PairScratch};
use crate::common::kernels::matrix::Matrix;
use crate::synthetic::network::Network;
use crate::synthetic::objective::batch::SimdBatch;

/// The indices of the first point's class and of the second point's, in each set of pairs.
const CLASS_PAIRS: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

pub struct MixupLoss {
    /// The weight λ on the first point of a pair.
    lambda: f32,
    /// The batch's points of the label +1 and of −1. They are kept for as long as the batch stays the same.
    classes: Option<[Class; 2]>,
    scratch: PairScratch,
}

impl MixupLoss {
    pub fn new(lambda: f32) -> Self {
        Self { lambda, classes: None, scratch: PairScratch::default() }
    }

    /// Must be called whenever the batch gets other points.
    pub fn forget_batch(&mut self) {
        self.classes = None;
    }

    #[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
    pub fn value(&mut self, network: Network, batch: &SimdBatch, pre_activations: &Matrix) -> f64 {
        let classes = load_classes(&mut self.classes, batch, pre_activations);
        let mut sum = 0.0;
        for (first, second) in CLASS_PAIRS {
            let mut pairs = ClassPair::new(self.lambda, network, &classes[first], &classes[second], &mut self.scratch);
            sum += pairs.total_loss();
        }
        sum / f64::from(batch.size()).powi(2)
    }

    /// Writes the coefficients ∂L/∂Z, with a row for each filter and a column for each distinct patch.
    #[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
    pub fn differentiate(
        &mut self,
        network: Network,
        batch: &SimdBatch,
        pre_activations: &Matrix,
        coefficients: &mut Matrix,
    ) {
        let classes = load_classes(&mut self.classes, batch, pre_activations);
        let weight_of_a_pair = batch.size().powi(-2);
        let mut gradients = classes.each_ref().map(|class| Matrix::zeros(class.units(), class.size()));
        for (first, second) in CLASS_PAIRS {
            let mut pairs = ClassPair::new(self.lambda, network, &classes[first], &classes[second], &mut self.scratch);
            let sums = pairs.backward();
            pairs.add_gradients(&sums.first, weight_of_a_pair, &mut gradients[first]);
            pairs.add_gradients(&sums.second, weight_of_a_pair, &mut gradients[second]);
        }
        coefficients.clear();
        for (class, gradients) in classes.iter().zip(&gradients) {
            class.scatter_gradients(gradients, batch, coefficients);
        }
    }
}

/// The batch's two classes, at these pre-activations.
fn load_classes<'a>(cache: &'a mut Option<[Class; 2]>, batch: &SimdBatch, pre_activations: &Matrix) -> &'a [Class; 2] {
    let filters = pre_activations.rows();
    let classes = cache.get_or_insert_with(|| [1.0, -1.0].map(|label| Class::new(label, batch, filters)));
    for class in classes.iter_mut() {
        class.gather_pre_activations(batch, pre_activations);
    }
    classes
}
