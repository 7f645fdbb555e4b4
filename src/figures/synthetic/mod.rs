//! The figures of the synthetic model that Oh and Yun (Cutout and CutMix) and Chen et al. (SAM) analyse: a two-layer
//! convolutional network on points made of patches. Each public module is one figure.

pub mod ascent;
pub mod data;
pub mod errors;
mod example;
pub mod features;
pub mod filters;
mod images;
pub mod methods;
pub mod mixed;
pub mod network;
pub mod noise;
mod painter;
mod panels;
mod patch_groups;
pub mod patches;
pub mod point;
pub mod race;
mod scene;
pub mod speeds;
pub mod weights;

pub use scene::SyntheticScene;
