//! plotters' elements, in the page's colours and sizes, on any backend.

use std::rc::Rc;

use plotters::coord::types::RangedCoordf64;
use plotters::element::{DashedPathElement, DottedPathElement};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::mark::{Align, Point};
use super::rect::Rect;
use super::style::{Dashes, Ink, Stroke, Swatch, Theme};
use super::text::Type;

/// Backend units in one CSS pixel. plotters takes whole coordinates, which would make curves jagged.
pub const FINE: f64 = 8.0;
/// The radius of a ring on a line, in ems.
const RING: f64 = 0.25;
const FONTS: &str = "Inter, Helvetica, Arial, sans-serif";

pub type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// A grid of colours to stretch over a rectangle.
pub struct Bitmap<'a> {
    /// Red, green, blue and alpha, row by row from the top.
    pub pixels: &'a [[u8; 4]],
    /// Pixels in a row.
    pub columns: usize,
    /// In the backend's units.
    pub target: Rect,
}

type Blit = Rc<dyn Fn(Bitmap)>;

/// Draws on a backend that is scaled by [`FINE`], with a theme and a type size.
pub struct Pen<B: DrawingBackend> {
    area: DrawingArea<B, Cartesian2d<RangedCoordf64, RangedCoordf64>>,
    /// CSS pixels in one unit of each coordinate.
    unit: [f64; 2],
    pub(super) theme: Theme,
    /// The type size in CSS pixels.
    pub(super) em: f64,
    /// What font sizes must be multiplied by to come out right on this backend.
    pub(super) font_correction: f64,
    blit: Blit,
    /// A text to write where each grid belongs, if those are put in later.
    pub(super) grid_place: &'static str,
}

fn fine(length: f64) -> i32 {
    (length * FINE).round() as i32
}

impl<B: DrawingBackend> Pen<B> {
    /// A pen whose coordinates are CSS pixels, on a sheet of this size. `blit` draws a grid of colours at once:
    /// plotters would draw a rectangle for each, or a bitmap that it cannot stretch.
    pub fn new(backend: B, [width, height]: [f64; 2], theme: Theme, em: f64, blit: impl Fn(Bitmap) + 'static) -> Self {
        let (across, down) = (fine(width), fine(height));
        let coordinates = Cartesian2d::new(0.0..width, 0.0..height, (0..across, 0..down));
        let area = backend.into_drawing_area().shrink((0, 0), (across, down)).apply_coord_spec(coordinates);
        Self { area, unit: [1.0; 2], theme, em, font_correction: 1.0, blit: Rc::new(blit), grid_place: "" }
    }

    /// The same pen with another type size.
    pub(super) fn sized(&self, em: f64) -> Self {
        Self { area: self.area.clone(), em, blit: self.blit.clone(), ..*self }
    }

    /// A pen whose coordinates run from 0 to 1 across and up a rectangle. It can draw outside that too.
    pub(super) fn within(&self, Rect { left, top, width, height }: Rect) -> Self {
        let pixels = (fine(left)..fine(left + width), fine(top + height)..fine(top));
        Self {
            area: self.area.strip_coord_spec().apply_coord_spec(Cartesian2d::new(0.0..1.0, 0.0..1.0, pixels)),
            unit: [width, -height],
            blit: self.blit.clone(),
            ..*self
        }
    }

    pub(super) fn finish(self) -> Drawn<B> {
        self.area.present()
    }

    /// The point that lies this many CSS pixels to the right and down.
    pub(super) fn moved(&self, point: Point, by: [f64; 2]) -> Point {
        [0, 1].map(|axis| point[axis] + by[axis] / self.unit[axis])
    }

    /// The CSS pixels, to the right and down, between two points.
    pub(super) fn distance(&self, from: Point, to: Point) -> [f64; 2] {
        [0, 1].map(|axis| (to[axis] - from[axis]) * self.unit[axis])
    }

    fn style(&self, stroke: Stroke) -> ShapeStyle {
        stroke.ink.colour(self.theme).mix(stroke.opacity).stroke_width(fine(stroke.width * self.em) as u32)
    }

