//! The figures of the papers' own model.

pub mod ascent;
pub mod data;
pub mod errors;
pub mod features;
pub mod filters;
pub mod mixed;
pub mod noise;
mod panels;
pub mod patches;
mod scene;
pub mod speeds;

pub use scene::SyntheticScene;
