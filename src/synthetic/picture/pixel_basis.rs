//! Draws a patch or a filter as an image: its features as glyphs, and all its other coordinates as speckle.
//!
//! The synthetic model (the two-layer network of Oh and Yun and of Chen et al.) sees its d-dimensional patches only
//! through inner products, and its random draws do not depend on the axes. It is therefore the same in every
//! orthonormal basis, so we may choose one and call its axes pixels. Each feature's direction becomes a *glyph*, a
//! small shape of unit norm, on pixels that no other glyph has. The other directions are rotated at random, which
//! spreads them over all the pixels as *speckle*. So the image is the vector itself: its inner product with a glyph is
//! that feature's true coefficient, and its speckle has the true variance. If d exceeds the number of pixels, the image
//! is a crop.

use rand::Rng;
use wide::f32x4;

use super::glyph::Glyph;
use crate::common::random::{RunSeed, Stream};
use crate::synthetic::data::distribution::{Data, DataModel};

/// An image takes the first of these sizes that has at most d pixels and also has room for glyphs of at least
/// `MIN_GLYPH_RADIUS`. If no size meets both conditions, the image takes the largest and has no speckle.
const IMAGE_SIZES: [GridSize; 4] = [
    GridSize { columns: 62, rows: 32 },
    GridSize { columns: 44, rows: 22 },
    GridSize { columns: 32, rows: 16 },
    GridSize { columns: 24, rows: 12 },
];
/// In pixels from a glyph's centre to its edge. Smaller shapes could not be told apart.
const MIN_GLYPH_RADIUS: usize = 2;
const MAX_GLYPH_RADIUS: usize = 5;
/// A label with more features than this gets a second row of glyphs.
const MAX_GLYPHS_PER_ROW: usize = 6;
/// The dimension of the random rotation: the least power of two that holds the largest image.
const ROTATION_SIZE: usize = 2048;
/// Rounds of random signs and a Hadamard transform. One would leave stripes, and three look like a random rotation.
const ROTATION_ROUNDS: usize = 3;

/// The size of a grid of pixels, or of glyphs.
#[derive(Clone, Copy)]
struct GridSize {
    columns: usize,
    rows: usize,
}

/// One run's basis of pixels. The pixels are numbered row by row, from the bottom.
pub struct PixelBasis {
    /// An image's width in pixels.
    pub columns: usize,
    /// An image's height in pixels.
    pub rows: usize,
    /// Whether there are enough dimensions for a true image. If not, an image shows only the features' coefficients.
    pub has_speckle: bool,
    /// The glyph of each of the leading coordinates of a vector. These are the features in Oh and Yun's feature-noise
    /// data, and the one signal direction in Chen et al.'s signal-noise data.
    pub glyphs: Vec<PlacedGlyph>,
    /// The number of dimensions that are orthogonal to the features.
    other_dimensions: f64,
    seed: RunSeed,
}

/// A glyph at its position in the image.
pub struct PlacedGlyph {
    /// The glyph's shape.
    pub glyph: Glyph,
    /// The x and y of the glyph's centre, from 0 to 1.
    pub centre: [f64; 2],
    /// The indices of the glyph's pixels.
    pub pixels: Vec<usize>,
}

impl PlacedGlyph {
    /// The glyph of one leading coordinate, centred in its cell of the `cells` that the `image` is divided into.
    fn new(data: &Data, coordinate: usize, cells: GridSize, image: GridSize) -> Self {
        let is_positive = coordinate < data.features_per_label();
        let feature = coordinate % data.features_per_label();
        let glyph = Glyph::of(is_positive, feature);

        // The label +1 has the upper half of the rows.
        let first_row_from_top = if is_positive { 0 } else { cells.rows / 2 };
        let cell_row = cells.rows - 1 - (first_row_from_top + feature / cells.columns);
        let cell_column = feature % cells.columns;
        let x = ((2 * cell_column + 1) * image.columns - 1) / (2 * cells.columns);
        let y = ((2 * cell_row + 1) * image.rows - 1) / (2 * cells.rows);

        let pixel_index = |[dx, dy]: [isize; 2]| x.wrapping_add_signed(dx) + image.columns * y.wrapping_add_signed(dy);
        Self {
            glyph,
            centre: [(x as f64 + 0.5) / image.columns as f64, (y as f64 + 0.5) / image.rows as f64],
            pixels: glyph.pixels(glyph_radius(cells, image)).into_iter().map(pixel_index).collect(),
        }
    }

    /// The value of each of its pixels when the glyph has unit norm.
    pub fn unit(&self) -> f32 {
        1.0 / (self.pixels.len() as f32).sqrt()
    }

    /// An image's inner product with the glyph of unit norm.
    pub fn coefficient(&self, image: &[f32]) -> f32 {
        self.unit() * self.pixels.iter().map(|&pixel| image[pixel]).sum::<f32>()
    }
}

