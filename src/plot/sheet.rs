//! A whole figure on one sheet, with its legend and colour bars, for export.
//!
//! The legend is not plotters' own, which belongs to one chart and lies over it.

use plotters::backend::DrawingBackend;

use super::chart::{Chart, Figure, LegendKey, Shape};
use super::draw::draw_chart;
use super::layout::{Layout, Typesetting, least_size, room_around};
use super::mark::{Align, Point};
use super::pen::{Drawn, Pen};
use super::rect::Rect;
use super::style::{Ink, Stroke, Swatch, Theme};
use super::svg::Svg;
use super::text::Type;

const EM: f64 = 13.0;
const MARGIN: f64 = EM;
/// Between drawings, which have no axes to keep them apart.
const GAP: f64 = 1.5 * EM;
const LEGEND_LINE: f64 = 1.7 * EM;
const SWATCH_WIDTH: f64 = 2.8 * EM;
const BAR: Rect = Rect { left: 0.0, top: 0.0, width: 24.0 * EM, height: 4.8 * EM };

/// NeurIPS's text width.
pub const PAPER_INCHES: f64 = 5.5;
const PAPER_POINTS: f64 = 72.0 * PAPER_INCHES;
/// The size of the type in a figure that fills that width.
const PAPER_TYPE_POINTS: f64 = 7.5;

/// What a sheet is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// As wide as its panels need.
    Slide,
    /// A paper's text width.
    Paper,
}

/// A figure's layout on paper.
pub struct Sheet<'a> {
    figure: &'a Figure,
    /// The width and height in CSS pixels.
    pub size: [f64; 2],
    purpose: Size,
    keys: Vec<PlacedKey>,
    /// The panels, then the colour bars.
    layouts: Vec<Layout>,
}

/// An entry of the legend in its place.
struct PlacedKey {
    /// The left end of its first line.
    at: Point,
    swatch: Swatch,
    lines: Vec<String>,
}

impl<'a> Sheet<'a> {
    /// Lays a figure out.
    pub fn new(figure: &'a Figure, purpose: Size) -> Self {
        let columns = columns(figure, purpose);
        let panel = panel_size(figure, purpose, columns);
        let right = MARGIN + columns as f64 * panel.width;
        let keys = place_legend(&figure.legend, right);

        let mut sheet = Self { figure, purpose, size: [right, MARGIN], keys, layouts: Vec::new() };
        if let Some(last) = sheet.keys.last() {
            sheet.size[1] = last.at[1] + last.lines.len() as f64 * LEGEND_LINE;
        }
        let group = if figure.groups() > 1 { figure.row } else { columns };
        sheet.append(&figure.charts, panel, columns, group);
        let bars_in_a_row = ((right - MARGIN) / BAR.width) as usize;
        sheet.append(&figure.bars, BAR, bars_in_a_row, bars_in_a_row);
        sheet.size = sheet.size.map(|length| (length + MARGIN).ceil());
        sheet
    }

    /// Adds rows of charts of one size at the bottom. Each `group` of them starts a row.
    fn append(&mut self, charts: &[Chart], size: Rect, columns: usize, group: usize) {
        let typesetting = Typesetting::fitting(charts, size, EM);
        for row in charts.chunks(group).flat_map(|group| group.chunks(columns)) {
            for (column, chart) in row.iter().enumerate() {
                let bounds = Rect { left: MARGIN + column as f64 * size.width, top: self.size[1], ..size };
                self.layouts.push(Layout::new(chart, bounds, typesetting));
            }
            self.size[1] += size.height;
        }
    }

    /// Draws it on white, with the pen that `pen` makes for its size, theme and type size.
    pub fn draw<B: DrawingBackend>(&self, pen: impl FnOnce([f64; 2], Theme, f64) -> Option<Pen<B>>) -> Option<()> {
        self.draw_with(pen(self.size, Theme::Light, EM)?).ok()
    }

    fn draw_with<B: DrawingBackend>(&self, pen: Pen<B>) -> Drawn<B> {
        pen.block([[0.0; 2], self.size], Stroke::solid(Ink::PAPER, 0.0))?;
        for key in &self.keys {
            let [x, y] = key.at;
            pen.symbol([x + 1.2 * EM, y], key.swatch, swatch_radius(key.swatch) * EM)?;
            for (line, words) in key.lines.iter().enumerate() {
                let at = [x + SWATCH_WIDTH, y + line as f64 * LEGEND_LINE];
                pen.text(at, words, Ink::TEXT, Align::Left, Type::Plain)?;
            }
        }
        for (chart, layout) in self.figure.charts.iter().chain(&self.figure.bars).zip(&self.layouts) {
            draw_chart(&pen, chart, layout)?;
        }
        pen.finish()
    }

