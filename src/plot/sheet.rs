//! A whole figure on one sheet, with its legend and colour bars, for export.

use plotters::backend::{DrawingBackend, SVGBackend};

use super::chart::{Align, Figure, Key, Point, Shape};
use super::draw::draw_chart;
use super::pen::{Drawn, FINE, Pen, Rect, Type, text_width};
use super::style::{Ink, Stroke, Swatch, Theme};

const EM: f64 = 13.0;
const MARGIN: f64 = EM;
const LEGEND_LINE: f64 = 1.7 * EM;
const SWATCH_WIDTH: f64 = 2.8 * EM;
const BAR: [f64; 2] = [24.0 * EM, 4.8 * EM];
/// plotters' SVG backend divides every font size by this.
const SVG_FONT_CORRECTION: f64 = 1.24;

/// A figure's layout on paper.
pub struct Sheet<'a> {
    figure: &'a Figure,
    /// The width and height in CSS pixels.
    pub size: [f64; 2],
    keys: Vec<Point>,
    /// The panels, then the colour bars.
    charts: Vec<Rect>,
}

impl<'a> Sheet<'a> {
    /// Lays a figure out.
    pub fn new(figure: &'a Figure) -> Self {
        let columns = figure.columns();
        let width = (if columns == 1 { 38.0 } else { 25.0 }) * EM;
        let height = width
            * [0.75, 0.92, 0.76][figure.shape as usize]
            * if (columns, figure.shape) == (1, Shape::Plot) { 0.75 } else { 1.0 };
        let right = MARGIN + columns as f64 * width;

        let mut next = [MARGIN, MARGIN + LEGEND_LINE / 2.0];
        let keys = Vec::from_iter(figure.legend.iter().map(|Key(_, name)| {
            let length = SWATCH_WIDTH + (text_width(name) + 1.2) * EM;
            let at = if next[0] + length > right && next[0] > MARGIN { [MARGIN, next[1] + LEGEND_LINE] } else { next };
            next = [at[0] + length, at[1]];
            at
        }));
        let top = keys.last().map_or(MARGIN, |[_, y]| y + LEGEND_LINE);
        let grid = |count: usize, top: f64, [width, height]: [f64; 2]| {
            (0..count).map(move |index| Rect {
                left: MARGIN + (index % columns) as f64 * width,
                top: top + (index / columns) as f64 * height,
                width,
                height,
            })
        };
        let bottom = |charts: &[Rect]| charts.last().map_or(top, |last| last.top + last.height);
        let mut charts = Vec::from_iter(grid(figure.charts.len(), top, [width, height]));
        charts.extend(grid(figure.bars.len(), bottom(&charts), BAR));
        Self { figure, size: [right + MARGIN, bottom(&charts) + MARGIN].map(f64::ceil), keys, charts }
    }

    /// Draws it on white, on a backend that is scaled by [`FINE`].
    pub fn draw<B: DrawingBackend>(&self, backend: B, font_correction: f64) -> Drawn<B> {
        let mut pen = Pen { backend, theme: Theme::Light, em: EM, font_correction };
        pen.block([[0.0; 2], self.size], Stroke::solid(Ink::Paper, 0.0))?;
        for (Key(swatch, name), &[x, y]) in self.figure.legend.iter().zip(&self.keys) {
            let radius = if matches!(swatch, Swatch::Line(_)) { 1.1 } else { 0.35 };
            pen.symbol([x + 1.2 * EM, y], *swatch, radius * EM)?;
            pen.text([x + SWATCH_WIDTH, y], name, Ink::Text, Align::Left, Type::Plain)?;
        }
        for (chart, &bounds) in self.figure.charts.iter().chain(&self.figure.bars).zip(&self.charts) {
            draw_chart(&mut pen, chart, bounds)?;
        }
        pen.backend.present()
    }

    /// The sheet as an SVG document.
    pub fn svg(&self) -> Result<String, String> {
        let (mut svg, [width, height]) = (String::new(), self.size);
        let [fine_width, fine_height] = self.size.map(|length| (length * FINE) as u32);
        self.draw(SVGBackend::with_string(&mut svg, (fine_width, fine_height)), SVG_FONT_CORRECTION)
            .map_err(|error| error.to_string())?;
        let root = format!(r#"width="{width}" height="{height}" stroke-linecap="round" stroke-linejoin="round""#);
        Ok(svg.replacen(&format!(r#"width="{fine_width}" height="{fine_height}""#), &root, 1))
    }
}
