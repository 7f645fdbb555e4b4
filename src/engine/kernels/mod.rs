//! SIMD arithmetic in `f32`, for any model. Nothing here imports from the rest of the engine.

pub mod inner_products;
pub mod logistic;
pub mod matrix;
pub mod panels;
pub mod sparse;
pub mod staircase;
