//! The network's first convolution: 5 × 5 with a stride of 2, from the grey pixels of one group of four images.
//!
//! ```text
//! output[row][column] = Σ over (down, across) of  weights[down][across] · image[2·row + down][2·column + across]
//! ```
//!
//! An [`Image`] holds its own zero padding, so no index falls outside. With one input channel, the later layers' blocks
//! of eight would be mostly padding, which is why this layer has its own kernels. It needs no gradient in its input.

use std::hint::black_box;

use bytemuck::{cast, cast_slice};
use wide::{f32x4, f32x8};

use super::image::{Image, PADDED_HEIGHT, PADDED_WIDTH, SIDE};
use super::tensor::{Block, Channels, GROUP_IMAGES, ZERO_CHANNELS, add_product, unrolled};

pub const KERNEL_SIDE: usize = 5;
const OUTPUT_SIDE: usize = SIDE / 2;
/// The offsets within the kernel, each of which has one weight for each output channel.
const TAPS: usize = KERNEL_SIDE * KERNEL_SIDE;

/// The weights to one block of eight output channels. The taps go column by column, not row by row as in PyTorch.
pub type InputKernel = [Channels; TAPS];

/// The index in an [`InputKernel`] of a tap that is counted row by row.
pub fn tap_index(row_major: usize) -> usize {
    let down = row_major / KERNEL_SIDE;
    let across = row_major % KERNEL_SIDE;
    across * KERNEL_SIDE + down
}

/// Writes the group's output, given a kernel for each block of channels.
#[inline(never)]
pub fn forward(images: &[Image; GROUP_IMAGES], kernels: &[InputKernel], output: &mut [Block]) {
    // The five rows of pixels under one row of the output, column by column. Each output's 25 pixels are then
    // consecutive, and in the order of the taps.
    let mut strip = [[f32x4::ZERO; KERNEL_SIDE]; PADDED_WIDTH];
    let pixels = interleave(images);
    for row in 0..OUTPUT_SIDE {
        for (x, strip_column) in strip.iter_mut().enumerate() {
            unrolled!(down in [0, 1, 2, 3, 4] { strip_column[down] = pixels[2 * row + down][x]; });
        }
        for (block, kernel) in kernels.iter().enumerate() {
            // With its length hidden, the loop over the taps is not unrolled, which would spill the registers.
            let kernel = &kernel[..black_box(TAPS)];
            for column in 0..OUTPUT_SIDE {
                let window: &[[f32; GROUP_IMAGES]] = cast_slice(&strip[2 * column..]);
                let mut sums = [f32x8::ZERO; GROUP_IMAGES];
                for (pixels, &weights) in window.iter().zip(kernel) {
                    unrolled!(image in [0, 1, 2, 3] { add_product(&mut sums[image], pixels[image], weights); });
                }
                output[(row * OUTPUT_SIDE + column) * kernels.len() + block] = cast(sums);
            }
        }
    }
}

/// The four images as one, with an image in each SIMD lane.
fn interleave(images: &[Image; GROUP_IMAGES]) -> [[f32x4; PADDED_WIDTH]; PADDED_HEIGHT] {
    let mut pixels = [[f32x4::ZERO; PADDED_WIDTH]; PADDED_HEIGHT];
    for (y, row) in pixels.iter_mut().enumerate() {
        let (fours, _) = row.as_chunks_mut::<4>();
        for (index, four) in fours.iter_mut().enumerate() {
            let four_pixels = |image: usize| f32x4::from_array(images[image].padded[y].as_chunks().0[index]);
            *four = f32x4::transpose([four_pixels(0), four_pixels(1), four_pixels(2), four_pixels(3)]);
        }
    }
    pixels
}

/// Adds the group's part of the gradient in the weights. For each tap, that is the sum over images and outputs of the
/// pixel under the tap times the output's gradient.
#[inline(never)]
pub fn add_weight_gradient(images: &[Image; GROUP_IMAGES], output_gradients: &[Block], gradient: &mut [InputKernel]) {
    let blocks = gradient.len();
    // With their count hidden, the loops over the columns are not unrolled.
    let columns = black_box(OUTPUT_SIDE);
    // One row of the output's gradients in one block of channels, image by image.
    let mut row_gradients = [[ZERO_CHANNELS; OUTPUT_SIDE]; GROUP_IMAGES];
    for (block, gradient) in gradient.iter_mut().enumerate() {
        for row in 0..OUTPUT_SIDE {
            let row_blocks = output_gradients[row * OUTPUT_SIDE * blocks + block..].iter().step_by(blocks);
            for (column, gradients) in row_blocks.take(OUTPUT_SIDE).enumerate() {
                unrolled!(image in [0, 1, 2, 3] { row_gradients[image][column] = gradients[image]; });
            }

            // The registers hold the sums of four taps. So this takes the kernel's first four columns, a row at a time.
            for down in 0..KERNEL_SIDE {
                let mut sums: [f32x8; 4] = cast([0, 1, 2, 3].map(|across| gradient[across * KERNEL_SIDE + down]));
                for (image, gradients) in images.iter().zip(&row_gradients) {
                    let windows = image.padded[2 * row + down].windows(4).step_by(2);
                    for (pixels, &gradients) in windows.zip(&gradients[..columns]) {
                        unrolled!(across in [0, 1, 2, 3] { add_product(&mut sums[across], pixels[across], gradients); });
                    }
                }
                unrolled!(across in [0, 1, 2, 3] { gradient[across * KERNEL_SIDE + down] = cast(sums[across]); });
            }

            // The kernel's last column has five taps, so it takes four channels at a time.
            const LAST: usize = KERNEL_SIDE - 1;
            for half in 0..2 {
                let mut sums = [0, 1, 2, 3, 4].map(|down| gradient[LAST * KERNEL_SIDE + down][half]);
                for (image, gradients) in images.iter().zip(&row_gradients) {
                    let rows: &[_; KERNEL_SIDE] =
                        image.padded[2 * row..].first_chunk().expect("the padding holds the kernel");
                    for (column, gradients) in (0..OUTPUT_SIDE).zip(&gradients[..columns]) {
                        unrolled!(down in [0, 1, 2, 3, 4] {
                            sums[down] += gradients[half] * rows[down][2 * column + LAST];
                        });
                    }
                }
                unrolled!(down in [0, 1, 2, 3, 4] { gradient[LAST * KERNEL_SIDE + down][half] = sums[down]; });
            }
        }
    }
}
