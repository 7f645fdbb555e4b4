//! Small operations for inner loops, in the forms that V8 compiles to the fewest instructions.

use bytemuck::cast;
use wide::{f32x4, i32x4};

/// A constant in all four lanes, hidden from the compiler so that it stays in a register.
///
/// V8 rebuilds a visible SIMD literal at every use, in up to three instructions. Call this before a loop, not inside
/// it.
#[inline(always)]
pub fn opaque_splat(value: f32) -> f32x4 {
    f32x4::splat(std::hint::black_box(value))
}

/// max(`value`, `floor`) in each lane, provided that at least one of the two is not negative.
///
/// Such floats order as their bits do. An integer comparison is one instruction, where `fast_max` can become four.
#[inline(always)]
pub fn at_least(value: f32x4, floor: f32x4) -> f32x4 {
    cast(cast::<_, i32x4>(value).max(cast(floor)))
}

/// min(`value`, `ceiling`) in each lane, on the same condition as [`at_least`].
#[inline(always)]
pub fn at_most(value: f32x4, ceiling: f32x4) -> f32x4 {
    cast(cast::<_, i32x4>(value).min(cast(ceiling)))
}

/// The sum of a vector's lanes, added in the same order on every platform.
pub fn sum_lanes(vector: f32x4) -> f32 {
    let [a, b, c, d] = vector.to_array();
    (a + b) + (c + d)
}

/// The indices of a mask's set bits, from the lowest.
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros() as usize;
        // This clears the lowest set bit.
        mask &= mask - 1;
        Some(lowest)
    })
}
