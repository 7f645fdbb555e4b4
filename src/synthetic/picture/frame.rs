//! Draws a vector as an image: each named coordinate as a glyph of unit length, and all the others as speckle.
//!
//! The model is the same in every orthonormal basis, so this is the vector itself, seen in one of them. Where there
//! are more dimensions than pixels, the image is a crop.

use rand::Rng;
use wide::f32x4;

use super::glyph::Glyph;
use crate::common::random::{RunSeed, Stream};
use crate::synthetic::data::distribution::{Data, DataModel};

/// Columns and rows, the largest first. An image takes the first that has no more pixels than there are dimensions.
const SIZES: [[usize; 2]; 4] = [[62, 32], [44, 22], [32, 16], [24, 12]];
/// From a glyph's centre to its edge, in pixels. Below the least, the shapes cannot be told apart.
const RADII: [usize; 2] = [2, 5];
const MOST_COLUMNS: usize = 6;
/// The length of the random rotation, which holds the largest image.
const ROTATED: usize = 2048;
/// Rounds of random signs and a Hadamard transform. One would leave stripes, and three look like a random rotation.
const ROUNDS: usize = 3;

/// One run's basis of pixels.
pub struct Frame {
    /// Columns and rows. Pixels are numbered row by row from the bottom.
    pub size: [usize; 2],
    /// Whether the dimension has room for the glyphs. If not, an image shows only their coefficients.
    pub has_speckle: bool,
    /// Each named coordinate's glyph.
    pub places: Vec<Place>,
    /// The dimensions that are not named.
    unnamed: f64,
    seed: RunSeed,
}

/// A glyph in the image.
pub struct Place {
    /// Its shape.
    pub glyph: Glyph,
    /// Its centre, from 0 to 1 across and up.
    pub centre: [f64; 2],
    /// Its pixels.
    pub pixels: Vec<usize>,
}

impl Place {
    /// The value of each of its pixels at a coefficient of 1.
    pub fn unit(&self) -> f32 {
        1.0 / (self.pixels.len() as f32).sqrt()
    }

    /// An image's inner product with it.
    pub fn coefficient(&self, image: &[f32]) -> f32 {
        self.unit() * self.pixels.iter().map(|&pixel| image[pixel]).sum::<f32>()
    }
}

impl Frame {
    /// The frame that all of a run's patches, filters, methods and steps share.
    pub fn new(data: &Data, seed: RunSeed) -> Self {
        let bands = data.kinds().div_ceil(MOST_COLUMNS);
        let grid = match data.model {
            DataModel::FeatureNoise { .. } => [data.kinds().div_ceil(bands), 2 * bands],
            DataModel::SignalNoise { .. } => [1, 1],
        };
        // One pixel is left between neighbours.
        let radius =
            |size: [usize; 2]| ((size[0] / grid[0]).min(size[1] / grid[1]) / 2).saturating_sub(1).min(RADII[1]);
        let fitting = SIZES.into_iter().find(|&size| (size[0] * size[1]) as f64 <= data.d && radius(size) >= RADII[0]);
        let size = fitting.unwrap_or(SIZES[0]);
        let place = |coordinate: usize| {
            let (label, kind) = (coordinate / data.kinds(), coordinate % data.kinds());
            let cell = [kind % grid[0], grid[1] - 1 - (label * bands + kind / grid[0])];
            let centre = [0, 1].map(|axis| ((2 * cell[axis] + 1) * size[axis] - 1) / (2 * grid[axis]));
            let glyph = Glyph::of(label == 0, kind);
            let pixel =
                |[x, y]: [isize; 2]| centre[0].wrapping_add_signed(x) + size[0] * centre[1].wrapping_add_signed(y);
            let pixels = glyph.pixels(radius(size)).into_iter().map(pixel).collect();
            Place { glyph, centre: [0, 1].map(|axis| (centre[axis] as f64 + 0.5) / size[axis] as f64), pixels }
        };
        let (places, unnamed) = ((0..data.named()).map(place).collect(), data.d - data.named() as f64);
        Self { size, has_speckle: fitting.is_some(), places, unnamed, seed }
    }

    /// An image's width over its height.
    pub fn aspect(&self) -> f64 {
        self.size[0] as f64 / self.size[1] as f64
    }

    /// A vector in the basis of [`Sampler`](crate::synthetic::Sampler), as pixels.
    pub fn image(&self, vector: &[f32]) -> Vec<f32> {
        let mut image = vec![0.0; self.size[0] * self.size[1]];
        let blocks = vector[self.places.len()..].chunks(ROTATED).filter(|_| self.has_speckle);
        for (index, block) in blocks.enumerate() {
            image.iter_mut().zip(self.rotated(index, block)).for_each(|(pixel, value)| *pixel += value);
        }
        for (place, &coefficient) in self.places.iter().zip(vector) {
            let change = (coefficient - place.coefficient(&image)) * place.unit();
            place.pixels.iter().for_each(|&pixel| image[pixel] += change);
        }
        image
    }

    /// The standard deviation of a vector's speckle in each pixel.
    pub fn speckle(&self, vector: &[f32]) -> f64 {
        let squares: f64 = vector[self.places.len()..].iter().map(|&value| f64::from(value).powi(2)).sum();
        if self.has_speckle { (squares / self.unnamed).sqrt() } else { 0.0 }
    }

    /// A block of coordinates after its own random rotation, scaled to the variance of one dimension among them all.
    fn rotated(&self, index: usize, block: &[f32]) -> Vec<f32> {
        let (mut values, mut signs) = (vec![0.0; ROTATED], self.seed.stream(Stream::Frame, index));
        // Each transform lengthens the vector by √ROTATED, of which one is wanted.
        let scale = (ROTATED as f64).powi(1 - ROUNDS as i32).sqrt() / self.unnamed.sqrt();
        values.iter_mut().zip(block).for_each(|(value, &coordinate)| *value = coordinate * scale as f32);
        for _ in 0..ROUNDS {
            for word in values.chunks_exact_mut(u64::BITS as usize) {
                let bits = signs.next_u64();
                for (bit, value) in word.iter_mut().enumerate() {
                    *value = f32::from_bits(value.to_bits() ^ ((bits >> bit) as u32) << 31);
                }
            }
            hadamard(&mut values);
        }
        values
    }
}

/// The fast Walsh–Hadamard transform, not normalised. The first two stages go together, so that the rest are SIMD.
fn hadamard(values: &mut [f32]) {
    for four in values.as_chunks_mut::<4>().0 {
        let [a, b, c, d] = *four;
        *four = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
    }
    let fours = values.as_chunks_mut::<4>().0;
    let mut half = 1;
    while half < fours.len() {
        for start in (0..fours.len()).filter(|start| start & half == 0) {
            let [low, high] = [f32x4::from_array(fours[start]), f32x4::from_array(fours[start + half])];
            (fours[start], fours[start + half]) = ((low + high).to_array(), (low - high).to_array());
        }
        half *= 2;
    }
}
