//! Turns results into each of the page's figures, a file for each.

mod axis;
mod catalogue;
mod curves;
mod difference;
mod histogram;
mod layer;
mod lines;
mod loss;
mod map;
mod photos;
mod scene;
mod sharpness;
mod spread;
mod style;
mod summary;
mod synthetic;

pub use catalogue::figure;
pub use scene::Scene;
