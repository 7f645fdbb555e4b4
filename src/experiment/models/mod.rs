//! The link between parameters and the training engines in [`crate::synthetic`] and [`crate::photos`].
//!
//! [`Model`] picks the engine, and the rest of the program sees either through the traits [`Trainable`] and [`Training`].

mod model;
mod photos;
mod synthetic;
mod trainable;

pub use model::Model;
pub use photos::Photos;
pub use synthetic::Synthetic;
pub use trainable::{Memory, Recipe, Snapshot, Trainable, Training, TrainingCache};
