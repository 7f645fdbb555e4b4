//! What the training of any model needs. Nothing here imports from the rest of the engine.

pub mod batches;
pub mod diverged;
pub mod random;
