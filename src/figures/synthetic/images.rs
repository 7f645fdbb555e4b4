//! Patches and filters as images on a chart.

use super::scene::SyntheticScene;
use crate::figures::style::label_ink;
use crate::plot::{Cell, Ink, Label, Mark, Point, Stroke};
use crate::synthetic::{DataModel, PixelBasis, PlacedGlyph, PointLayout, Sampler};

pub const OUTLINE: Stroke = Stroke::solid(Ink::MUTED, 0.06).faded(0.6);
/// Noise is in full colour at this many times a glyph's pixel, so that its slider changes how loud it looks.
const NOISE_LIMIT: f32 = 3.0;
/// But that stays within this range of the loudest noise's standard deviations, so that it can always be made out.
const NOISE_SDS: [f32; 2] = [2.0, 5.0];

/// An image in a region, in full colour at ±`limit`.
pub fn image(region: [Point; 2], columns: usize, pixels: &[f32], limit: f32) -> [Mark; 2] {
    let cell = |&value: &f32| Cell::Filled(label_ink(value > 0.0), (value.abs() / limit).min(1.0).into());
    [Mark::Cells { region, columns, cells: pixels.iter().map(cell).collect() }, Mark::outline(region, OUTLINE)]
}

pub fn sign(label: f32) -> &'static str {
    if label > 0.0 { "+1" } else { "−1" }
}

/// The first run's patches, in the same pixels as its filters.
pub struct Patches<'a> {
    scene: &'a SyntheticScene,
    pub layout: PointLayout,
    pub frame: PixelBasis,
    sampler: Sampler<'a>,
    /// Full colour for a feature, and for noise.
    limits: [f32; 2],
}

impl<'a> Patches<'a> {
    pub fn new(scene: &'a SyntheticScene) -> Self {
        let (data, seed) = (scene.data(), scene.settings.seed(0));
        let frame = PixelBasis::new(data, seed);
        let loudest =
            (0..data.noises_per_point()).map(|noise| data.noise_sd(noise) as f32).fold(f32::MIN_POSITIVE, f32::max);
        let unit = frame.glyphs.iter().map(PlacedGlyph::unit).fold(1.0, f32::min);
        let [glyph, feature] = match data.model {
            DataModel::FeatureNoise { .. } => [unit; 2],
            DataModel::SignalNoise { mu, .. } => [mu as f32 * unit, loudest.max(mu as f32 * unit)],
        };
        let noise = (NOISE_LIMIT * glyph).clamp(NOISE_SDS[0] * loudest, NOISE_SDS[1] * loudest);
        let sampler = Sampler::new(&scene.model.setup, seed);
        Self { scene, layout: scene.layout(), frame, sampler, limits: [feature, noise] }
    }

    /// A patch of the training set.
    pub fn draw(&self, patch: usize, region: [Point; 2]) -> Vec<Mark> {
        self.draw_vector(&self.vector(patch), self.noise(patch).is_some(), region)
    }

    /// A weighted sum of two patches, on the scale of noise if either is that.
    pub fn draw_blend(&self, parts: [(usize, f32); 2], region: [Point; 2]) -> Vec<Mark> {
        let [first, second] = parts.map(|(patch, _)| self.vector(patch));
        let sum =
            Vec::from_iter(first.iter().zip(second).map(|(first, second)| parts[0].1 * first + parts[1].1 * second));
        self.draw_vector(&sum, parts.iter().any(|&(patch, _)| self.noise(patch).is_some()), region)
    }

    fn vector(&self, patch: usize) -> Vec<f32> {
        let mut vector = vec![0.0; self.sampler.width()];
        self.sampler.patch(patch, &mut vector);
        vector
    }

    /// One noise vector of the fresh point beside an exhibit.
    pub fn draw_fresh(&self, exhibit: usize, noise: usize, region: [Point; 2]) -> Vec<Mark> {
        self.draw_vector(&self.sampler.fresh_noise(exhibit, noise), true, region)
    }

    fn draw_vector(&self, vector: &[f32], is_noise: bool, region @ [low, high]: [Point; 2]) -> Vec<Mark> {
        if self.frame.has_speckle || !is_noise {
            return image(region, self.frame.columns, &self.frame.image(vector), self.limits[usize::from(is_noise)])
                .into();
        }
        let note =
            Label::new([0, 1].map(|axis| (low[axis] + high[axis]) / 2.0), "not drawn").within(high[0] - low[0], &[]);
        vec![Mark::Block(region, Stroke::solid(Ink::GRID, 0.0)), note.muted().into()]
    }

    /// Which of its point's noise vectors a patch is, unless it is a feature.
    pub fn noise(&self, patch: usize) -> Option<usize> {
        let data = self.scene.data();
        Some(patch.checked_sub(2 * data.features_per_label())? % data.noises_per_point())
    }

    /// What a patch is called, in full and then ever shorter.
    pub fn names(&self, patch: usize) -> &'static [&'static str] {
        match (&self.scene.data().model, self.noise(patch)) {
            (DataModel::FeatureNoise { .. }, None) => &["Feature", "Feat."],
            (DataModel::FeatureNoise { .. }, Some(0)) => &["Dominant noise", "Dominant", "Dom."],
            (DataModel::FeatureNoise { .. }, Some(_)) => &["Background noise", "Background", "Backgr."],
            (DataModel::SignalNoise { .. }, None) => &["Signal"],
            (DataModel::SignalNoise { .. }, Some(_)) => &["Noise"],
        }
    }
}

/// A sentence on how the dimension limits an image, if it does so visibly.
pub fn dimension_note(frame: &PixelBasis, d: f64) -> &'static str {
    match (frame.columns * frame.rows) as f64 {
        _ if !frame.has_speckle => {
            " There are too few dimensions for a picture, so only the glyphs' coefficients are drawn."
        }
        pixels if d >= 2.0 * pixels => " Each image is a crop, with a pixel for only some of the d dimensions.",
        _ => "",
    }
}
