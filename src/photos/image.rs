//! One Fashion-MNIST image as the network takes it: standardised, and stored with the first convolution's zero padding.

use bytemuck::Zeroable;

/// Pixels along a side.
pub const SIDE: usize = 28;
/// The zeros above the image, and on each side of it.
const PADDING: usize = 2;
/// A row with its padding, which is a whole number of SIMD vectors.
pub const PADDED_WIDTH: usize = SIDE + 2 * PADDING;
/// With a stride of 2, the convolution reads only one row of the padding below the image.
pub const PADDED_HEIGHT: usize = PADDING + SIDE + 1;
/// The mean and the standard deviation of the data set's brightnesses, from 0 to 1.
const MEAN: f32 = 0.286;
const SD: f32 = 0.353;

/// A grey image whose pixels are (brightness − mean) / standard deviation.
#[derive(Clone, Copy)]
pub struct Image {
    /// Row by row from the top, with the padding.
    pub(super) padded: [[f32; PADDED_WIDTH]; PADDED_HEIGHT],
}

impl Image {
    /// The value of a black pixel.
    pub const BLACK: f32 = -MEAN / SD;

    pub(super) fn zeros() -> Self {
        Self { padded: Zeroable::zeroed() }
    }

    /// From brightnesses of 0 to 255, row by row from the top.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut image = Self::zeros();
        for (row, bytes) in bytes.chunks_exact(SIDE).enumerate() {
            for (pixel, &byte) in image.row_mut(row).iter_mut().zip(bytes) {
                *pixel = Self::BLACK + f32::from(byte) / (255.0 * SD);
            }
        }
        image
    }

    /// A row's brightnesses. They are from 0 to 1, unless noise was added.
    pub fn brightnesses(&self, row: usize) -> impl Iterator<Item = f32> {
        self.row(row).iter().map(|pixel| pixel * SD + MEAN)
    }

    /// One row, without padding.
    pub(super) fn row(&self, row: usize) -> &[f32] {
        &self.padded[PADDING + row][PADDING..][..SIDE]
    }

    pub(super) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.padded[PADDING + row][PADDING..][..SIDE]
    }
}
