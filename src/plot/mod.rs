//! Charts as data, drawn with plotters, so that canvas and SVG share every line. It knows nothing of what they show.

mod axes;
mod chart;
mod draw;
mod heading;
mod layout;
mod mark;
mod pen;
mod rect;
mod scale;
mod sheet;
mod style;
mod svg;
mod text;
mod ticks;

pub use chart::{Border, Chart, Figure, LegendKey, Margins, Probe, Readout, Shape, WHOLE, centres, nearest, part};
pub use draw::{CROSS, draw_chart};
pub use layout::{Ems, Layout, Typesetting, least_size, room_around, widest_heading};
pub use mark::{Align, Cell, Label, Mark, Point};
pub use pen::{Bitmap, FINE, Pen};
pub use rect::Rect;
pub use scale::{Scale, extent};
pub use sheet::{PAPER_INCHES, Sheet, Size, swatch_svg};
pub use style::{Dashes, Ink, Stroke, Swatch, Theme};
pub use svg::Svg;
pub use ticks::{round_logarithms, round_values};
