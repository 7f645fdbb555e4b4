//! Sets of a point's places.

/// A set of places, one bit each.
pub type Places = u32;

/// The places in a set, in order.
pub fn members(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (places != 0).then(|| places.trailing_zeros() as usize)?;
        places &= places - 1;
        Some(first)
    })
}
