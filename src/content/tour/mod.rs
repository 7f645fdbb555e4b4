//! The guided tour: a main path, and then short chapters that go deeper. Each step is a preset, a figure, a slider and
//! a few sentences.

mod chapters;
mod main_path;
mod network;
mod overfitting;
mod photos;
mod step;
mod theorems;

pub use chapters::{CHAPTERS, Chapter};
pub use step::Step;
