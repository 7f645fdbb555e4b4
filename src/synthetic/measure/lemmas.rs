//! The quantities in Chen et al.'s lemmas.

use crate::common::{Diverged, Matrix};
use crate::synthetic::data::distribution::Data;
use crate::synthetic::data::problem::Problem;
use crate::synthetic::train::trainer::{Ascent, Trainer};

/// Reads γ and the mean ρ over a label's own points (Lemma 3.3) off the filters' coefficients.
pub struct Decomposition {
    /// For +1 and then for −1, what each patch's coefficient adds to γ, and what to ρ.
    weights: Matrix,
}

impl Decomposition {
    pub fn new(data: &Data, Problem { layout, geometry }: &Problem) -> Self {
        let (squares, copies) = (geometry.squares().row(0), ((data.patches - 1) / data.noises()) as f32);
        let mut weights = Matrix::zeros(4, geometry.patches());
        for (row, label) in [(0, 1.0), (2, -1.0)] {
            for (feature, weight) in weights.row_mut(row)[..2 * data.kinds()].iter_mut().enumerate() {
                *weight = geometry.product(feature, data.feature_patch(label, 0));
            }
            let own = (0..data.n).filter(|&point| layout.labels[point] == label);
            let (share, noise) = (copies / own.clone().count() as f32, weights.row_mut(row + 1));
            for patch in own.flat_map(|point| data.noise_patches(point)) {
                noise[patch] = share * squares[patch];
            }
        }
        Self { weights }
    }

    /// Each filter's γ and ρ.
    pub fn coefficients(&self, trainer: &Trainer) -> Vec<[f32; 2]> {
        let m = trainer.network().m;
        (0..2 * m)
            .map(|filter| {
                [0, 1].map(|part| trainer.filters().gained(filter, self.weights.tiles(2 * (filter / m) + part)))
            })
            .collect()
    }
}

/// What Lemma 4.3 is about: each pre-activation of a batch point's noise on a filter for its own label that is
/// switched on, before and after the next update's ascent. Without an ascent there are none.
pub fn switched_on(data: &Data, trainer: &mut Trainer) -> Result<Vec<[f32; 2]>, Diverged> {
    let (network, mut pairs) = (trainer.network(), Vec::new());
    let Some(Ascent { points, labels, pre }) = trainer.next_ascent()? else { return Ok(pairs) };
    for &point in points {
        let noises = data.noise_patches(point);
        for filter in network.filters_for(labels[point]) {
            let [before, after] = pre.map(|pre| &pre.row(filter)[noises.clone()]);
            pairs.extend(
                before.iter().zip(after).filter(|(before, _)| **before >= 0.0).map(|(&before, &after)| [before, after]),
            );
        }
    }
    Ok(pairs)
}
