//! Draws lines, shapes, symbols and text on any of plotters' backends, in a theme's colours and a font's sizes.
//!
//! An *em* is the font size, as a unit of length.

use std::rc::Rc;

use plotters::coord::types::RangedCoordf64;
use plotters::element::{DashedPathElement, DottedPathElement};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::mark::Align;
use super::rect::Rect;
use super::region::{Point, Region};
use super::style::{Dashes, Ink, Stroke, Swatch, Theme};
use super::text::Font;

/// Backend units in one CSS pixel. plotters takes only integer coordinates, and whole pixels would make curves jagged.
pub const SUBPIXELS: f64 = 8.0;
/// The radius of a ring on a line, in ems.
const RING_RADIUS: f64 = 0.25;
/// A title's font size, in ems.
const TITLE_SIZE: f64 = 1.08;
const FONT_FAMILIES: &str = "Inter, Helvetica, Arial, sans-serif";

/// Success, or the backend's error.
pub type DrawResult<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// A grid of colours to stretch over a rectangle.
pub struct Bitmap {
    /// Red, green, blue and alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
    /// Pixels in a row.
    pub columns: usize,
    /// The rectangle to fill, in the backend's units.
    pub target: Rect,
}

/// Draws on a backend that has [`SUBPIXELS`] units to a CSS pixel.
pub struct Pen<B: DrawingBackend> {
    area: DrawingArea<B, Cartesian2d<RangedCoordf64, RangedCoordf64>>,
    /// CSS pixels to the right for one unit of x.
    pixels_per_x: f64,
    /// CSS pixels down for one unit of y, which is negative if y runs upwards.
    pixels_per_y: f64,
    pub(super) theme: Theme,
    /// The font size in CSS pixels.
    pub(super) em: f64,
    /// What font sizes must be multiplied by to come out right on this backend.
    pub(super) font_correction: f64,
    draw_bitmap: Rc<dyn Fn(Bitmap)>,
}

/// A length in CSS pixels, in the backend's units.
pub(super) fn subpixels(length: f64) -> i32 {
    (length * SUBPIXELS).round() as i32
}

/// A point as plotters takes it.
fn coordinates([x, y]: Point) -> (f64, f64) {
    (x, y)
}

impl<B: DrawingBackend> Pen<B> {
    /// A pen whose coordinates are CSS pixels, on a surface of this width and height.
    ///
    /// The caller supplies `draw_bitmap`, because plotters cannot stretch a bitmap, and a rectangle for each pixel is
    /// too slow.
    pub fn new(
        backend: B,
        [width, height]: [f64; 2],
        theme: Theme,
        em: f64,
        draw_bitmap: impl Fn(Bitmap) + 'static,
    ) -> Self {
        let right = subpixels(width);
        let bottom = subpixels(height);
        let mapping = Cartesian2d::new(0.0..width, 0.0..height, (0..right, 0..bottom));
        Self {
            area: backend.into_drawing_area().shrink((0, 0), (right, bottom)).apply_coord_spec(mapping),
            pixels_per_x: 1.0,
            pixels_per_y: 1.0,
            theme,
            em,
            font_correction: 1.0,
            draw_bitmap: Rc::new(draw_bitmap),
        }
    }

    /// The same pen with another font size.
    pub(super) fn with_font_size(&self, em: f64) -> Self {
        Self { area: self.area.clone(), em, draw_bitmap: self.draw_bitmap.clone(), ..*self }
    }

    /// A pen whose coordinates run from 0 to 1 across and up a rectangle. It can draw outside that too.
    pub(super) fn within(&self, frame: Rect) -> Self {
        let across = subpixels(frame.left)..subpixels(frame.right());
        let up = subpixels(frame.bottom())..subpixels(frame.top);
        Self {
            area: self.area.strip_coord_spec().apply_coord_spec(Cartesian2d::new(0.0..1.0, 0.0..1.0, (across, up))),
            pixels_per_x: frame.width,
            pixels_per_y: -frame.height,
            draw_bitmap: self.draw_bitmap.clone(),
            ..*self
        }
    }

    pub(super) fn finish(self) -> DrawResult<B> {
        self.area.present()
    }

    /// The point that lies this many CSS pixels to the right and down.
    pub(super) fn moved(&self, [x, y]: Point, right: f64, down: f64) -> Point {
        [x + right / self.pixels_per_x, y + down / self.pixels_per_y]
    }

    /// The displacement from one point to another, as CSS pixels `[right, down]`.
    pub(super) fn pixels_between(&self, [from_x, from_y]: Point, [to_x, to_y]: Point) -> [f64; 2] {
        [(to_x - from_x) * self.pixels_per_x, (to_y - from_y) * self.pixels_per_y]
    }

