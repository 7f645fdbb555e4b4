//! The one way in which training can fail.

/// The network's outputs have left the range of `f32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diverged;
