//! A whole figure on one white sheet, for export as SVG or PNG: its legend, then its panels, then its colour bars.
//!
//! On the page, CSS arranges those parts. Here lengths are in CSS pixels, unless their name says otherwise.
//!
//! An *em* is the font size, as a unit of length.

use plotters::backend::DrawingBackend;

use super::chart::{Chart, Margins};
use super::draw::{draw_backdrop, draw_contents};
use super::figure::{Figure, PanelShape};
use super::layout::{ChartLayout, Typesetting, min_size, room_around};
use super::legend::LegendLayout;
use super::pen::{DrawResult, Pen};
use super::rect::Rect;
use super::style::{Ink, Stroke, Theme};
use super::svg::Svg;

/// The font size.
const EM: f64 = 13.0;
const MARGIN: f64 = EM;
/// The gap between panels that have no axes to keep them apart.
const GAP: f64 = 1.5 * EM;
const COLOUR_BAR: Rect = Rect { left: 0.0, top: 0.0, width: 24.0 * EM, height: 4.8 * EM };

/// A panel's width on a slide.
const PANEL_WIDTH: f64 = 25.0 * EM;
/// The width on a slide of a panel that is the only one in its row, or of each of two sketches (panels without axes).
const WIDE_PANEL_WIDTH: f64 = 38.0 * EM;
/// The height of a plot that has a row to itself.
const LONE_PLOT_HEIGHT: f64 = 21.3 * EM;
/// The height of other plots, and of heatmaps, as a fraction of their width.
const PLOT_PROPORTION: f64 = 0.75;
const MAP_PROPORTION: f64 = 0.92;
const MIN_PANEL_HEIGHT: f64 = 14.0 * EM;
const MAX_MAP_HEIGHT: f64 = 35.0 * EM;

/// NeurIPS's text width.
pub const PAPER_INCHES: f64 = 5.5;
const PAPER_POINTS: f64 = 72.0 * PAPER_INCHES;
/// The font size of a figure that is printed at that width.
const PAPER_FONT_POINTS: f64 = 7.5;

/// Where an exported figure is to be used, which sets its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// As wide as its panels need.
    Slide,
    /// A paper's text width.
    Paper,
}

/// A figure, laid out for export.
pub struct Sheet<'a> {
    figure: &'a Figure,
    medium: Medium,
    /// The sheet's width, in CSS pixels.
    pub width: f64,
    /// The sheet's height, in CSS pixels.
    pub height: f64,
    legend: LegendLayout,
    /// The panels, then the colour bars.
    charts: Vec<(&'a Chart, ChartLayout)>,
}

impl<'a> Sheet<'a> {
    /// Lays a figure out.
    pub fn new(figure: &'a Figure, medium: Medium) -> Self {
        let columns = columns(figure, medium);
        let panel = panel_size(figure, medium, columns);
        let right = MARGIN + columns as f64 * panel.width;
        let legend = LegendLayout::new(&figure.legend, [MARGIN, MARGIN], right, EM);
        let height = legend.next_line().unwrap_or(MARGIN);
        let mut sheet = Self { figure, medium, width: (right + MARGIN).ceil(), height, legend, charts: Vec::new() };

        let group_size = if figure.groups() > 1 { figure.group_size } else { columns };
        sheet.append(&figure.charts, panel, columns, group_size);
        let bars_in_a_row = ((right - MARGIN) / COLOUR_BAR.width) as usize;
        sheet.append(&figure.colour_bars, COLOUR_BAR, bars_in_a_row, bars_in_a_row);
        sheet.height = (sheet.height + MARGIN).ceil();
        sheet
    }

    /// Adds rows of charts of one size at the bottom. Each group of them starts a row.
    fn append(&mut self, charts: &'a [Chart], size: Rect, columns: usize, group_size: usize) {
        let typesetting = Typesetting::fitting(charts, size, EM);
        for row in charts.chunks(group_size).flat_map(|group| group.chunks(columns)) {
            for (column, chart) in row.iter().enumerate() {
                let bounds = Rect { left: MARGIN + column as f64 * size.width, top: self.height, ..size };
                self.charts.push((chart, ChartLayout::new(chart, bounds, typesetting)));
            }
            self.height += size.height;
        }
    }

