//! The trace of the plain loss's Gauss–Newton matrix: the mean over the points of ℓ″(y·f)·‖∇f‖².

use wide::f32x4;

use crate::common::kernels::logistic::sigmoid;
use crate::common::{Diverged, Matrix};
use crate::synthetic::data::problem::Problem;
use crate::synthetic::train::trainer::Trainer;

/// Measures the sharpness of networks on one problem, whatever the objective that they minimise.
pub struct Sharpness {
    /// The terms of every ‖∇f‖² that are not zero.
    terms: Vec<Term>,
}

/// Two patches of one point, with their inner product; twice that if they are in different places.
struct Term {
    point: usize,
    patches: [usize; 2],
    product: f32,
}

impl Sharpness {
    /// For networks on this problem.
    pub fn new(Problem { layout, geometry }: &Problem) -> Self {
        let mut terms = Vec::new();
        for point in 0..layout.labels.len() {
            for (place, &first) in layout.point(point).iter().enumerate() {
                for (other, &second) in layout.point(point)[..=place].iter().enumerate() {
                    let product = geometry.product(first, second) * if other == place { 1.0 } else { 2.0 };
                    terms.extend((product != 0.0).then_some(Term { point, patches: [first, second], product }));
                }
            }
        }
        Self { terms }
    }

    /// Its value at the present weights.
    pub fn of(&self, trainer: &mut Trainer) -> Result<f64, Diverged> {
        let curvatures = curvatures(trainer)?;
        let (pre, curvatures) = (trainer.filters().pre(), curvatures.row(0));
        // With a slope of 1 for every patch, these are the coefficients ±c·φ′ of each patch's own ∇z.
        let (ones, mut slopes) =
            (Matrix::from_rows(1, pre.columns(), |_, row| row.fill(1.0)), Matrix::zeros(pre.rows(), pre.columns()));
        trainer.network().backward(pre, ones.all(), 1.0, &mut slopes);
        let mut sum = 0.0;
        for [positive, negative] in
            (0..trainer.network().m).map(|filter| [filter, filter + pre.rows() / 2].map(|row| slopes.row(row)))
        {
            for &Term { point, patches: [first, second], product } in &self.terms {
                let shared = positive[first] * positive[second] + negative[first] * negative[second];
                sum += f64::from(curvatures[point] * (shared * product));
            }
        }
        Ok(sum / curvatures.len() as f64)
    }
}

/// ℓ″ at each point's output, as one row.
fn curvatures(trainer: &mut Trainer) -> Result<Matrix, Diverged> {
    let outputs = trainer.outputs()?.to_vec();
    let layout = &trainer.problem().layout;
    let mut values = Matrix::from_rows(1, layout.labels.len(), |_, row| {
        for (sum, patches) in row.iter_mut().zip(layout.slots.chunks_exact(layout.places)) {
            *sum = patches.iter().map(|&patch| outputs[patch]).sum();
        }
    });
    for value in values.lanes_mut(0) {
        let small = sigmoid(-value.abs());
        *value = small * (f32x4::ONE - small);
    }
    Ok(values)
}
