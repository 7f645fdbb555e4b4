//! The Mixup objective, exactly, over all n² ordered pairs of a batch.
//!
//! `loss` has the equations, and splits the batch by label (`class`). `class_pair` evaluates all the pairs between two
//! classes, with the inner loops in `activation`.

mod activation;
mod class;
mod class_pair;
mod loss;

pub use loss::MixupLoss;
