//! Figures as data, and their drawing through plotters, so that canvas and SVG share every line.

mod chart;
mod draw;
mod figures;
mod pen;
mod scale;
mod sheet;
mod style;

pub use chart::{Chart, Figure, Key as LegendKey, Readout, Shape, nearest};
pub use draw::{draw_chart, frame};
pub use figures::{Picture, cell_name, metric_name, parameter_name};
pub use pen::{FINE, Pen, Rect};
pub use scale::Scale;
pub use sheet::Sheet;
pub use style::{Stroke, Swatch, Theme};
