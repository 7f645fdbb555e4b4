//! The quantities in Chen et al.'s lemmas.

use crate::common::Diverged;
use crate::synthetic::data::distribution::Data;
use crate::synthetic::train::trainer::{Ascent, Trainer};

/// For each filter, γ and the mean ρ over its own label's points (Lemma 3.3).
pub fn coefficients(data: &Data, trainer: &Trainer) -> Vec<[f32; 2]> {
    let (layout, geometry) = (&trainer.problem().layout, &trainer.problem().geometry);
    let (squares, copies) = (geometry.squares().row(0), ((data.patches - 1) / data.noises()) as f64);
    let mut coefficients = Vec::new();
    for label in [1.0, -1.0] {
        let own = Vec::from_iter((0..data.n).filter(|&point| layout.labels[point] == label));
        coefficients.extend(trainer.network().filters_for(label).map(|filter| {
            let along = |patch: usize, product: f32| trainer.filters().coefficient(filter, patch) * f64::from(product);
            let signal = (0..2 * data.kinds())
                .map(|feature| along(feature, geometry.product(feature, data.feature_patch(label, 0))));
            let noises = own.iter().flat_map(|&point| data.noise_patch(point, 0)..data.noise_patch(point + 1, 0));
            let noise =
                copies * noises.map(|patch| along(patch, squares[patch])).sum::<f64>() / own.len().max(1) as f64;
            [signal.sum::<f64>() as f32, noise as f32]
        }));
    }
    coefficients
}

/// What Lemma 4.3 is about: each pre-activation of a batch point's noise on a filter for its own label that is
/// switched on, before and after the next update's ascent. Without an ascent there are none.
pub fn switched_on(data: &Data, trainer: &mut Trainer) -> Result<Vec<[f32; 2]>, Diverged> {
    let (network, mut pairs) = (trainer.network(), Vec::new());
    let Some(Ascent { points, labels, pre }) = trainer.next_ascent()? else { return Ok(pairs) };
    for &point in points {
        let noises = data.noise_patch(point, 0)..data.noise_patch(point + 1, 0);
        for filter in network.filters_for(labels[point]) {
            let [before, after] = pre.map(|pre| &pre.row(filter)[noises.clone()]);
            pairs.extend(
                before.iter().zip(after).filter(|(before, _)| **before >= 0.0).map(|(&before, &after)| [before, after]),
            );
        }
    }
    Ok(pairs)
}
