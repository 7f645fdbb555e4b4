//! Colours, line styles and symbols. A colour is given for both themes, so a chart needs no theme until it is drawn.
//!
//! An *em* is the font size, as a unit of length.

use plotters::style::RGBColor;

/// The page's colour scheme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// Dark on light, which exports use too.
    Light,
    /// Light on dark.
    Dark,
}

/// A colour in each theme, as `0xrrggbb`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are the themes'")]
pub struct Ink {
    pub light: u32,
    pub dark: u32,
}

impl Ink {
    /// The background.
    pub const BACKGROUND: Self = Self { light: 0xffffff, dark: 0x14171c };
    /// Text.
    pub const TEXT: Self = Self { light: 0x1c2128, dark: 0xe8eaed };
    /// Labels and axes.
    pub const MUTED: Self = Self { light: 0x5b6470, dark: 0xa3abb6 };
    /// Grid lines.
    pub const GRID: Self = Self { light: 0xe6e8ec, dark: 0x2b3038 };

    /// A colour that is the same in both themes.
    pub fn fixed([red, green, blue]: [u8; 3]) -> Self {
        let colour = u32::from_be_bytes([0, red, green, blue]);
        Self { light: colour, dark: colour }
    }

    /// The opaque colour `strength`·self + (1 − `strength`)·background, as red, green, blue and alpha.
    pub(super) fn tinted(self, strength: f64, theme: Theme) -> [u8; 4] {
        let RGBColor(red, green, blue) = self.colour(theme);
        let RGBColor(back_red, back_green, back_blue) = Self::BACKGROUND.colour(theme);
        // Adding a half rounds to the nearest, without the cost of `round` for each cell of a heatmap.
        let mix = |own: u8, back: u8| (f64::from(back) + strength * (f64::from(own) - f64::from(back)) + 0.5) as u8;
        [mix(red, back_red), mix(green, back_green), mix(blue, back_blue), u8::MAX]
    }

    pub(super) fn colour(self, theme: Theme) -> RGBColor {
        let packed = match theme {
            Theme::Light => self.light,
            Theme::Dark => self.dark,
        };
        let [_, red, green, blue] = packed.to_be_bytes();
        RGBColor(red, green, blue)
    }
}

/// The style of a line, or of a filled shape. Lengths are in ems, so that lines grow with the font.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// The line's or the fill's colour.
    pub ink: Ink,
    /// From 0 (transparent) to 1 (opaque).
    pub opacity: f64,
    /// The line's width.
    pub width: f64,
    /// The dash pattern, or `None` for a solid line.
    pub dashes: Option<Dashes>,
}

/// A pattern that repeats along a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dashes {
    /// The length of the dash that the pattern starts with.
    pub dash: f64,
    /// The length of the whole pattern.
    pub period: f64,
    /// The distance of each dot from the pattern's start.
    pub dots: &'static [f64],
}

impl Stroke {
    /// An opaque, unbroken line.
    pub const fn solid(ink: Ink, width: f64) -> Self {
        Self { ink, opacity: 1.0, width, dashes: None }
    }

    /// The style of a filled shape, which has no line width.
    pub const fn fill(ink: Ink) -> Self {
        Self::solid(ink, 0.0)
    }

    /// This stroke at another width.
    pub const fn with_width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    /// This stroke with a repeating pattern: see [`Dashes`] for the three lengths.
    pub const fn dashed(self, dash: f64, period: f64, dots: &'static [f64]) -> Self {
        Self { dashes: Some(Dashes { dash, period, dots }), ..self }
    }

    /// This stroke at another opacity.
    pub const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

/// A symbol: on a chart, or as the sample beside a name in a legend or a tooltip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    /// A line.
    Line(Stroke),
    /// A line through a ring.
    Ringed(Stroke),
    /// A filled area.
    Block(Stroke),
    /// An open square.
    Frame(Stroke),
    /// A filled circle.
    Dot(Stroke),
    /// An open circle.
    Ring(Stroke),
    /// A cross.
    Cross(Stroke),
}
