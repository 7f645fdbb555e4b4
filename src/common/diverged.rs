//! The error of training or measuring a network. Settings are checked beforehand, so divergence is the only one.

/// The network's outputs or gradients have overflowed `f32`, as they do under too large a learning rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diverged;
