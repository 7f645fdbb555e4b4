//! SVG documents, in parts that are each quick to write.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use plotters::backend::SVGBackend;

use super::pen::{Bitmap, Drawn, FINE, Pen};
use super::rect::Rect;
use super::style::Theme;

/// plotters' SVG backend divides every font size by this.
const FONT_CORRECTION: f64 = 1.24;
/// A text that holds the place of a grid of colours. No label has this private character.
const GRID_PLACE: &str = "\u{e000}";
const CELLS_PER_PART: usize = 10_000;

/// A drawing whose grids are still to be written.
pub struct Svg {
    pub(super) text: String,
    grids: Vec<Grid>,
}

struct Grid {
    pixels: Vec<[u8; 4]>,
    columns: usize,
    target: Rect,
}

impl Svg {
    /// A drawing of this size in CSS pixels, with these attributes in place of the backend's own size.
    pub(super) fn new(
        size: [f64; 2],
        theme: Theme,
        em: f64,
        attributes: &str,
        draw: impl for<'a> FnOnce(Pen<SVGBackend<'a>>) -> Drawn<SVGBackend<'a>>,
    ) -> Result<Self, String> {
        let (mut text, [width, height]) = (String::new(), size.map(|length| (length * FINE).round() as u32));
        let grids = Rc::new(RefCell::new(Vec::new()));
        let kept = grids.clone();
        let keep = move |Bitmap { pixels, columns, target }: Bitmap| {
            kept.borrow_mut().push(Grid { pixels: pixels.into(), columns, target });
        };
        let mut pen = Pen::new(SVGBackend::with_string(&mut text, (width, height)), size, theme, em, keep);
        (pen.font_correction, pen.grid_place) = (FONT_CORRECTION, GRID_PLACE);
        draw(pen).map_err(|error| error.to_string())?;
        let root = format!(r#"{attributes} stroke-linecap="round" stroke-linejoin="round""#);
        Ok(Self {
            text: text.replacen(&format!(r#"width="{width}" height="{height}""#), &root, 1),
            grids: grids.take(),
        })
    }

    /// The document. A large map takes several parts.
    pub fn parts(self) -> impl Iterator<Item = String> {
        let (mut rest, mut grids, mut row) = (self.text, self.grids.into_iter().peekable(), 0);
        std::iter::from_fn(move || {
            let (mut part, mut cells) = (String::new(), 0);
            while let Some(grid) = grids.peek() {
                if cells >= CELLS_PER_PART {
                    return Some(part);
                }
                if row == 0 {
                    let (before, after) = rest.split_once(GRID_PLACE)?;
                    part += before.rsplit_once("<text")?.0;
                    rest = after.split_once("</text>")?.1.into();
                }
                grid.write_row(row, &mut part).ok()?;
                (cells, row) = (cells + grid.columns, (row + 1) % (grid.pixels.len() / grid.columns));
                grids.next_if(|_| row == 0);
            }
            Some(part + &std::mem::take(&mut rest)).filter(|part| !part.is_empty())
        })
    }
}

impl Grid {
    fn write_row(&self, row: usize, text: &mut String) -> std::fmt::Result {
        let (Rect { left, top, width, height }, rows) = (self.target, self.pixels.len() / self.columns);
        // Each run reaches under the next ones, or antialiasing would leave seams.
        let span = |start: f64, length: f64, [from, to, count]: [usize; 3]| {
            let [from, to] = [from, to].map(|index| length * index as f64 / count as f64).map(f64::floor);
            [start + from, length.min(to + FINE) - from].map(|value| value as i32)
        };
        let ([y, height], mut column) = (span(top, height, [row, row + 1, rows]), 0);
        for run in self.pixels[row * self.columns..][..self.columns].chunk_by(PartialEq::eq) {
            let ([x, width], fill) =
                (span(left, width, [column, column + run.len(), self.columns]), u32::from_be_bytes(run[0]) >> 8);
            writeln!(text, r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{fill:06X}"/>"##)?;
            column += run.len();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_stand_in_their_places_across_parts() {
        let pixels = Vec::from_iter((0..15_000u32).map(u32::to_le_bytes));
        let svg = Svg::new([300.0; 2], Theme::Light, 10.0, "", |pen| {
            for count in [pixels.len(), 200] {
                pen.grid([[0.0, 300.0], [300.0, 0.0]], 100, &pixels[..count])?;
                pen.line(&[[0.0; 2], [9.0; 2]], crate::plot::Stroke::solid(crate::plot::Ink::TEXT, 0.1))?;
            }
            pen.finish()
        });
        let parts = Vec::from_iter(svg.unwrap().parts());
        let text = parts.concat();
        assert_eq!(parts.len(), 2);
        assert_eq!(
            Vec::from_iter(text.split("<polyline").map(|piece| piece.matches("<rect").count())),
            [15_000, 200, 0]
        );
        assert!(!text.contains("text") && text.trim_end().ends_with("</svg>"));
    }
}
