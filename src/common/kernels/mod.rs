//! SIMD arithmetic in `f32`.

pub mod inner_products;
pub mod lanes;
pub mod logistic;
pub mod matrix;
pub mod panels;
pub mod sparse;
pub mod staircase;
