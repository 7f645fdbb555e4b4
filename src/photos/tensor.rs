//! The memory layout of the convolutional network's tensors, and the helpers that its kernels share.
//!
//! Images go through the network in *groups* of four, and channels are padded with zeros to a multiple of eight. The
//! unit of every tensor is a [`Block`]: four images by eight channels at one spatial position. That is eight SIMD
//! vectors, as many sums as the processor's registers can hold beside their operands.
//!
//! One group's tensor is a slice of blocks. The positions go row by row, and each has its blocks of channels in order.

use wide::{f32x4, f32x8};

/// The images in a group.
pub const GROUP_IMAGES: usize = 4;
/// The channels in a block.
pub const BLOCK_CHANNELS: usize = 8;

/// Eight channels, as two *halves* of four.
pub type Channels = [f32x4; 2];
/// Eight channels of each image of a group.
pub type Block = [Channels; GROUP_IMAGES];
/// The weights between two blocks: for each of eight input channels, those to eight output channels.
pub type WeightBlock = [Channels; BLOCK_CHANNELS];

pub const ZERO_CHANNELS: Channels = [f32x4::ZERO; 2];
pub const ZERO_BLOCK: Block = [ZERO_CHANNELS; GROUP_IMAGES];

/// A `for` loop over literal values that is always unrolled. A loop that stays one keeps its sums in memory, and not in
/// registers.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),*] $body:block) => { $({ let $name: usize = $value; $body })* };
}
pub(super) use unrolled;

/// `sum += factor · channels`, on all eight channels at once.
///
/// That is one instruction of each kind with AVX, and two in WebAssembly. The lanes never mix, so both give the same
/// numbers. Tensors are not stored as `f32x8`, which would need twice the alignment of the list of parameters.
#[inline(always)]
pub fn add_product(sum: &mut f32x8, factor: f32, channels: Channels) {
    *sum += f32x8::splat(factor) * bytemuck::cast::<_, f32x8>(channels);
}

/// A block as plain numbers, indexed by image and then by channel.
#[inline(always)]
pub fn as_numbers(block: &Block) -> &[[f32; BLOCK_CHANNELS]; GROUP_IMAGES] {
    bytemuck::cast_ref(block)
}

/// A loop's count, hidden from the compiler so that the loop is *not* unrolled. Its upper bound stays visible, which
/// spares the bounds checks.
///
/// V8 does all the loads of straight code first, and one turn of these kernels already fills the registers. An unrolled
/// loop would spill them, and run at half the speed.
#[inline(always)]
pub fn opaque_count(count: usize) -> usize {
    std::hint::black_box(count).min(count)
}
