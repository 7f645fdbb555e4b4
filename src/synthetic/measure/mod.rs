//! What is read off a synthetic network during training. None of it changes the training's course.
//!
//! The `Observer` measures the metrics of every run. For the one run that the figures show in detail, the `Inspector`
//! also takes snapshots of the filters and of single patches.

mod cholesky;
pub mod examples;
pub mod inspector;
pub mod lemmas;
pub mod observer;
pub mod race;
pub mod sharpness;
pub mod test_set;