    pub(super) fn line(&self, points: &[Point], stroke: Stroke) -> Drawn<B> {
        let (points, style) = (points.iter().map(|&[x, y]| (x, y)), self.style(stroke));
        let Some(Dashes { dash, period, dots }) = stroke.dashes else {
            return self.area.draw(&PathElement::new(Vec::from_iter(points), style));
        };
        let length = |ems: f64| fine(ems * self.em).max(1);
        if dash > 0.0 {
            self.area.draw(&DashedPathElement::new(points.clone(), length(dash), length(period - dash), style))?;
        }
        let radius = length(stroke.width / 2.0);
        dots.iter().try_for_each(|&start| {
            let dot = move |at| Circle::new(at, radius, style.filled());
            self.area.draw(&DottedPathElement::new(points.clone(), length(start), length(period), dot))
        })
    }

    pub(super) fn polygon(&self, points: &[Point], stroke: Stroke) -> Drawn<B> {
        self.area.draw(&Polygon::new(Vec::from_iter(points.iter().map(|&[x, y]| (x, y))), self.style(stroke)))
    }

    pub(super) fn block(&self, corners: [Point; 2], stroke: Stroke) -> Drawn<B> {
        self.area.draw(&Rectangle::new(corners.map(<(f64, f64)>::from), self.style(stroke).filled()))
    }

    /// Fills a region with a grid of colours, given row by row from the top.
    pub(super) fn grid(&self, [start, end]: [Point; 2], columns: usize, pixels: &[[u8; 4]]) -> Drawn<B> {
        let [(left, bottom), (right, top)] = [start, end].map(|[x, y]| self.area.map_coordinate(&(x, y)));
        let [left, top, width, height] = [left, top, right - left, bottom - top].map(f64::from);
        (self.blit)(Bitmap { pixels, columns, target: Rect { left, top, width, height } });
        self.text(start, self.grid_place, Ink::TEXT, Align::Left, Type::Plain)
    }

    /// A symbol whose radius is in CSS pixels.
    pub(super) fn symbol(&self, at: Point, swatch: Swatch, radius: f64) -> Drawn<B> {
        let (centre, size) = (<(f64, f64)>::from(at), fine(radius));
        match swatch {
            Swatch::Line(stroke) => self.line(&[-radius, radius].map(|side| self.moved(at, [side, 0.0])), stroke),
            Swatch::Ringed(stroke) => {
                self.symbol(at, Swatch::Line(stroke), radius)?;
                self.symbol(at, Swatch::Dot(Stroke::solid(Ink::PAPER, 0.0)), RING * self.em)?;
                self.symbol(at, Swatch::Ring(stroke), RING * self.em)
            }
            Swatch::Block(stroke) => self.block([-radius, radius].map(|side| self.moved(at, [side; 2])), stroke),
            Swatch::Frame(stroke) => {
                let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
                self.line(&corners.map(|corner: Point| self.moved(at, corner.map(|side| side * radius))), stroke)
            }
            Swatch::Dot(stroke) => self.area.draw(&Circle::new(centre, size, self.style(stroke).filled())),
            Swatch::Ring(stroke) => self.area.draw(&Circle::new(centre, size, self.style(stroke))),
            Swatch::Cross(stroke) => self.area.draw(&Cross::new(centre, size, self.style(stroke))),
        }
    }

    /// Text whose middle is at this height.
    pub(super) fn text(&self, at: Point, text: &str, ink: Ink, align: Align, kind: Type) -> Drawn<B> {
        let (size, weight, turn) = match kind {
            Type::Plain => (1.0, FontStyle::Normal, FontTransform::None),
            Type::Bold => (1.0, FontStyle::Bold, FontTransform::None),
            Type::Title => (1.08, FontStyle::Bold, FontTransform::None),
            Type::Upright => (1.0, FontStyle::Normal, FontTransform::Rotate270),
        };
        let side = match align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        let font = FontDesc::new(FontFamily::Name(FONTS), size * self.em * FINE * self.font_correction, weight);
        let style = font.transform(turn).color(&ink.colour(self.theme)).pos(Pos::new(side, VPos::Center));
        if text.is_empty() { Ok(()) } else { self.area.draw(&Text::new(text, <(f64, f64)>::from(at), style)) }
    }
}