    /// The sheet as an SVG document, whose description is the address that repeats it.
    pub fn svg(&self, source: &str) -> Result<Svg, String> {
        let [width, height] = self.size;
        let attributes = match self.purpose {
            Size::Slide => format!(r#"width="{width}" height="{height}""#),
            Size::Paper => {
                format!(r#"width="{}pt" height="{:.2}pt""#, PAPER_POINTS, PAPER_POINTS * height / width)
            }
        };
        let [title, source] = [&self.figure.title, source].map(html_escape::encode_text);
        let mut svg = Svg::new(self.size, Theme::Light, EM, &attributes, |pen| self.draw_with(pen))?;
        svg.text = svg.text.replacen('>', &format!(">\n<title>{title}</title>\n<desc>{source}</desc>"), 1);
        Ok(svg)
    }
}

/// How many panels stand in a row. On paper they stack until their text has room at its stated size.
fn columns(figure: &Figure, purpose: Size) -> usize {
    if purpose == Size::Slide {
        return figure.columns();
    }
    // Four panels look better as two rows of two.
    let most = if figure.columns() == 4 { 2 } else { figure.columns() };
    let has_room = |&columns: &usize| {
        let panel = panel_size(figure, purpose, columns);
        Typesetting::fitting(&figure.charts, panel, EM).em == EM
    };
    (1..=most).rev().find(has_room).unwrap_or(1)
}

fn panel_size(figure: &Figure, purpose: Size, columns: usize) -> Rect {
    let least = least_size(&figure.charts);
    let drawing = figure.charts.first().and_then(|chart| Some((chart, chart.margins()?)));
    let width = match purpose {
        Size::Paper => (PAPER_POINTS / PAPER_TYPE_POINTS * EM - 2.0 * MARGIN).floor() / columns as f64,
        Size::Slide if columns == 1 || (columns == 2 && drawing.is_some()) => 38.0 * EM,
        Size::Slide => (25.0 * EM).max(least.width * EM + 2.0 * GAP),
    };
    let height = match drawing {
        Some((chart, margins)) => {
            let around = room_around(chart, margins);
            let tight_width = width - around.width * EM;
            let area_width = (tight_width - GAP).max(tight_width.min((margins.least_width + 0.1) * EM));
            area_width / margins.aspect + around.height * EM
        }
        None if figure.shape == Shape::Map => (0.92 * width).clamp(14.0 * EM, 35.0 * EM),
        None if columns == 1 => 21.3 * EM,
        None => (0.75 * width).max(14.0 * EM),
    };
    let wrapped_headings = Typesetting::new(&figure.charts, width, EM).wrapped_height() * EM;
    Rect { width, height: height.max(least.height * EM) + wrapped_headings, ..Rect::default() }
}

/// The entries run on in lines, up to a right edge.
fn place_legend(legend: &[LegendKey], right: f64) -> Vec<PlacedKey> {
    let mut keys: Vec<PlacedKey> = Vec::new();
    let mut left = MARGIN;
    for LegendKey(swatch, name) in legend {
        let length = SWATCH_WIDTH + (Type::Plain.width(name) + 1.2) * EM;
        let at = match keys.last() {
            None => [MARGIN, MARGIN + LEGEND_LINE / 2.0],
            Some(last) if left + length <= right => [left, last.at[1]],
            Some(last) => [MARGIN, last.at[1] + last.lines.len() as f64 * LEGEND_LINE],
        };
        left = at[0] + length;
        let lines = Type::Plain.wrap(name, (right - MARGIN - SWATCH_WIDTH) / EM);
        keys.push(PlacedKey { at, swatch: *swatch, lines });
    }
    keys
}

/// In ems.
fn swatch_radius(swatch: Swatch) -> f64 {
    if matches!(swatch, Swatch::Line(_) | Swatch::Ringed(_)) { 1.0 } else { 0.36 }
}

/// A legend's sample as an SVG element that is one em high.
pub fn swatch_svg(swatch: Swatch, theme: Theme) -> Result<String, String> {
    let (radius, width) =
        (swatch_radius(swatch), if matches!(swatch, Swatch::Line(_) | Swatch::Ringed(_)) { 2.2 } else { 1.0 });
    let svg = Svg::new([width * EM, EM], theme, EM, &format!(r#"width="{width}em" height="1em""#), |pen| {
        pen.symbol([width * EM / 2.0, EM / 2.0], swatch, radius * EM)?;
        pen.finish()
    })?;
    // Line breaks would become part of the legend's text.
    Ok(svg.text.replace('\n', ""))
}
