//! Measures the quantities in three of Chen et al.'s lemmas.
//!
//! Lemma 3.3 splits what a filter of the label j has learned into signal and noise:
//!
//! ```text
//! w = w₀ + j·γ·μ/‖μ‖² + Σᵢ ρᵢ·ξᵢ / ((P − 1)·‖ξᵢ‖²).
//! ```
//!
//! The trainer already keeps W = W₀ + A·X, so γ and the ρᵢ are entries of A, rescaled.
//!
//! Lemma 3.4 says that under SGD a filter that a point's noise has firmly activated stays activated.
//!
//! Lemma 4.3 explains why SAM learns less noise. Its ascent makes the pre-activation w·ξᵢ negative where it was not, so
//! that under a ReLU the descent's gradient has no part along that noise.

use serde::{Deserialize, Serialize};

use crate::common::{Diverged, Matrix};
use crate::synthetic::data::distribution::Data;
use crate::synthetic::data::problem::Problem;
use crate::synthetic::train::trainer::GramTrainer;

/// What one filter has learned, in the terms of Chen et al.'s Lemma 3.3.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FilterCoefficients {
    /// γ, along its label's signal or first feature.
    pub signal: f32,
    /// The mean of ρᵢ over the points of its label.
    pub noise: f32,
}

/// One pre-activation of a filter on a noise patch, across SAM's ascent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AscentShift {
    /// At the present weights.
    pub before: f32,
    /// At the perturbed weights.
    pub after: f32,
}

impl AscentShift {
    /// Whether the ascent leaves the pre-activation negative.
    pub fn switches_off(&self) -> bool {
        self.after < 0.0
    }
}

/// Reads each filter's [`FilterCoefficients`] off a trainer.
pub struct Decomposition {
    positive: CoefficientWeights,
    negative: CoefficientWeights,
}

/// For the filters of one label, the rows whose inner products with a row of A are γ and the mean ρ.
struct CoefficientWeights {
    signal: Matrix,
    noise: Matrix,
}

impl Decomposition {
    #[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
    pub fn new(data: &Data, problem: &Problem) -> Self {
        Self {
            positive: CoefficientWeights::new(data, problem, 1.0),
            negative: CoefficientWeights::new(data, problem, -1.0),
        }
    }

    #[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
    pub fn coefficients(&self, trainer: &GramTrainer) -> Vec<FilterCoefficients> {
        let m = trainer.network().m;
        let of_filter = |filter: usize| {
            let weights = if filter < m { &self.positive } else { &self.negative };
            FilterCoefficients {
                signal: trainer.filters().dot_total_coefficients(filter, weights.signal.all_tiles()),
                noise: trainer.filters().dot_total_coefficients(filter, weights.noise.all_tiles()),
            }
        };
        (0..2 * m).map(of_filter).collect()
    }
}

impl CoefficientWeights {
    fn new(data: &Data, Problem { layout, geometry }: &Problem, label: f32) -> Self {
        // μ and −μ are two distinct patches, and the coefficients of both count towards γ.
        let mut signal = Matrix::zeros(1, geometry.patch_count());
        for patch in 0..2 * data.features_per_label() {
            signal.row_mut(0)[patch] = geometry.inner_product(patch, data.feature_patch(label, 0));
        }

        let own_points = (0..data.n).filter(|&point| layout.labels[point] == label);
        let weight_in_mean = data.copies_of_each_noise() as f32 / own_points.clone().count() as f32;
        let squared_norms = geometry.squared_norms().row(0);
        let mut noise = Matrix::zeros(1, geometry.patch_count());
        let noise_weights = noise.row_mut(0);
        for patch in own_points.flat_map(|point| data.noise_patches(point)) {
            noise_weights[patch] = weight_in_mean * squared_norms[patch];
        }
        Self { signal, noise }
    }
}

/// The largest ρᵢ of any filter on the noise of its own label's points. Section 4.1 bounds it by a constant under SAM.
pub fn largest_noise_coefficient(data: &Data, trainer: &GramTrainer) -> f32 {
    let Problem { layout, geometry } = trainer.problem();
    let squared_norms = geometry.squared_norms().row(0);
    let coefficients = trainer.filters().total_coefficients();
    let mut largest = 0.0;
    for (point, &label) in layout.labels.iter().enumerate() {
        for filter in trainer.network().filters_for(label) {
            for patch in data.noise_patches(point) {
                let rho = coefficients.row(filter)[patch] * squared_norms[patch];
                if rho > largest {
                    largest = rho;
                }
            }
        }
    }
    largest * data.copies_of_each_noise() as f32
}

/// Lemma 3.4's sets as one number: how often w·ξᵢ > 0, over all points and the filters of each one's own label.
pub fn activated_fraction(data: &Data, trainer: &GramTrainer) -> f64 {
    let pre_activations = trainer.filters().pre_activations();
    let mut activated = 0;
    for (point, &label) in trainer.problem().layout.labels.iter().enumerate() {
        for filter in trainer.network().filters_for(label) {
            let on_noise = &pre_activations.row(filter)[data.noise_patches(point)];
            activated += on_noise.iter().filter(|&&pre_activation| pre_activation > 0.0).count();
        }
    }
    activated as f64 / (data.n * data.noises_per_point() * trainer.network().m) as f64
}

/// The pre-activations that Lemma 4.3 is about: those of a batch point's noise, on the filters of that point's label,
/// that are not negative before the next update's ascent. There are none if that update has no ascent.
#[inline(never)] // Inlined, it would delay the browser's compiling of its caller.
pub fn ascent_shifts(data: &Data, trainer: &mut GramTrainer) -> Result<Vec<AscentShift>, Diverged> {
    let network = trainer.network();
    let mut shifts = Vec::new();
    let Some(ascent) = trainer.next_ascent()? else { return Ok(shifts) };
    for &point in ascent.points {
        let noise_patches = data.noise_patches(point);
        for filter in network.filters_for(ascent.labels[point]) {
            let before = &ascent.before.row(filter)[noise_patches.clone()];
            let after = &ascent.after.row(filter)[noise_patches.clone()];
            for (&before, &after) in before.iter().zip(after) {
                if before >= 0.0 {
                    shifts.push(AscentShift { before, after });
                }
            }
        }
    }
    Ok(shifts)
}
