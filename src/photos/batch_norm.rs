//! Batch normalisation (Ioffe and Szegedy, 2015) and the ReLU after it, forward and backward, with PyTorch's defaults.
//!
//! Each channel has a mean μ and a variance σ² over its N = images × positions values, and a learned scale γ and
//! shift β. With g the loss's gradient in the ReLU's input,
//!
//! ```text
//! x̂ = (x − μ) / √(σ² + ε)          activation = max(γ·x̂ + β, 0)
//! ∂L/∂β = Σ g                      ∂L/∂γ = Σ g·x̂
//! ∂L/∂x = γ / √(σ² + ε) · (g − ∂L/∂β / N − x̂·∂L/∂γ / N)
//! ```
//!
//! The functions take one group of four images at a time. If a batch does not fill its last group, the spare images are
//! kept at zero in every tensor, so that they add nothing to any sum.
//!
//! Channels go in *blocks* of eight, and a `half` is the first or last four of those, as one SIMD vector. A [`Block`]
//! holds one block of the group's four images at one position. The loops are `unrolled!` to keep their sums in the
//! registers of V8, which runs them as WebAssembly.

use std::array::from_fn;
use std::hint::black_box;

use wide::f32x4;

use super::tensor::{Block, Channels, GROUP_IMAGES, ZERO_CHANNELS, unrolled};

/// The ε that is added to a variance, as in PyTorch.
const EPSILON: f32 = 1e-5;
/// The weight of each new batch in the running statistics.
const MOMENTUM: f32 = 0.1;

/// γ and then β for a block of eight channels, or the gradients in them, as they lie in the list of parameters.
pub type ScaleAndShift = [Channels; 2];

/// Σ x and Σ x² for a block of eight channels.
#[derive(Clone, Copy, Default)]
pub struct PowerSums {
    values: Channels,
    squares: Channels,
}

/// μ and σ² for a block of eight channels.
#[derive(Clone, Copy)]
pub struct Moments {
    pub mean: Channels,
    pub variance: Channels,
}

/// The normalisation of a block of eight channels, folded into γ·x̂ + β = x·`factor` + `offset`.
#[derive(Clone, Copy)]
pub struct Normaliser {
    mean: Channels,
    /// 1 / √(σ² + ε).
    inverse_sd: Channels,
    factor: Channels,
    offset: Channels,
}

impl PowerSums {
    /// The moments, if these are the sums of `count` values.
    pub fn moments(self, count: f32) -> Moments {
        let mean = self.values.map(|sum| sum / count);
        // Rounding could leave the variance just below zero.
        let variance = from_fn(|half| (self.squares[half] / count - mean[half] * mean[half]).abs());
        Moments { mean, variance }
    }
}

impl Moments {
    /// The running statistics before any training.
    pub const INITIAL: Self = Self { mean: ZERO_CHANNELS, variance: [f32x4::ONE; 2] };

    /// Moves running statistics towards those of a batch of `count` values. As in PyTorch, it takes their unbiased
    /// variance.
    pub fn update_running(&mut self, batch: Self, count: f32) {
        let bessel_correction = count / (count - 1.0);
        for half in 0..2 {
            self.mean[half] = self.mean[half] * (1.0 - MOMENTUM) + batch.mean[half] * MOMENTUM;
            self.variance[half] =
                self.variance[half] * (1.0 - MOMENTUM) + batch.variance[half] * (MOMENTUM * bessel_correction);
        }
    }
}

impl Normaliser {
    pub fn new(Moments { mean, variance }: Moments, [scale, shift]: ScaleAndShift) -> Self {
        let inverse_sd = variance.map(|variance| f32x4::ONE / (variance + EPSILON).sqrt());
        let factor: Channels = from_fn(|half| scale[half] * inverse_sd[half]);
        let offset = from_fn(|half| shift[half] - mean[half] * factor[half]);
        Self { mean, inverse_sd, factor, offset }
    }

    #[inline(always)]
    fn normalise(&self, half: usize, input: f32x4) -> f32x4 {
        input * self.factor[half] + self.offset[half]
    }
}

/// One block of channels, the `block`-th of `blocks`, at each of a tensor's positions.
fn at_each_position<T>(tensor: impl IntoIterator<Item = T>, block: usize, blocks: usize) -> impl Iterator<Item = T> {
    tensor.into_iter().skip(block).step_by(blocks)
}

