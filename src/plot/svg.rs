//! Builds an SVG document, and writes it in parts that are each quick enough not to freeze the page.
//!
//! plotters writes only whole documents, with a size in its own units and no title. So this module writes the root
//! element, and nests each of plotters' drawings in that as an inner `<svg>`. It also writes the bitmaps, as
//! rectangles.
//!
//! An *em* is the font size, as a unit of length.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use plotters::backend::SVGBackend;

use super::pen::{Bitmap, DrawResult, Pen, SUBPIXELS, subpixels};
use super::style::Theme;

/// plotters' SVG backend divides every font size by this.
const FONT_CORRECTION: f64 = 1.24;
/// A part ends with the row of a bitmap that brings it to this many pixels.
const PIXELS_PER_PART: usize = 10_000;

/// An SVG document whose bitmaps are still to be turned into text.
pub struct Svg {
    /// The drawing's width and height in CSS pixels.
    size: [f64; 2],
    /// Everything but the root's closing tag, from the back to the front.
    pieces: Vec<SvgPiece>,
}

enum SvgPiece {
    Markup(String),
    BitmapRow { bitmap: Rc<Bitmap>, row: usize },
}

impl Svg {
    /// An empty drawing of `size` CSS pixels, which is displayed at a width and height such as "396pt" or "1em".
    pub(super) fn new(size: [f64; 2], display_width: &str, display_height: &str) -> Self {
        let [width, height] = size.map(subpixels);
        let root = format!(
            "<svg width=\"{display_width}\" height=\"{display_height}\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\" viewBox=\"0 0 {width} {height}\" xmlns=\"http://www.w3.org/2000/svg\">\n"
        );
        Self { size, pieces: vec![SvgPiece::Markup(root)] }
    }

    /// Adds the document's title and description.
    pub(super) fn describe(&mut self, title: &str, description: &str) {
        let title = html_escape::encode_text(title);
        let description = html_escape::encode_text(description);
        self.pieces.push(SvgPiece::Markup(format!("<title>{title}</title>\n<desc>{description}</desc>\n")));
    }

    /// Adds what `draw` draws, over the earlier layers. Within a layer, the bitmaps lie under everything else.
    pub(super) fn add_layer(
        &mut self,
        theme: Theme,
        em: f64,
        draw: impl for<'a> FnOnce(&Pen<SVGBackend<'a>>) -> DrawResult<SVGBackend<'a>>,
    ) -> Result<(), String> {
        let bitmaps = Rc::new(RefCell::new(Vec::new()));
        let pens_bitmaps = bitmaps.clone();
        let keep_bitmap = move |bitmap| pens_bitmaps.borrow_mut().push(Rc::new(bitmap));

        let mut markup = String::new();
        let [width, height] = self.size.map(subpixels);
        let backend = SVGBackend::with_string(&mut markup, (width as u32, height as u32));
        let mut pen = Pen::new(backend, self.size, theme, em, keep_bitmap);
        pen.font_correction = FONT_CORRECTION;
        draw(&pen).map_err(|error| error.to_string())?;
        pen.finish().map_err(|error| error.to_string())?;

        for bitmap in bitmaps.take() {
            for row in 0..row_count(&bitmap) {
                self.pieces.push(SvgPiece::BitmapRow { bitmap: bitmap.clone(), row });
            }
        }
        self.pieces.push(SvgPiece::Markup(markup));
        Ok(())
    }

    /// The document's text, each part made when it is asked for. Only large bitmaps need more than one.
    pub fn parts(mut self) -> impl Iterator<Item = String> {
        self.pieces.push(SvgPiece::Markup("</svg>\n".into()));
        let mut pieces = self.pieces.into_iter();
        std::iter::from_fn(move || {
            let mut part = String::new();
            let mut pixels = 0;
            while pixels < PIXELS_PER_PART {
                match pieces.next() {
                    Some(SvgPiece::Markup(markup)) => part += &markup,
                    Some(SvgPiece::BitmapRow { bitmap, row }) => {
                        write_row(&bitmap, row, &mut part);
                        pixels += bitmap.columns;
                    }
                    None => break,
                }
            }
            (!part.is_empty()).then_some(part)
        })
    }
}

fn row_count(bitmap: &Bitmap) -> usize {
    bitmap.pixels.len() / bitmap.columns
}

/// Writes one row of a bitmap, with a rectangle for each run of one colour.
fn write_row(bitmap: &Bitmap, row: usize, text: &mut String) {
    let Bitmap { pixels, columns, target } = bitmap;
    let (y, height) = start_and_length(target.top, target.height, row..row + 1, row_count(bitmap));
    let mut column = 0;
    for stretch in pixels[row * columns..][..*columns].chunk_by(PartialEq::eq) {
        let (x, width) = start_and_length(target.left, target.width, column..column + stretch.len(), *columns);
        let [red, green, blue, _] = stretch[0];
        let fill = u32::from_be_bytes([0, red, green, blue]);
        writeln!(text, r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{fill:06X}"/>"##)
            .expect("a string takes any text");
        column += stretch.len();
    }
}

/// Where some of `count` pixels lie along one side of a bitmap, which starts at `origin` and is `side` long.
fn start_and_length(origin: f64, side: f64, pixels: std::ops::Range<usize>, count: usize) -> (i32, i32) {
    let edge = |index: usize| (side * index as f64 / count as f64).floor();
    let start = edge(pixels.start);
    // Each rectangle reaches one CSS pixel under the next, or antialiasing would leave seams.
    let end = side.min(edge(pixels.end) + SUBPIXELS);
    ((origin + start) as i32, (end - start) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plot::{Ink, Region, Stroke};

    #[test]
    fn a_large_bitmap_is_written_in_parts_over_the_layer_before_and_under_its_own() {
        let mut svg = Svg::new([300.0, 300.0], "300", "300");
        for pixel_count in [15_000u32, 200] {
            let layer = svg.add_layer(Theme::Light, 10.0, |pen| {
                let region = Region { left: 0.0, right: 300.0, bottom: 300.0, top: 0.0 };
                pen.bitmap(region, 100, (0..pixel_count).map(u32::to_le_bytes).collect());
                pen.line(&[[0.0, 0.0], [9.0, 9.0]], Stroke::solid(Ink::TEXT, 0.1))
            });
            layer.unwrap();
        }
        let parts: Vec<String> = svg.parts().collect();
        let rectangles = |text: &str| text.matches("<rect").count();
        assert_eq!(parts.iter().map(|part| rectangles(part)).collect::<Vec<_>>(), [10_000, 5_200]);

        let text = parts.concat();
        assert_eq!(text.split("<polyline").map(rectangles).collect::<Vec<_>>(), [15_000, 200, 0]);
        assert_eq!(text.matches("<svg").count(), text.matches("</svg>").count());
    }
}
