//! A sweep's results as heatmaps.

mod boundaries;
mod colours;
mod figure;
mod panel;
mod regions;

pub use figure::figure;