    /// Draws the sheet with the pen that `new_pen` makes for its width and height, theme and font size.
    pub fn draw<B: DrawingBackend>(&self, new_pen: impl FnOnce([f64; 2], Theme, f64) -> Option<Pen<B>>) -> Option<()> {
        let pen = new_pen([self.width, self.height], Theme::Light, EM)?;
        self.draw_backdrop(&pen).ok()?;
        self.draw_contents(&pen).ok()?;
        pen.finish().ok()
    }

    /// The sheet as an SVG document. Its description is `source`, the address that reproduces the figure.
    pub fn svg(&self, source: &str) -> Result<Svg, String> {
        let size = [self.width, self.height];
        let mut svg = match self.medium {
            Medium::Slide => Svg::new(size, &self.width.to_string(), &self.height.to_string()),
            Medium::Paper => {
                let height_in_points = PAPER_POINTS * self.height / self.width;
                Svg::new(size, &format!("{PAPER_POINTS}pt"), &format!("{height_in_points:.2}pt"))
            }
        };
        svg.describe(&self.figure.title, source);
        // A layer's bitmaps lie at its bottom, so the background and the grid lines need a layer under them.
        svg.add_layer(Theme::Light, EM, |pen| self.draw_backdrop(pen))?;
        svg.add_layer(Theme::Light, EM, |pen| self.draw_contents(pen))?;
        Ok(svg)
    }

    fn draw_backdrop<B: DrawingBackend>(&self, pen: &Pen<B>) -> DrawResult<B> {
        pen.rectangle([[0.0, 0.0], [self.width, self.height]], Stroke::fill(Ink::BACKGROUND))?;
        self.legend.draw(pen)?;
        for (chart, layout) in &self.charts {
            draw_backdrop(pen, chart, layout)?;
        }
        Ok(())
    }

    fn draw_contents<B: DrawingBackend>(&self, pen: &Pen<B>) -> DrawResult<B> {
        for (chart, layout) in &self.charts {
            draw_contents(pen, chart, layout)?;
        }
        Ok(())
    }
}

/// How many panels stand in a row. On paper they stack until their text has room at the full font size.
fn columns(figure: &Figure, medium: Medium) -> usize {
    if medium == Medium::Slide {
        return figure.columns();
    }
    // Four panels look better as two rows of two.
    let most = if figure.columns() == 4 { 2 } else { figure.columns() };
    let has_room = |&columns: &usize| {
        let panel = panel_size(figure, medium, columns);
        Typesetting::fitting(&figure.charts, panel, EM).em == EM
    };
    (1..=most).rev().find(has_room).unwrap_or(1)
}

/// The size of each panel, if this many stand in a row.
fn panel_size(figure: &Figure, medium: Medium, columns: usize) -> Rect {
    let least = min_size(&figure.charts);
    let margins = figure.charts.first().and_then(Chart::margins);
    let width = match medium {
        Medium::Paper => (PAPER_POINTS / PAPER_FONT_POINTS * EM - 2.0 * MARGIN).floor() / columns as f64,
        Medium::Slide if columns == 1 || (columns == 2 && margins.is_some()) => WIDE_PANEL_WIDTH,
        Medium::Slide => PANEL_WIDTH.max(least.width * EM + 2.0 * GAP),
    };
    let height = if let Some(margins) = margins {
        sketch_height(&figure.charts[0], margins, width)
    } else if figure.panel_shape == PanelShape::Map {
        (MAP_PROPORTION * width).clamp(MIN_PANEL_HEIGHT, MAX_MAP_HEIGHT)
    } else if columns == 1 {
        LONE_PLOT_HEIGHT
    } else {
        (PLOT_PROPORTION * width).max(MIN_PANEL_HEIGHT)
    };
    let wrapped_headings = Typesetting::new(&figure.charts, width, EM).wrapped_height() * EM;
    Rect { width, height: height.max(least.height * EM) + wrapped_headings, ..Rect::default() }
}

/// The height of a panel without axes, which keeps its proportions.
fn sketch_height(chart: &Chart, margins: &Margins, panel_width: f64) -> f64 {
    let around = room_around(chart, margins);
    let available = panel_width - around.width * EM;
    // A tenth of an em to spare keeps rounding from making the plotting area too narrow for its labels.
    let needed = (margins.min_width + 0.1) * EM;
    // When space is short, the gap to the next panel shrinks before the width that the labels need does.
    let area_width = (available - GAP).max(available.min(needed));
    area_width / margins.aspect + around.height * EM
}
