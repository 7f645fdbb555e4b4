//! Mixup over all ordered pairs of a batch: f(λ·Xᵢ + (1 − λ)·Xⱼ), with the labels weighted alike.
//!
//! Pairs are taken by their two labels, since blends of one such kind mostly lie on one straight part of the activation.

use super::batch::Batch;
use super::blends::{Blends, Class, Scratch};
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
        let classes = classes(network, batch, pre);
        let sum = |kind: [usize; 2]| {
            Blends::new(self.blend, network, kind.map(|class| &classes[class]), &mut self.scratch).loss()
        };
        KINDS.map(sum).iter().sum::<f64>() / f64::from(batch.size()).powi(2)
    }

    /// Writes the coefficients C of ∇L = C·X.
    pub fn differentiate(&mut self, network: Network, batch: &Batch, pre: &Matrix, coefficients: &mut Matrix) {
        let classes = classes(network, batch, pre);
        let mut slopes = classes.each_ref().map(|class| Matrix::zeros(class.pre.rows(), class.pre.columns()));
        for kind in KINDS {
            let mut blends = Blends::new(self.blend, network, kind.map(|class| &classes[class]), &mut self.scratch);
            for (side, sums) in blends.backward().iter().enumerate() {
                blends.add_slopes(side, sums, batch.size().powi(-2), &mut slopes[kind[side]]);
            }
        }
        coefficients.clear();
        for (class, slopes) in classes.iter().zip(&slopes) {
            for (row, (filter, patches)) in sources(network, batch).enumerate() {
                let target = coefficients.row_mut(filter);
                class.points.iter().zip(slopes.row(row)).for_each(|(&point, slope)| target[patches[point]] += slope);
            }
        }
    }
}

fn classes(network: Network, batch: &Batch, pre: &Matrix) -> [Class; 2] {
    let (labels, sources) = (bytemuck::cast_slice::<_, f32>(batch.labels()), Vec::from_iter(sources(network, batch)));
    [1.0, -1.0].map(|label| {
        let points = Vec::from_iter((0..labels.len()).filter(|&point| labels[point] == label));
        let pre = Matrix::from_rows(sources.len(), points.len(), |row, values| {
            let (pre, patches) = (pre.row(sources[row].0), sources[row].1);
            values.iter_mut().zip(&points).for_each(|(value, &point)| *value = pre[patches[point]]);
        });
        Class::new(label, points, pre)
    })
}

/// Each filter with each place's patches.
fn sources(network: Network, batch: &Batch) -> impl Iterator<Item = (usize, &[usize])> {
    (0..2 * network.m).flat_map(|filter| batch.patches().map(move |patches| (filter, patches)))
}
