//! The first convolution: 5 × 5 with a stride of 2, straight from the pixels.

use std::hint::black_box;

use bytemuck::cast_slice;
use wide::f32x4;

use super::block::{Block, Channels, GROUP, ZERO, add_product, unrolled};
use super::image::{Image, SIDE, WIDTH};

const KERNEL: usize = 5;
/// Places along a side of its output.
pub const PLACES: usize = SIDE / 2;
/// Weights for one channel.
pub const TAPS: usize = KERNEL * KERNEL;

/// The weights to one block of channels, column by column, so that one place's pixels lie together in a strip of rows.
pub type Filters = [Channels; TAPS];

/// Where a tap lies that is counted row by row.
pub fn tap(index: usize) -> usize {
    index % KERNEL * KERNEL + index / KERNEL
}

/// Writes one group's output, place by place.
#[inline(never)]
pub fn forward(images: &[Image; GROUP], filters: &[Filters], output: &mut [Block]) {
    let mut columns = [[f32x4::ZERO; KERNEL]; WIDTH];
    let pixels = interleaved(images);
    for row in 0..PLACES {
        for (x, column) in columns.iter_mut().enumerate() {
            unrolled!(down in [0, 1, 2, 3, 4] { column[down] = pixels[2 * row + down][x]; });
        }
        for (block, weights) in filters.iter().enumerate() {
            let weights = &weights[..black_box(TAPS)];
            for column in 0..PLACES {
                let mut sums = [ZERO; GROUP];
                for (pixels, &weights) in cast_slice::<_, [f32; GROUP]>(&columns[2 * column..]).iter().zip(weights) {
                    unrolled!(image in [0, 1, 2, 3] { add_product(&mut sums[image], pixels[image], weights); });
                }
                output[(row * PLACES + column) * filters.len() + block] = sums;
            }
        }
    }
}

fn interleaved(images: &[Image; GROUP]) -> [[f32x4; WIDTH]; WIDTH - 1] {
    let mut pixels = [[f32x4::ZERO; WIDTH]; WIDTH - 1];
    for (y, row) in pixels.iter_mut().enumerate() {
        for (x, pixels) in row.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let part = |image: usize| f32x4::from_array(images[image].0[y].as_chunks().0[x]);
            *pixels = f32x4::transpose([part(0), part(1), part(2), part(3)]);
        }
    }
    pixels
}

/// Adds one group's part of the weights' gradient, from the slopes at the output.
#[inline(never)]
pub fn add_gradient(images: &[Image; GROUP], slopes: &[Block], gradient: &mut [Filters]) {
    let (blocks, places) = (gradient.len(), black_box(PLACES));
    let mut own = [[ZERO; PLACES]; GROUP];
    for (block, gradient) in gradient.iter_mut().enumerate() {
        for row in 0..PLACES {
            for (column, slopes) in
                slopes[row * PLACES * blocks + block..].iter().step_by(blocks).take(PLACES).enumerate()
            {
                unrolled!(image in [0, 1, 2, 3] { own[image][column] = slopes[image]; });
            }
            // The registers hold four columns' sums. The fifth column comes after.
            for down in 0..KERNEL {
                let mut sums = [0, 1, 2, 3].map(|across| gradient[across * KERNEL + down]);
                for (image, slopes) in images.iter().zip(&own) {
                    for (pixels, &slopes) in image.0[2 * row + down].windows(4).step_by(2).zip(&slopes[..places]) {
                        unrolled!(across in [0, 1, 2, 3] { add_product(&mut sums[across], pixels[across], slopes); });
                    }
                }
                unrolled!(across in [0, 1, 2, 3] { gradient[across * KERNEL + down] = sums[across]; });
            }
            for half in 0..2 {
                let mut sums = [0, 1, 2, 3, 4].map(|down| gradient[4 * KERNEL + down][half]);
                for (image, slopes) in images.iter().zip(&own) {
                    let rows: &[_; KERNEL] = image.0[2 * row..].first_chunk().expect("the margins hold the kernel");
                    for (column, slopes) in (0..PLACES).zip(&slopes[..places]) {
                        unrolled!(down in [0, 1, 2, 3, 4] { sums[down] += slopes[half] * rows[down][2 * column + 4]; });
                    }
                }
                unrolled!(down in [0, 1, 2, 3, 4] { gradient[4 * KERNEL + down][half] = sums[down]; });
            }
        }
    }
}
