//! What can be read off a network in training.

mod cholesky;
pub mod exhibits;
pub mod inspector;
mod lemmas;
pub mod observer;
pub mod sharpness;
pub mod test_set;
