//! Operations on single SIMD vectors, in the forms that V8 compiles well.

use bytemuck::cast;
use wide::{f32x4, i32x4};

/// Each number in all lanes, hidden from the compiler. V8 builds a literal anew, in up to three instructions, at every use.
#[inline(always)]
pub fn constants<const N: usize>(values: [f32; N]) -> [f32x4; N] {
    std::hint::black_box(values).map(f32x4::splat)
}

/// The larger, if one of the two is not negative. It compares the bits, since `fast_max` can become four instructions.
#[inline(always)]
pub fn at_least(t: f32x4, least: f32x4) -> f32x4 {
    cast(cast::<_, i32x4>(t).max(cast(least)))
}

/// The smaller, likewise.
#[inline(always)]
pub fn at_most(t: f32x4, most: f32x4) -> f32x4 {
    cast(cast::<_, i32x4>(t).min(cast(most)))
}

/// The places of a word's set bits, in order.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(first)
    })
}
