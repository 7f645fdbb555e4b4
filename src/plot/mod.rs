//! Charts as data, drawn with plotters, so that canvas and SVG share every line. It knows nothing of what they show.

mod chart;
mod draw;
mod mark;
mod pen;
mod scale;
mod sheet;
mod style;
mod svg;
mod ticks;

pub use chart::{Border, Chart, Figure, LegendKey, Margins, Probe, Readout, Shape, WHOLE, centres, nearest, part};
pub use draw::{CROSS, draw_chart, frame};
pub use mark::{Align, Cell, Label, Mark, Point};
pub use pen::{Bitmap, FINE, Pen, Rect};
pub use scale::{Scale, extent};
pub use sheet::{Sheet, Size, swatch_svg};
pub use style::{Dashes, Ink, Stroke, Swatch, Theme};
pub use svg::Svg;
pub use ticks::{round_logarithms, round_values};
