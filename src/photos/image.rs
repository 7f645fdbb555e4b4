//! One standardised image.

use bytemuck::Zeroable;

/// Pixels along a side.
pub const SIDE: usize = 28;
/// The zeros above and to the left of an image, which the first convolution reads.
pub const MARGIN: usize = 2;
/// A row with its margins.
pub const WIDTH: usize = SIDE + 2 * MARGIN;
const MEAN: f32 = 0.286;
const SD: f32 = 0.353;

/// An image within its margins.
#[derive(Clone, Copy)]
pub struct Image(pub(super) [[f32; WIDTH]; WIDTH - 1]);

impl Image {
    /// The value of a black pixel.
    pub const BLACK: f32 = -MEAN / SD;

    pub(super) fn zeros() -> Self {
        Self(Zeroable::zeroed())
    }

    /// From brightnesses of 0 to 255, row by row from the top.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut image = Self::zeros();
        for (row, bytes) in bytes.chunks_exact(SIDE).enumerate() {
            image
                .row_mut(row)
                .iter_mut()
                .zip(bytes)
                .for_each(|(pixel, &byte)| *pixel = Self::BLACK + f32::from(byte) / (255.0 * SD));
        }
        image
    }

    /// A row's brightnesses, from 0 to 1 where no noise was added.
    pub fn brightnesses(&self, row: usize) -> impl Iterator<Item = f32> {
        self.row(row).iter().map(|pixel| pixel * SD + MEAN)
    }

    pub(super) fn row(&self, row: usize) -> &[f32] {
        &self.0[MARGIN + row][MARGIN..][..SIDE]
    }

    pub(super) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.0[MARGIN + row][MARGIN..][..SIDE]
    }
}
