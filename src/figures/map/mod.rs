//! A sweep's results as heatmaps.

mod boundaries;
mod colours;
mod figure;
mod layer;
mod panel;

pub use figure::figure;