impl PixelBasis {
    /// The basis that all of a run's patches, filters, methods and steps share.
    pub fn new(data: &Data, seed: RunSeed) -> Self {
        let cells = glyph_cells(data);
        let fits = |image: &GridSize| {
            (image.columns * image.rows) as f64 <= data.d && glyph_radius(cells, *image) >= MIN_GLYPH_RADIUS
        };
        let fitting_size = IMAGE_SIZES.into_iter().find(fits);
        let image = fitting_size.unwrap_or(IMAGE_SIZES[0]);
        Self {
            columns: image.columns,
            rows: image.rows,
            has_speckle: fitting_size.is_some(),
            glyphs: (0..data.feature_dimensions())
                .map(|coordinate| PlacedGlyph::new(data, coordinate, cells, image))
                .collect(),
            other_dimensions: data.d - data.feature_dimensions() as f64,
            seed,
        }
    }

    /// An image's width over its height.
    pub fn aspect(&self) -> f64 {
        self.columns as f64 / self.rows as f64
    }

    /// The pixels of a vector that is given in the basis of [`Sampler`](crate::synthetic::Sampler).
    pub fn image(&self, vector: &[f32]) -> Vec<f32> {
        let (feature_coordinates, other_coordinates) = vector.split_at(self.glyphs.len());
        let mut image = vec![0.0; self.columns * self.rows];
        if self.has_speckle {
            for (index, chunk) in other_coordinates.chunks(ROTATION_SIZE).enumerate() {
                for (pixel, value) in image.iter_mut().zip(self.rotated(index, chunk)) {
                    *pixel += value;
                }
            }
        }
        // The speckle has a component along each glyph, which is replaced by the feature's true coefficient.
        for (glyph, &coefficient) in self.glyphs.iter().zip(feature_coordinates) {
            let correction = (coefficient - glyph.coefficient(&image)) * glyph.unit();
            for &pixel in &glyph.pixels {
                image[pixel] += correction;
            }
        }
        image
    }

    /// The standard deviation of a vector's speckle in each pixel.
    pub fn speckle(&self, vector: &[f32]) -> f64 {
        if !self.has_speckle {
            return 0.0;
        }
        let squared_norm: f64 = vector[self.glyphs.len()..].iter().map(|&value| f64::from(value).powi(2)).sum();
        (squared_norm / self.other_dimensions).sqrt()
    }

    /// One chunk of coordinates after its own random rotation. Each entry gets the variance that it would have if the
    /// chunk's norm were spread over all the dimensions.
    fn rotated(&self, chunk_index: usize, chunk: &[f32]) -> Vec<f32> {
        // Each transform multiplies the norm by √ROTATION_SIZE, and `scale` cancels all but one of those factors. A
        // rotation alone would give each entry the variance ‖chunk‖²/ROTATION_SIZE, so the remaining factor and the
        // division by √other_dimensions turn that into the true ‖chunk‖²/other_dimensions.
        let scale = (ROTATION_SIZE as f64).powi(1 - ROTATION_ROUNDS as i32).sqrt() / self.other_dimensions.sqrt();
        let mut values = vec![0.0; ROTATION_SIZE];
        for (value, &coordinate) in values.iter_mut().zip(chunk) {
            *value = coordinate * scale as f32;
        }
        let mut generator = self.seed.stream(Stream::PixelBasis, chunk_index);
        for _ in 0..ROTATION_ROUNDS {
            flip_signs_at_random(&mut values, &mut generator);
            hadamard_transform(&mut values);
        }
        values
    }
}

/// The grid of cells that an image is divided into, with at most one glyph in each.
fn glyph_cells(data: &Data) -> GridSize {
    match data.model {
        DataModel::FeatureNoise { .. } => {
            let rows_per_label = data.features_per_label().div_ceil(MAX_GLYPHS_PER_ROW);
            GridSize { columns: data.features_per_label().div_ceil(rows_per_label), rows: 2 * rows_per_label }
        }
        DataModel::SignalNoise { .. } => GridSize { columns: 1, rows: 1 },
    }
}

/// The largest radius that leaves a pixel between neighbouring glyphs.
fn glyph_radius(cells: GridSize, image: GridSize) -> usize {
    let cell_side = (image.columns / cells.columns).min(image.rows / cells.rows);
    (cell_side / 2).saturating_sub(1).min(MAX_GLYPH_RADIUS)
}

fn flip_signs_at_random(values: &mut [f32], generator: &mut impl Rng) {
    for chunk in values.chunks_exact_mut(u64::BITS as usize) {
        let random_bits = generator.next_u64();
        for (bit, value) in chunk.iter_mut().enumerate() {
            let sign_bit = ((random_bits >> bit) as u32) << 31;
            *value = f32::from_bits(value.to_bits() ^ sign_bit);
        }
    }
}

/// The fast Walsh–Hadamard transform, not normalised.
fn hadamard_transform(values: &mut [f32]) {
    // The first two stages stay within groups of four, so that all the later ones can take whole SIMD vectors.
    let (fours, _) = values.as_chunks_mut::<4>();
    for four in fours.iter_mut() {
        let [a, b, c, d] = *four;
        *four = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
    }
    let mut distance = 1;
    while distance < fours.len() {
        for index in (0..fours.len()).filter(|index| index & distance == 0) {
            let first = f32x4::from_array(fours[index]);
            let second = f32x4::from_array(fours[index + distance]);
            fours[index] = (first + second).to_array();
            fours[index + distance] = (first - second).to_array();
        }
        distance *= 2;
    }
}
