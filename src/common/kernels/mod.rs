//! The `f32` SIMD arithmetic that training spends its time in: matrix products and the logistic functions.
//!
//! A *SIMD vector* is an `f32x4`, whose four numbers are its *lanes*. A *tile* is three such vectors side by side. The
//! loops are tuned for V8's WebAssembly compiler, so measure in a browser before changing their shape.

pub mod inner_products;
pub mod logistic;
pub mod matrix;
pub mod panel_matrix;
pub mod ragged_matrix;
pub mod simd;
pub mod sparse;
