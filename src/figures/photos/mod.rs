//! The figures of the network on photographs.

pub mod batch;
pub mod errors;
pub mod mixed;
pub mod rescued;
mod rows;
mod scene;
pub mod scores;
mod tiles;

pub use scene::PhotoScene;
