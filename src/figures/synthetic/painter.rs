//! Draws the patches of the first run's training set as images, and names them.
//!
//! A patch is a vector in d dimensions. In a [`PixelBasis`], each feature is a small shape, its *glyph*, and noise is
//! speckle. The vectors are resampled from the run's seed, so they are the ones that were trained on. The *scene* holds
//! the settings that they are sampled from.

use super::images::image;
use super::scene::SyntheticScene;
use crate::plot::{Ink, Label, Mark, Region, Stroke};
use crate::synthetic::{DataModel, PixelBasis, PlacedGlyph, PointLayout, Sampler};

/// The colour scale of noise saturates at this multiple of a glyph's pixel value, so that stronger noise looks
/// stronger.
const NOISE_LIMIT_IN_GLYPH_PIXELS: f32 = 3.0;
/// The colour limit of noise is clamped between these multiples of the strongest noise's standard deviation, so that
/// noise neither saturates nor fades away.
const MIN_NOISE_LIMIT_IN_SDS: f32 = 2.0;
const MAX_NOISE_LIMIT_IN_SDS: f32 = 5.0;

/// Draws patches by their index among the training set's distinct ones: first the features, then each point's noise.
pub struct PatchPainter<'a> {
    scene: &'a SyntheticScene,
    /// Which patches each training point has.
    pub training_set: PointLayout,
    pub basis: PixelBasis,
    sampler: Sampler<'a>,
    /// The pixel value at which the colour saturates in a feature patch.
    feature_limit: f32,
    /// The pixel value at which the colour saturates in a noise patch.
    noise_limit: f32,
}

impl<'a> PatchPainter<'a> {
    pub fn new(scene: &'a SyntheticScene) -> Self {
        let data = scene.data();
        let first_run = 0;
        let seed = scene.settings.seed(first_run);
        let basis = PixelBasis::new(data, seed);
        let noise_sds = (0..data.noises_per_point()).map(|noise| data.noise_sd(noise) as f32);
        // It stays above zero even without noise, since pixels are divided by limits that are made from it.
        let largest_sd = noise_sds.fold(f32::MIN_POSITIVE, f32::max);

        // The value of each pixel of the faintest glyph, at unit length.
        let unit_pixel = basis.glyphs.iter().map(PlacedGlyph::unit).fold(1.0, f32::min);
        let glyph_pixel;
        let feature_limit;
        match data.model {
            DataModel::FeatureNoise { .. } => {
                glyph_pixel = unit_pixel;
                feature_limit = unit_pixel;
            }
            DataModel::SignalNoise { mu, .. } => {
                glyph_pixel = mu as f32 * unit_pixel;
                // A signal that is weaker than the noise looks pale.
                feature_limit = glyph_pixel.max(largest_sd);
            }
        }
        let noise_limit = (NOISE_LIMIT_IN_GLYPH_PIXELS * glyph_pixel)
            .clamp(MIN_NOISE_LIMIT_IN_SDS * largest_sd, MAX_NOISE_LIMIT_IN_SDS * largest_sd);
        let sampler = Sampler::new(&scene.model.setup, seed);
        Self { scene, training_set: scene.training_set(), basis, sampler, feature_limit, noise_limit }
    }

    /// One patch of the training set.
    pub fn draw(&self, patch: usize, region: Region) -> Vec<Mark> {
        self.draw_vector(&self.vector(patch), self.is_noise(patch), region)
    }

    /// Mixup's blend λ·first + (1 − λ)·second of two patches. It has the colour scale of noise if either is noise.
    pub fn draw_blend(&self, first: usize, second: usize, lambda: f64, region: Region) -> Vec<Mark> {
        let mut blend = self.vector(first);
        for (value, other) in blend.iter_mut().zip(self.vector(second)) {
            *value = lambda as f32 * *value + (1.0 - lambda) as f32 * other;
        }
        self.draw_vector(&blend, self.is_noise(first) || self.is_noise(second), region)
    }

    /// One of the unseen noise vectors that go with an example point, by that example's index.
    pub fn draw_fresh_noise(&self, example: usize, noise: usize, region: Region) -> Vec<Mark> {
        let is_noise = true;
        self.draw_vector(&self.sampler.fresh_noise(example, noise), is_noise, region)
    }

    fn vector(&self, patch: usize) -> Vec<f32> {
        let mut vector = vec![0.0; self.sampler.width()];
        self.sampler.patch(patch, &mut vector);
        vector
    }

    fn draw_vector(&self, vector: &[f32], is_noise: bool, region: Region) -> Vec<Mark> {
        // With few dimensions the basis has only the glyphs, and would show noise as blank.
        if is_noise && !self.basis.has_speckle {
            let note = Label::new(region.centre(), "not drawn").max_width(region.width()).muted();
            return vec![Mark::Rectangle(region, Stroke::fill(Ink::GRID)), note.into()];
        }
        let limit = if is_noise { self.noise_limit } else { self.feature_limit };
        image(region, self.basis.columns, &self.basis.image(vector), limit)
    }

    /// Which of its point's noise vectors a patch is, with the dominant one as 0. `None` for a feature patch.
    pub fn noise_index(&self, patch: usize) -> Option<usize> {
        let data = self.scene.data();
        let feature_patches = 2 * data.features_per_label();
        Some(patch.checked_sub(feature_patches)? % data.noises_per_point())
    }

    pub fn is_noise(&self, patch: usize) -> bool {
        self.noise_index(patch).is_some()
    }

    /// A patch's full name, followed by progressively shorter abbreviations.
    pub fn names(&self, patch: usize) -> &'static [&'static str] {
        match (&self.scene.data().model, self.noise_index(patch)) {
            (DataModel::FeatureNoise { .. }, None) => &["Feature", "Feat."],
            (DataModel::FeatureNoise { .. }, Some(0)) => &["Dominant noise", "Dominant", "Dom."],
            (DataModel::FeatureNoise { .. }, Some(_)) => &["Background noise", "Background", "Backgr."],
            (DataModel::SignalNoise { .. }, None) => &["Signal"],
            (DataModel::SignalNoise { .. }, Some(_)) => &["Noise"],
        }
    }
}
