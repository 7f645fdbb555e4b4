//! Batch normalisation and the ReLU after it, with PyTorch's defaults.
//!
//! A batch's spare images are kept at zero in every tensor, so they add nothing to any sum.

use std::array::from_fn;
use std::hint::black_box;

use wide::f32x4;

use super::block::{Block, Channels, GROUP, ZERO, unrolled};

const EPSILON: f32 = 1e-5;
/// The share of a batch in the running statistics.
const MOMENTUM: f32 = 0.1;

/// The mean and the variance of one block of channels.
pub type Moments = [Channels; 2];
/// Its learned scale and shift.
pub type Learned = [Channels; 2];

/// What normalises one block of channels: z ↦ max(z · factor + offset, 0).
#[derive(Clone, Copy)]
pub struct Norm {
    mean: Channels,
    inverse_sd: Channels,
    factor: Channels,
    offset: Channels,
}

/// Every `blocks`-th block of a tensor, from the one with this index on.
fn of<T>(tensor: impl IntoIterator<Item = T>, block: usize, blocks: usize) -> impl Iterator<Item = T> {
    tensor.into_iter().skip(block).step_by(blocks)
}

/// Adds the sums of one group's values, and of their squares, to each block's.
#[inline(never)]
pub fn add_sums(values: &[Block], sums: &mut [Moments]) {
    let blocks = sums.len();
    for (block, sums) in sums.iter_mut().enumerate() {
        let mut own = [ZERO; 2];
        for [a, b, c, d] in of(values, block, blocks) {
            unrolled!(half in [0, 1] {
                own[0][half] += (a[half] + b[half]) + (c[half] + d[half]);
                own[1][half] += (a[half] * a[half] + b[half] * b[half]) + (c[half] * c[half] + d[half] * d[half]);
            });
        }
        *sums = from_fn(|power| from_fn(|half| sums[power][half] + own[power][half]));
    }
}

/// The moments of `count` values with these sums.
pub fn moments([sum, squares]: Moments, count: f32) -> Moments {
    let mean = sum.map(|sum| sum / count);
    [mean, from_fn(|half| (squares[half] / count - mean[half] * mean[half]).abs())]
}

/// Moves running moments towards those of a batch of `count` values.
pub fn follow(running: &mut Moments, batch: Moments, count: f32) {
    let unbiased = [1.0, count / (count - 1.0)];
    *running = from_fn(|moment| {
        from_fn(|half| running[moment][half] * (1.0 - MOMENTUM) + batch[moment][half] * (MOMENTUM * unbiased[moment]))
    });
}

impl Norm {
    pub fn new([mean, variance]: Moments, [scale, shift]: Learned) -> Self {
        let inverse_sd = variance.map(|variance| f32x4::ONE / (variance + EPSILON).sqrt());
        let factor: Channels = from_fn(|half| scale[half] * inverse_sd[half]);
        Self { mean, inverse_sd, factor, offset: from_fn(|half| shift[half] - mean[half] * factor[half]) }
    }

    #[inline(always)]
    fn before_relu(&self, half: usize, value: f32x4) -> f32x4 {
        value * self.factor[half] + self.offset[half]
    }
}

/// Writes the activations of a group with this many images.
#[inline(never)]
pub fn activate(norms: &[Norm], values: &[Block], images: usize, activations: &mut [Block]) {
    let zero = black_box(f32x4::ZERO);
    for (block, &norm) in norms.iter().enumerate() {
        for (target, values) in of(activations.iter_mut().zip(values), block, norms.len()) {
            unrolled!(image in [0, 1, 2, 3] {
                unrolled!(half in [0, 1] { target[image][half] = norm.before_relu(half, values[image][half]).fast_max(zero); });
            });
        }
    }
    clear_spare(activations, images);
}

/// Takes one group's slopes back through the ReLU, and adds its part of the scales' and the shifts' gradient.
#[inline(never)]
pub fn through_relu(
    norms: &[Norm],
    values: &[Block],
    activations: &[Block],
    slopes: &mut [Block],
    gradient: &mut [Learned],
) {
    let zero = black_box(f32x4::ZERO);
    for (block, (norm, [scale, shift])) in norms.iter().zip(gradient).enumerate() {
        let (mean, [mut products, mut sums]) = (norm.mean, [ZERO; 2]);
        for (slopes, (values, activations)) in
            of(slopes.iter_mut().zip(values.iter().zip(activations)), block, norms.len())
        {
            unrolled!(image in [0, 1, 2, 3] {
                unrolled!(half in [0, 1] {
                    let slope = slopes[image][half] & activations[image][half].simd_gt(zero);
                    slopes[image][half] = slope;
                    products[half] += slope * (values[image][half] - mean[half]);
                    sums[half] += slope;
                });
            });
        }
        *scale = from_fn(|half| scale[half] + products[half] * norm.inverse_sd[half]);
        *shift = from_fn(|half| shift[half] + sums[half]);
    }
}

/// Takes them on through the normalisation, once that gradient holds all `count` values of the batch.
#[inline(never)]
pub fn through_norm(
    norms: &[Norm],
    gradient: &[Learned],
    count: f32,
    values: &[Block],
    images: usize,
    slopes: &mut [Block],
) {
    for (block, (&Norm { mean, inverse_sd, factor, .. }, [scale, shift])) in norms.iter().zip(gradient).enumerate() {
        let tilt: Channels = from_fn(|half| factor[half] * scale[half] * inverse_sd[half] / count);
        let level: Channels = from_fn(|half| factor[half] * shift[half] / count - tilt[half] * mean[half]);
        for (slopes, values) in of(slopes.iter_mut().zip(values), block, norms.len()) {
            unrolled!(image in [0, 1, 2, 3] {
                unrolled!(half in [0, 1] {
                    slopes[image][half] = slopes[image][half] * factor[half] - (values[image][half] * tilt[half] + level[half]);
                });
            });
        }
    }
    clear_spare(slopes, images);
}

fn clear_spare(tensor: &mut [Block], images: usize) {
    for image in images..GROUP {
        tensor.iter_mut().for_each(|block| block[image] = ZERO);
    }
}
