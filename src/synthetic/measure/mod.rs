//! What can be read off a network in training.

mod cholesky;
pub mod observer;
pub mod test_set;
