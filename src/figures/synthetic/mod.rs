//! The figures of the papers' own model.

pub mod ascent;
pub mod data;
pub mod errors;
mod exhibit;
pub mod features;
pub mod filters;
mod images;
pub mod methods;
pub mod mixed;
pub mod network;
pub mod noise;
mod panels;
pub mod patches;
pub mod point;
mod scene;
pub mod speeds;
pub mod weights;

pub use scene::SyntheticScene;