/// Adds one group's inputs to the sums of each block of channels.
#[inline(never)]
pub fn add_power_sums(inputs: &[Block], sums: &mut [PowerSums]) {
    let blocks = sums.len();
    for (block, sums) in sums.iter_mut().enumerate() {
        let mut values = ZERO_CHANNELS;
        let mut squares = ZERO_CHANNELS;
        // These are the group's four images.
        for [a, b, c, d] in at_each_position(inputs, block, blocks) {
            unrolled!(half in [0, 1] {
                values[half] += (a[half] + b[half]) + (c[half] + d[half]);
                squares[half] += (a[half] * a[half] + b[half] * b[half]) + (c[half] * c[half] + d[half] * d[half]);
            });
        }
        sums.values = from_fn(|half| sums.values[half] + values[half]);
        sums.squares = from_fn(|half| sums.squares[half] + squares[half]);
    }
}

/// The forward pass: writes the activations of a group whose first `real_images` are not spare.
#[inline(never)]
pub fn normalise_and_relu(normalisers: &[Normaliser], inputs: &[Block], real_images: usize, activations: &mut [Block]) {
    // Hidden from the compiler, this stays in a register. V8 would rebuild a literal at every use.
    let zero = black_box(f32x4::ZERO);
    for (block, &normaliser) in normalisers.iter().enumerate() {
        for (activations, inputs) in at_each_position(activations.iter_mut().zip(inputs), block, normalisers.len()) {
            unrolled!(image in [0, 1, 2, 3] {
                unrolled!(half in [0, 1] {
                    activations[image][half] = normaliser.normalise(half, inputs[image][half]).fast_max(zero);
                });
            });
        }
    }
    clear_spare_images(activations, real_images);
}

/// The first half of the backward pass. It turns one group's `gradients` in the activations into g, and adds that
/// group's part of ∂L/∂γ and ∂L/∂β to `affine_gradients`.
#[inline(never)]
pub fn backward_through_relu(
    normalisers: &[Normaliser],
    inputs: &[Block],
    activations: &[Block],
    gradients: &mut [Block],
    affine_gradients: &mut [ScaleAndShift],
) {
    let zero = black_box(f32x4::ZERO);
    for (block, (normaliser, [scale_gradient, shift_gradient])) in normalisers.iter().zip(affine_gradients).enumerate()
    {
        let mean = normaliser.mean;
        // Σ g·(x − μ) and Σ g.
        let mut centred_sum = ZERO_CHANNELS;
        let mut sum = ZERO_CHANNELS;
        let tensors = gradients.iter_mut().zip(inputs.iter().zip(activations));
        for (gradients, (inputs, activations)) in at_each_position(tensors, block, normalisers.len()) {
            unrolled!(image in [0, 1, 2, 3] {
                unrolled!(half in [0, 1] {
                    let gradient = gradients[image][half] & activations[image][half].simd_gt(zero);
                    gradients[image][half] = gradient;
                    centred_sum[half] += gradient * (inputs[image][half] - mean[half]);
                    sum[half] += gradient;
                });
            });
        }
        *scale_gradient = from_fn(|half| scale_gradient[half] + centred_sum[half] * normaliser.inverse_sd[half]);
        *shift_gradient = from_fn(|half| shift_gradient[half] + sum[half]);
    }
}

/// The second half, which turns one group's g into ∂L/∂x. By then, `affine_gradients` must be those of the entire
/// batch, which has `count` values in each channel.
#[inline(never)]
pub fn backward_through_normalisation(
    normalisers: &[Normaliser],
    affine_gradients: &[ScaleAndShift],
    count: f32,
    inputs: &[Block],
    real_images: usize,
    gradients: &mut [Block],
) {
    for (block, (normaliser, [scale_gradient, shift_gradient])) in normalisers.iter().zip(affine_gradients).enumerate()
    {
        // ∂L/∂x = g·factor − (x·slope + intercept).
        let Normaliser { mean, inverse_sd, factor, .. } = *normaliser;
        let slope: Channels = from_fn(|half| factor[half] * scale_gradient[half] * inverse_sd[half] / count);
        let intercept: Channels =
            from_fn(|half| factor[half] * shift_gradient[half] / count - slope[half] * mean[half]);
        for (gradients, inputs) in at_each_position(gradients.iter_mut().zip(inputs), block, normalisers.len()) {
            unrolled!(image in [0, 1, 2, 3] {
                unrolled!(half in [0, 1] {
                    let direct = gradients[image][half] * factor[half];
                    let through_moments = inputs[image][half] * slope[half] + intercept[half];
                    gradients[image][half] = direct - through_moments;
                });
            });
        }
    }
    clear_spare_images(gradients, real_images);
}

fn clear_spare_images(tensor: &mut [Block], real_images: usize) {
    for image in real_images..GROUP_IMAGES {
        for block in tensor.iter_mut() {
            block[image] = ZERO_CHANNELS;
        }
    }
}
