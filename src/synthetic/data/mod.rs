//! The papers' data distributions, and how a training set and initial filters are drawn from them.
//!
//! A `SyntheticSetup` and a seed give a `Problem`. That has a discrete part, the `PointLayout` of labels and patch
//! indices, and a continuous part, the `Geometry` of the vectors that the `Sampler` draws.

pub mod anchor;
pub mod distribution;
pub mod geometry;
pub mod layout;
pub mod problem;
pub mod sampler;
pub mod setup;
