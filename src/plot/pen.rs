//! Drawing in CSS pixels on any plotters backend.

use plotters::backend::DrawingBackend;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, FontTransform, RGBColor, ShapeStyle};
use plotters_backend::DrawingErrorKind;

use super::chart::{Align, Point};
use super::style::{Ink, Stroke, Swatch, Theme};

/// Backend units in one CSS pixel. plotters takes whole coordinates, which would make curves jagged.
pub const FINE: f64 = 8.0;
const FONTS: &str = "Inter, Helvetica, Arial, sans-serif";

pub type Drawn<B> = Result<(), DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

/// A rectangle in CSS pixels, with y downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    /// Where a chart's point lies.
    pub fn pixel(&self, [x, y]: Point) -> Point {
        [self.left + x * self.width, self.top + (1.0 - y) * self.height]
    }

    /// The inverse of [`Self::pixel`].
    pub fn point(&self, [x, y]: Point) -> Point {
        [(x - self.left) / self.width, 1.0 - (y - self.top) / self.height]
    }
}

/// How a piece of text is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Plain,
    Title,
    Upright,
}

/// A backend that is scaled by [`FINE`], with a theme and a type size.
pub struct Pen<B> {
    /// Where it draws.
    pub backend: B,
    /// Its colours.
    pub theme: Theme,
    /// The type size in CSS pixels.
    pub em: f64,
    /// What font sizes must be multiplied by to come out right on this backend.
    pub font_correction: f64,
}

/// An estimate in ems that errs on the wide side, and is the same on every backend.
pub fn text_width(text: &str) -> f64 {
    text.chars().map(|sign| if " .,:;iljtrf()‖".contains(sign) { 0.36 } else { 0.63 }).sum()
}

fn fine(point: Point) -> (i32, i32) {
    point.map(|coordinate| (coordinate * FINE).round() as i32).into()
}

impl<B: DrawingBackend> Pen<B> {
    fn style(&self, stroke: Stroke) -> ShapeStyle {
        self.theme.colour(stroke.ink).mix(stroke.opacity).stroke_width((stroke.width * self.em * FINE).round() as u32)
    }

    pub(super) fn line(&mut self, points: &[Point], stroke: Stroke) -> Drawn<B> {
        let style = self.style(stroke);
        let pattern = Vec::from_iter(stroke.dashes.iter().map(|length| length * self.em));
        dashed(points, &pattern)
            .into_iter()
            .try_for_each(|dash| self.backend.draw_path(dash.into_iter().map(fine), &style))
    }

    pub(super) fn area(&mut self, points: &[Point], stroke: Stroke) -> Drawn<B> {
        self.backend.fill_polygon(points.iter().copied().map(fine), &self.style(stroke))
    }

    pub(super) fn block(&mut self, [a, b]: [Point; 2], stroke: Stroke) -> Drawn<B> {
        let [first, second] = [f64::min, f64::max].map(|pick| fine([pick(a[0], b[0]), pick(a[1], b[1])]));
        self.backend.draw_rect(first, second, &self.style(stroke), true)
    }

    /// An opaque mix of a colour with the paper's.
    pub(super) fn tint(&self, ink: Ink, strength: f64) -> Stroke {
        let [RGBColor(r, g, b), RGBColor(paper_r, paper_g, paper_b)] =
            [ink, Ink::Paper].map(|ink| self.theme.colour(ink));
        let mix =
            |(own, paper): (u8, u8)| (f64::from(paper) + strength * (f64::from(own) - f64::from(paper))).round() as u8;
        Stroke::solid(Ink::Fixed([(r, paper_r), (g, paper_g), (b, paper_b)].map(mix)), 0.0)
    }

    pub(super) fn symbol(&mut self, [x, y]: Point, swatch: Swatch, radius: f64) -> Drawn<B> {
        match swatch {
            Swatch::Line(stroke) => self.line(&[[x - radius, y], [x + radius, y]], stroke),
            Swatch::Block(stroke) => self.block([[x - radius, y - radius], [x + radius, y + radius]], stroke),
            Swatch::Dot(stroke) | Swatch::Ring(stroke) => self.backend.draw_circle(
                fine([x, y]),
                (radius * FINE) as u32,
                &self.style(stroke),
                matches!(swatch, Swatch::Dot(_)),
            ),
            Swatch::Cross(stroke) => [radius, -radius]
                .into_iter()
                .try_for_each(|rise| self.line(&[[x - radius, y - rise], [x + radius, y + rise]], stroke)),
        }
    }

    /// Text whose middle is at this height.
    pub(super) fn text(&mut self, at: Point, text: &str, ink: Ink, align: Align, kind: Type) -> Drawn<B> {
        let (size, weight) = if kind == Type::Title { (1.08, FontStyle::Bold) } else { (1.0, FontStyle::Normal) };
        let font = FontDesc::new(FontFamily::Name(FONTS), size * self.em * FINE * self.font_correction, weight);
        let font = font.transform(if kind == Type::Upright { FontTransform::Rotate270 } else { FontTransform::None });
        let anchor = Pos::new([HPos::Left, HPos::Center, HPos::Right][align as usize], VPos::Center);
        let style = font.color(&self.theme.colour(ink)).pos(anchor);
        if text.is_empty() { Ok(()) } else { self.backend.draw_text(text, &style, fine(at)) }
    }
}

/// Cuts a line into dashes. plotters' own dashes are of one length, and restart at each point.
fn dashed(points: &[Point], pattern: &[f64]) -> Vec<Vec<Point>> {
    let (Some(&first), Some(&(mut left))) = (points.first(), pattern.first()) else { return vec![points.to_vec()] };
    let mut pieces = vec![vec![first]];
    for pair in points.windows(2) {
        let (mut from, to) = (pair[0], pair[1]);
        let mut length = (to[0] - from[0]).hypot(to[1] - from[1]);
        while length > left {
            from = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * left / length);
            length -= left;
            left = pattern[pieces.len() % pattern.len()];
            pieces.last_mut().into_iter().for_each(|piece| piece.push(from));
            pieces.push(vec![from]);
        }
        left -= length;
        pieces.last_mut().into_iter().for_each(|piece| piece.push(to));
    }
    pieces.into_iter().step_by(2).collect()
}
