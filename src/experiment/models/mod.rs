//! The models behind the parameters, as the rest of the program sees them.

mod model;
mod photos;
mod synthetic;
mod trainable;

pub use model::Model;
pub use photos::Photos;
pub use synthetic::Synthetic;
pub use trainable::{Memory, Recipe, Shared, Snapshot, Trainable, Training};
