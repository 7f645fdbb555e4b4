//! Mixup over all ordered pairs of a batch: f(λ·Xᵢ + (1 − λ)·Xⱼ), with the labels weighted alike.
//!
//! Pairs are taken by their two labels, since blends of one such kind mostly lie on one straight part of the activation.

use super::batch::Batch;
use super::blends::{Blends, Scratch};
use super::class::Class;
use crate::common::kernels::matrix::Matrix;
use crate::synthetic::network::Network;

pub struct Mixup {
    /// The weight on the first point.
    blend: f32,
    scratch: Scratch,
}

/// Each class as the first points, with each as the second.
const KINDS: [[usize; 2]; 4] = [[0, 0], [0, 1], [1, 0], [1, 1]];

impl Mixup {
    pub fn new(blend: f32) -> Self {
        Self { blend, scratch: Scratch::default() }
    }

    pub fn value(&mut self, network: Network, batch: &Batch, pre: &Matrix) -> f64 {
        let classes = [1.0, -1.0].map(|label| Class::new(label, batch, pre));
        let sum = |kind: [usize; 2]| {
            Blends::new(self.blend, network, kind.map(|class| &classes[class]), &mut self.scratch).loss()
        };
        KINDS.map(sum).iter().sum::<f64>() / f64::from(batch.size()).powi(2)
    }

    /// Writes the coefficients C of ∇L = C·X.
    pub fn differentiate(&mut self, network: Network, batch: &Batch, pre: &Matrix, coefficients: &mut Matrix) {
        let classes = [1.0, -1.0].map(|label| Class::new(label, batch, pre));
        let mut slopes = classes.each_ref().map(|class| Matrix::zeros(class.pre.rows(), class.pre.columns()));
        for kind in KINDS {
            let mut blends = Blends::new(self.blend, network, kind.map(|class| &classes[class]), &mut self.scratch);
            for (side, sums) in blends.backward().iter().enumerate() {
                blends.add_slopes(side, sums, batch.size().powi(-2), &mut slopes[kind[side]]);
            }
        }
        coefficients.clear();
        classes.iter().zip(&slopes).for_each(|(class, slopes)| class.scatter(slopes, batch, coefficients));
    }
}
