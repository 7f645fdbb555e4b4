//! Turns results into each of the page's figures, a file for each.

mod catalogue;
mod curves;
mod loss;
mod map;
mod scene;
mod sharpness;
mod style;
mod summary;
mod synthetic;

pub use catalogue::figure;
pub use scene::Scene;
