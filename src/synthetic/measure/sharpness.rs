//! The trace of the plain loss's Gauss–Newton matrix: the mean over the points of ℓ″(y·f)·‖∇f‖².

use wide::f32x4;

use crate::common::Diverged;
use crate::common::kernels::logistic::sigmoid;
use crate::common::kernels::matrix::Matrix;
use crate::synthetic::train::trainer::Trainer;

/// The sharpness at the present weights, whatever the objective that training minimises.
pub fn sharpness(trainer: &mut Trainer) -> Result<f64, Diverged> {
    let outputs = trainer.outputs()?.to_vec();
    let (pre, layout, geometry) = (trainer.filters().pre(), &trainer.problem().layout, &trainer.problem().geometry);
    // With a slope of 1 for every patch, these are the coefficients ±c·φ′ of each patch's own ∇z.
    let (ones, mut slopes) =
        (Matrix::from_rows(1, pre.columns(), |_, row| row.fill(1.0)), Matrix::zeros(pre.rows(), pre.columns()));
    trainer.network().backward(pre, ones.all(), 1.0, &mut slopes);
    let slopes = Vec::from_iter((0..slopes.rows()).map(|filter| slopes.row(filter)));
    let product = |first: usize, second: usize| {
        let shared: f32 = slopes.iter().map(|row| row[first] * row[second]).sum();
        f64::from(shared) * f64::from(geometry.product(first, second))
    };
    let mut sum = 0.0;
    for point in 0..layout.labels.len() {
        let patches = layout.point(point);
        let with_earlier = |(place, &patch): (usize, &usize)| {
            product(patch, patch) + 2.0 * patches[..place].iter().map(|&other| product(patch, other)).sum::<f64>()
        };
        let output: f32 = patches.iter().map(|&patch| outputs[patch]).sum();
        let small = sigmoid(f32x4::splat(-output.abs())).to_array()[0];
        sum += f64::from(small * (1.0 - small)) * patches.iter().enumerate().map(with_earlier).sum::<f64>();
    }
    Ok(sum / layout.labels.len() as f64)
}
