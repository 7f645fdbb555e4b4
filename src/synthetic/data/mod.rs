//! The data models, and a training set drawn from one with its initial filters.

pub mod anchor;
pub mod distribution;
pub mod geometry;
pub mod layout;
pub mod problem;
pub mod sampler;
pub mod setup;
