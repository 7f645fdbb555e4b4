//! Gradient descent and SAM in Gram space.

mod decay;
mod deferred;
pub mod filters;
mod gradient;
mod reach;
mod span;
pub mod trainer;
