//! Four images by eight channels: the unit of every tensor, and what the processor's registers can hold of a sum.

use wide::f32x4;

/// Images in a block.
pub const GROUP: usize = 4;
/// Channels in a block.
pub const DEPTH: usize = 8;

pub type Channels = [f32x4; 2];
pub type Block = [Channels; GROUP];
/// The weights from one block's channels to another's.
pub type Weights = [Channels; DEPTH];

pub const ZERO: Channels = [f32x4::ZERO; 2];

/// Repeats a statement for each value. Loops would stay loops in the page, which is compiled for size.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),*] $body:block) => { $({ let $name: usize = $value; $body })* };
}
pub(super) use unrolled;

/// `sum += factor · channels`.
#[inline(always)]
pub fn add_product(sum: &mut Channels, factor: f32, [low, high]: Channels) {
    // `splat` is a loop too.
    let factor = f32x4::from_array([factor, factor, factor, factor]);
    *sum = [sum[0] + factor * low, sum[1] + factor * high];
}

#[inline(always)]
pub fn numbers(block: &Block) -> &[[f32; DEPTH]; GROUP] {
    bytemuck::cast_ref(block)
}

/// A loop's count, hidden from the compiler. V8 does all the loads of straight code first, and a step of these kernels
/// fills the registers, so an unrolled loop would spill and run at half the speed.
#[inline(always)]
pub fn opaque(count: usize) -> usize {
    std::hint::black_box(count).min(count)
}
