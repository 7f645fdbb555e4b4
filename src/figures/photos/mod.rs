//! The figures of the convolutional network on Fashion-MNIST photographs. Each public module is one figure.

pub mod batch;
pub mod errors;
mod grid;
mod memo;
pub mod memorised;
pub mod mixed;
pub mod rescued;
mod scene;
pub mod scores;

pub use scene::PhotoScene;
