//! Gradient descent and SAM in Gram space.

mod chatter;
mod decay;
mod deferred;
pub mod filters;
mod gradient;
mod reach;
mod span;
pub mod trainer;
