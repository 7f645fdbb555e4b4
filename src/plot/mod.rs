//! Charts as data, drawn with plotters, so that canvas and SVG share every line. It knows nothing of what they show.

mod chart;
mod draw;
mod pen;
mod scale;
mod sheet;
mod style;
mod ticks;

pub use chart::{
    Align, Cell, Chart, Figure, LegendKey, Mark, Point, Probe, Readout, Shape, WHOLE, centres, nearest, part,
};
pub use draw::{CROSS, SKETCH_ASPECT, draw_chart, frame};
pub use pen::{FINE, Pen, Rect};
pub use scale::{Scale, extent};
pub use sheet::{Sheet, swatch_svg};
pub use style::{Dashes, Ink, Stroke, Swatch, Theme};
pub use ticks::{round_logarithms, round_values};
