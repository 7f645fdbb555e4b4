//! Colours and line styles. Each method has one colour and one dash everywhere.

use plotters::style::RGBColor;

use crate::experiment::Method;

/// The page's colour scheme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// Dark on light, which exports use too.
    Light,
    /// Light on dark.
    Dark,
}

/// A colour by its role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Paper,
    Text,
    Muted,
    Grid,
    Method(Method),
    /// The features of the label +1 or −1, in diagrams.
    Label(bool),
    /// The same in both themes.
    Fixed([u8; 3]),
}

/// After Okabe and Ito's colour-blind-safe palette, darkened or lightened to stand out from the page.
const METHOD_COLOURS: [[u32; 2]; 6] = [
    [0x0072b2, 0x56b4e9],
    [0xd55e00, 0xf5904a],
    [0x00875f, 0x2ec79a],
    [0xb8468a, 0xe891c2],
    [0x9a7400, 0xe6cf4a],
    [0x5b4bc4, 0xa99df5],
];

impl Theme {
    pub(super) fn colour(self, ink: Ink) -> RGBColor {
        let pair: [u32; 2] = match ink {
            Ink::Paper => [0xffffff, 0x14171c],
            Ink::Text => [0x1c2128, 0xe8eaed],
            Ink::Muted => [0x5b6470, 0xa3abb6],
            Ink::Grid => [0xe6e8ec, 0x2b3038],
            Ink::Method(method) => METHOD_COLOURS[method as usize],
            Ink::Label(true) => [0x2b4c8c, 0x8fb0f0],
            Ink::Label(false) => [0xa8422f, 0xf0a08f],
            Ink::Fixed([red, green, blue]) => return RGBColor(red, green, blue),
        };
        let [_, red, green, blue] = pair[self as usize].to_be_bytes();
        RGBColor(red, green, blue)
    }

    /// A stroke's colour, for CSS.
    pub fn css(self, stroke: Stroke) -> String {
        let RGBColor(red, green, blue) = self.colour(stroke.ink);
        format!("rgba({red},{green},{blue},{})", stroke.opacity)
    }
}

/// A line style. Lengths are in ems, so that lines grow with the type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub(super) ink: Ink,
    pub(super) opacity: f64,
    /// The line's width.
    pub width: f64,
    /// The lengths of dashes and gaps in turn; none for a solid line.
    pub dashes: &'static [f64],
}

impl Stroke {
    pub(super) const fn solid(ink: Ink, width: f64) -> Self {
        Self { ink, opacity: 1.0, width, dashes: &[] }
    }

    /// A method's line.
    pub fn of(method: Method) -> Self {
        const DASHES: [&[f64]; 6] = [
            &[],
            &[0.5, 0.36],
            &[0.9, 0.32, 0.02, 0.32],
            &[1.1, 0.4],
            &[0.02, 0.32],
            &[0.6, 0.3, 0.02, 0.3, 0.02, 0.3],
        ];
        Self { dashes: DASHES[method as usize], ..Self::solid(Ink::Method(method), 0.18) }
    }

    pub(super) const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

/// The sample beside a name in a legend or a tooltip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    /// A line.
    Line(Stroke),
    /// A filled area.
    Block(Stroke),
    /// A filled circle.
    Dot(Stroke),
    /// An open circle.
    Ring(Stroke),
    /// The mark of a diverged run.
    Cross(Stroke),
}
