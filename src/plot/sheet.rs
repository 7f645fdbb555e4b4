//! A whole figure on one sheet, with its legend and colour bars, for export.
//!
//! The legend is not plotters' own, which belongs to one chart and lies over it.

use plotters::backend::DrawingBackend;

use super::chart::{Chart, Figure, LegendKey, Shape};
use super::draw::draw_chart;
use super::mark::{Align, Point};
use super::pen::{Drawn, Pen, Rect, Type, text_width};
use super::style::{Ink, Stroke, Swatch, Theme};
use super::svg::Svg;

const EM: f64 = 13.0;
const MARGIN: f64 = EM;
/// Between drawings, which have no axes to keep them apart.
const GAP: f64 = 1.5 * EM;
const LEGEND_LINE: f64 = 1.7 * EM;
const SWATCH_WIDTH: f64 = 2.8 * EM;
const BAR: [f64; 2] = [24.0 * EM, 4.8 * EM];

/// NeurIPS's text width, and the size of the type in a figure that fills it, in points.
const PAPER_POINTS: [f64; 2] = [396.0, 7.5];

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
    keys: Vec<Point>,
    /// The panels, then the colour bars.
    charts: Vec<Rect>,
}

impl<'a> Sheet<'a> {
    /// Lays a figure out.
    pub fn new(figure: &'a Figure, purpose: Size) -> Self {
        let proportions = figure.charts.first().and_then(Chart::proportions);
        let columns = match (purpose, figure.columns()) {
            (Size::Paper, 4..) if figure.row < 4 => 2,
            // Drawings that are nearly square hold sentences.
            (Size::Paper, 3) if proportions.is_some_and(|(aspect, _)| aspect < 1.5) => 2,
            (_, columns) => columns,
        };
        let width = match purpose {
            Size::Paper => (PAPER_POINTS[0] / PAPER_POINTS[1] * EM - 2.0 * MARGIN).floor() / columns as f64,
            Size::Slide if columns == 1 || columns == 2 && proportions.is_some() => 38.0 * EM,
            Size::Slide => 25.0 * EM,
        };
        let height = match (proportions, figure.shape) {
            (Some((aspect, [across, down])), _) => (width - GAP - across * EM) / aspect + down * EM,
            (None, Shape::Map) => (0.92 * width).clamp(14.0 * EM, 35.0 * EM),
            (None, _) if columns == 1 => 21.3 * EM,
            (None, _) => (0.75 * width).max(14.0 * EM),
        };
        let right = MARGIN + columns as f64 * width;

        let mut next = [MARGIN, MARGIN + LEGEND_LINE / 2.0];
        let keys = Vec::from_iter(figure.legend.iter().map(|LegendKey(_, name)| {
            let length = SWATCH_WIDTH + (text_width(name) + 1.2) * EM;
            let at = if next[0] + length > right && next[0] > MARGIN { [MARGIN, next[1] + LEGEND_LINE] } else { next };
            next = [at[0] + length, at[1]];
            at
        }));
        let top = keys.last().map_or(MARGIN, |[_, y]| y + LEGEND_LINE);
        // Each group starts a row.
        let grid = |count: usize, group: usize, top: f64, [width, height]: [f64; 2]| {
            (0..count).map(move |index| index / group * group.next_multiple_of(columns) + index % group).map(
                move |index| Rect {
                    left: MARGIN + (index % columns) as f64 * width,
                    top: top + (index / columns) as f64 * height,
                    width,
                    height,
                },
            )
        };
        let bottom = |charts: &[Rect]| charts.last().map_or(top, |last| last.top + last.height);
        let mut charts = Vec::from_iter(grid(
            figure.charts.len(),
            if figure.groups() > 1 { figure.row } else { columns },
            top,
            [width, height],
        ));
        charts.extend(grid(figure.bars.len(), columns, bottom(&charts), BAR));
        Self { figure, purpose, size: [right + MARGIN, bottom(&charts) + MARGIN].map(f64::ceil), keys, charts }
    }

    /// Draws it on white, with the pen that `pen` makes for its size, theme and type size.
    pub fn draw<B: DrawingBackend>(&self, pen: impl FnOnce([f64; 2], Theme, f64) -> Option<Pen<B>>) -> Option<()> {
        self.draw_with(pen(self.size, Theme::Light, EM)?).ok()
    }

    fn draw_with<B: DrawingBackend>(&self, pen: Pen<B>) -> Drawn<B> {
        pen.block([[0.0; 2], self.size], Stroke::solid(Ink::PAPER, 0.0))?;
        for (LegendKey(swatch, name), &[x, y]) in self.figure.legend.iter().zip(&self.keys) {
            pen.symbol([x + 1.2 * EM, y], *swatch, swatch_radius(*swatch) * EM)?;
            pen.text([x + SWATCH_WIDTH, y], name, Ink::TEXT, Align::Left, Type::Plain)?;
        }
        for (chart, &bounds) in self.figure.charts.iter().chain(&self.figure.bars).zip(&self.charts) {
            draw_chart(&pen, chart, bounds)?;
        }
        pen.finish()
    }

    /// The sheet as an SVG document, whose description is the address that repeats it.
    pub fn svg(&self, source: &str) -> Result<Svg, String> {
        let [width, height] = self.size;
        let attributes = match self.purpose {
            Size::Slide => format!(r#"width="{width}" height="{height}""#),
            Size::Paper => {
                format!(r#"width="{}pt" height="{:.2}pt""#, PAPER_POINTS[0], PAPER_POINTS[0] * height / width)
            }
        };
        let [title, source] = [&self.figure.title, source].map(html_escape::encode_text);
        let mut svg = Svg::new(self.size, Theme::Light, EM, &attributes, |pen| self.draw_with(pen))?;
        svg.text = svg.text.replacen('>', &format!(">\n<title>{title}</title>\n<desc>{source}</desc>"), 1);
        Ok(svg)
    }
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
