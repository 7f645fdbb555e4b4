//! A sweep over two parameters as heatmaps: a metric at the end of training, in each cell of their grid.

mod boundaries;
mod colours;
mod figure;
mod heatmap;
mod regions;

pub use figure::figure;
