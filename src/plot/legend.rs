//! A figure's legend: its entries, their layout on an exported sheet, and their swatches (samples of a line or symbol)
//! for the page's HTML.
//!
//! plotters' own legend would not do, because it belongs to one chart and lies over it.
//!
//! An *em* is the font size, as a unit of length.

use plotters::backend::DrawingBackend;

use super::mark::Align;
use super::pen::{DrawResult, Pen};
use super::region::Point;
use super::style::{Ink, Swatch, Theme};
use super::svg::Svg;
use super::text::Font;

// These lengths are in ems.
const LINE_HEIGHT: f64 = 1.7;
/// From an entry's left end to the middle of its swatch, and to its name.
const SWATCH_CENTRE: f64 = 1.2;
const NAME_START: f64 = 2.8;
const GAP_BETWEEN_ENTRIES: f64 = 1.2;

/// The font size in CSS pixels at which a swatch is drawn, before the page scales it to its own.
const SWATCH_EM: f64 = 13.0;

/// One entry of a legend.
#[derive(Clone, Debug, PartialEq)]
pub struct LegendEntry {
    /// A sample of the line or symbol.
    pub swatch: Swatch,
    /// What the swatch stands for.
    pub name: String,
}

impl LegendEntry {
    /// A swatch with its name.
    pub fn new(swatch: Swatch, name: impl Into<String>) -> Self {
        Self { swatch, name: name.into() }
    }
}

/// A legend whose entries wrap like words in a paragraph. Its positions are in CSS pixels.
pub(super) struct LegendLayout {
    entries: Vec<PlacedEntry>,
    /// The font size.
    em: f64,
}

struct PlacedEntry {
    /// The left end of its first line, at half that line's height.
    at: Point,
    swatch: Swatch,
    /// The entry's name, wrapped.
    lines: Vec<String>,
}

impl LegendLayout {
    /// Lays the entries out from a top left corner, up to a right edge.
    pub fn new(entries: &[LegendEntry], [left, top]: Point, right: f64, em: f64) -> Self {
        let mut layout = Self { entries: Vec::new(), em };
        let mut end_of_last = left;
        for LegendEntry { swatch, name } in entries {
            let width = NAME_START * em + (Font::Plain.width(name) + GAP_BETWEEN_ENTRIES) * em;
            // An entry follows the last one if it fits there, and otherwise starts a line.
            let [x, y] = match layout.entries.last() {
                Some(last) if end_of_last + width <= right => [end_of_last, last.at[1]],
                _ => [left, layout.next_line().unwrap_or(top + LINE_HEIGHT * em / 2.0)],
            };
            end_of_last = x + width;
            let lines = Font::Plain.wrap(name, (right - left - NAME_START * em) / em);
            layout.entries.push(PlacedEntry { at: [x, y], swatch: *swatch, lines });
        }
        layout
    }

    /// The height of the middle of the first free line, unless the legend is empty.
    pub fn next_line(&self) -> Option<f64> {
        let last = self.entries.last()?;
        Some(last.at[1] + last.lines.len() as f64 * (LINE_HEIGHT * self.em))
    }

    pub fn draw<B: DrawingBackend>(&self, pen: &Pen<B>) -> DrawResult<B> {
        for entry in &self.entries {
            let [x, y] = entry.at;
            pen.symbol([x + SWATCH_CENTRE * self.em, y], entry.swatch, swatch_radius(entry.swatch) * self.em)?;
            for (line, words) in entry.lines.iter().enumerate() {
                let at = [x + NAME_START * self.em, y + line as f64 * (LINE_HEIGHT * self.em)];
                pen.text(at, words, Ink::TEXT, Align::Left, Font::Plain)?;
            }
        }
        Ok(())
    }
}

/// Whether a swatch is a line, which is drawn long enough to show its dashes.
fn is_line(swatch: Swatch) -> bool {
    matches!(swatch, Swatch::Line(_) | Swatch::Ringed(_))
}

/// Half a swatch's width, in ems.
fn swatch_radius(swatch: Swatch) -> f64 {
    if is_line(swatch) { 1.0 } else { 0.36 }
}

/// A swatch as an SVG element that is one em high, for a legend or a tooltip on the page.
pub fn swatch_svg(swatch: Swatch, theme: Theme) -> Result<String, String> {
    let ems_wide = if is_line(swatch) { 2.2 } else { 1.0 };
    let width = ems_wide * SWATCH_EM;
    let mut svg = Svg::new([width, SWATCH_EM], &format!("{ems_wide}em"), "1em");
    svg.add_layer(theme, SWATCH_EM, |pen| {
        pen.symbol([width / 2.0, SWATCH_EM / 2.0], swatch, swatch_radius(swatch) * SWATCH_EM)
    })?;
    let text: String = svg.parts().collect();
    // Line breaks would become part of the legend's text.
    Ok(text.replace('\n', ""))
}