    fn style(&self, stroke: Stroke) -> ShapeStyle {
        let colour = stroke.ink.colour(self.theme).mix(stroke.opacity);
        colour.stroke_width(subpixels(stroke.width * self.em) as u32)
    }

    pub(super) fn line(&self, points: &[Point], stroke: Stroke) -> DrawResult<B> {
        let path = points.iter().copied().map(coordinates);
        let style = self.style(stroke);
        let Some(Dashes { dash, period, dots }) = stroke.dashes else {
            return self.area.draw(&PathElement::new(path.collect::<Vec<_>>(), style));
        };

        // plotters has dashed lines and dotted lines, so a pattern of both is drawn as one over the other.
        let length = |ems: f64| subpixels(ems * self.em).max(1);
        if dash > 0.0 {
            self.area.draw(&DashedPathElement::new(path.clone(), length(dash), length(period - dash), style))?;
        }
        let dot_radius = length(stroke.width / 2.0);
        let dot = move |centre| Circle::new(centre, dot_radius, style.filled());
        for &offset in dots {
            self.area.draw(&DottedPathElement::new(path.clone(), length(offset), length(period), dot))?;
        }
        Ok(())
    }

    pub(super) fn polygon(&self, points: impl Iterator<Item = Point>, stroke: Stroke) -> DrawResult<B> {
        let vertices: Vec<_> = points.map(coordinates).collect();
        self.area.draw(&Polygon::new(vertices, self.style(stroke)))
    }

    /// Fills the rectangle between two opposite corners.
    pub(super) fn rectangle(&self, corners: [Point; 2], stroke: Stroke) -> DrawResult<B> {
        self.area.draw(&Rectangle::new(corners.map(coordinates), self.style(stroke).filled()))
    }

    /// Fills a region with a grid of colours, given row by row from the top.
    pub(super) fn bitmap(&self, region: Region, columns: usize, pixels: Vec<[u8; 4]>) {
        let (left, bottom) = self.area.map_coordinate(&(region.left, region.bottom));
        let (right, top) = self.area.map_coordinate(&(region.right, region.top));
        let target =
            Rect { left: left.into(), top: top.into(), width: (right - left).into(), height: (bottom - top).into() };
        (self.draw_bitmap)(Bitmap { pixels, columns, target });
    }

    /// A symbol whose radius is in CSS pixels.
    pub(super) fn symbol(&self, at: Point, swatch: Swatch, radius: f64) -> DrawResult<B> {
        let centre = coordinates(at);
        let size = subpixels(radius);
        let offset = |right: f64, down: f64| self.moved(at, right * radius, down * radius);
        match swatch {
            Swatch::Line(stroke) => self.line(&[offset(-1.0, 0.0), offset(1.0, 0.0)], stroke),
            Swatch::Ringed(stroke) => {
                self.symbol(at, Swatch::Line(stroke), radius)?;
                self.symbol(at, Swatch::Dot(Stroke::fill(Ink::BACKGROUND)), RING_RADIUS * self.em)?;
                self.symbol(at, Swatch::Ring(stroke), RING_RADIUS * self.em)
            }
            Swatch::Block(stroke) => self.rectangle([offset(-1.0, -1.0), offset(1.0, 1.0)], stroke),
            Swatch::Frame(stroke) => {
                let top_left = offset(-1.0, -1.0);
                self.line(&[top_left, offset(1.0, -1.0), offset(1.0, 1.0), offset(-1.0, 1.0), top_left], stroke)
            }
            Swatch::Dot(stroke) => self.area.draw(&Circle::new(centre, size, self.style(stroke).filled())),
            Swatch::Ring(stroke) => self.area.draw(&Circle::new(centre, size, self.style(stroke))),
            Swatch::Cross(stroke) => self.area.draw(&Cross::new(centre, size, self.style(stroke))),
        }
    }

    /// One line of text, centred vertically on a point.
    pub(super) fn text(&self, at: Point, text: &str, ink: Ink, align: Align, font: Font) -> DrawResult<B> {
        if text.is_empty() {
            return Ok(());
        }
        let ems = if font == Font::Title { TITLE_SIZE } else { 1.0 };
        let size = ems * self.em * SUBPIXELS * self.font_correction;
        let weight = if matches!(font, Font::Bold | Font::Title) { FontStyle::Bold } else { FontStyle::Normal };
        let rotation = if font == Font::Rotated { FontTransform::Rotate270 } else { FontTransform::None };
        let anchor = match align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        let style = FontDesc::new(FontFamily::Name(FONT_FAMILIES), size, weight)
            .transform(rotation)
            .color(&ink.colour(self.theme))
            .pos(Pos::new(anchor, VPos::Center));
        self.area.draw(&Text::new(text, coordinates(at), style))
    }
}
