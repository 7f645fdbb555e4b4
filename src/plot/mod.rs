//! A small charting layer over plotters. It is independent of the ML models.
//!
//! A [`Figure`] is plain data: [`Chart`]s made of [`Mark`]s, in coordinates from 0 to 1, with no size or theme.
//! [`ChartLayout`] fits a chart and its text into a rectangle, and [`draw_chart`] draws it with a [`Pen`]. The page's
//! canvases and the exported [`Sheet`]s go through the same code, so they look the same.
//!
//! Line widths and gaps are in *ems*, multiples of the font size, so that a chart scales with its text.

mod axes;
mod chart;
mod draw;
mod figure;
mod heading;
mod layout;
mod legend;
mod mark;
mod pen;
mod rect;
mod region;
mod scale;
mod sheet;
mod style;
mod svg;
mod text;
mod ticks;
mod tooltip;

pub use chart::{Border, Chart, Margins, Toggle};
pub use draw::{CROSS, draw_chart};
pub use figure::{Figure, Paging, PanelShape};
pub use layout::{ChartLayout, Ems, Typesetting, min_size, room_around, widest_heading};
pub use legend::{LegendEntry, swatch_svg};
pub use mark::{Align, Fill, Label, Mark};
pub use pen::{Bitmap, Pen, SUBPIXELS};
pub use rect::Rect;
pub use region::{Point, Region, centres};
pub use scale::{Scale, Tick, extent};
pub use sheet::{Medium, PAPER_INCHES, Sheet};
pub use style::{Dashes, Ink, Stroke, Swatch, Theme};
pub use svg::Svg;
pub use ticks::{round_logarithms, round_values};
pub use tooltip::{Tooltip, TooltipRow, TooltipSource, nearest};
