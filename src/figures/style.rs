//! The colours, dashes and symbols that mean the same in every figure: one for each method, label and kind of line.
//!
//! Line widths, dashes and radii are in *ems*, multiples of the font size.

use crate::experiment::Method;
use crate::plot::{CROSS, Ink, LegendEntry, Mark, Point, Stroke};

/// A method's line width, in ems.
pub const LINE_WIDTH: f64 = 0.18;
/// The line of a value that theory gives, or of zero.
pub const THEORY: Stroke = Stroke::solid(Ink::MUTED, 0.08);
/// A dashed reference line.
pub const DASHED_GUIDE: Stroke = THEORY.dashed(0.2, 0.5, &[]);
/// The colour of the label +1, and of positive values in an image.
pub const POSITIVE: Ink = Ink { light: 0x2b4c8c, dark: 0x8fb0f0 };
/// The colour of the label −1, and of negative values in an image.
pub const NEGATIVE: Ink = Ink { light: 0xa8422f, dark: 0xf0a08f };

/// A method's line. The colours follow Okabe and Ito's colour-blind-safe palette, darkened or lightened to stand out
/// from the page. The dashes tell the methods apart in black and white.
pub fn line_of(method: Method) -> Stroke {
    // Each has a colour for either theme. `dashed` takes a dash's length, the pattern's period, and where its dots lie.
    let solid = |light, dark| Stroke::solid(Ink { light, dark }, LINE_WIDTH);
    match method {
        Method::Erm => solid(0x0072b2, 0x56b4e9),
        Method::Cutout => solid(0xd55e00, 0xf5904a).dashed(0.5, 0.86, &[]),
        Method::CutMix => solid(0x00875f, 0x2ec79a).dashed(0.9, 1.56, &[1.23]),
        Method::Sam => solid(0xb8468a, 0xe891c2).dashed(1.1, 1.5, &[]),
        Method::CutoutSam => solid(0x9a7400, 0xe6cf4a).dashed(0.0, 0.34, &[0.0]),
        Method::CutMixSam => solid(0x5b4bc4, 0xa99df5).dashed(0.6, 1.54, &[0.91, 1.23]),
        Method::Mixup => solid(0x7a4a21, 0xd9b38c).dashed(0.22, 0.56, &[]),
        Method::MixupSam => solid(0x3f5966, 0xb5ccd6).dashed(0.3, 1.0, &[0.65]),
    }
}

/// A method's colour.
pub fn ink_of(method: Method) -> Ink {
    line_of(method).ink
}

/// Crosses that mark where runs have diverged.
pub fn divergence_crosses(points: Vec<Point>) -> Mark {
    Mark::Symbols { points, swatch: CROSS, radius: 0.4 }
}

/// The legend's entry for the crosses that mark divergence.
pub fn divergence_legend_entry() -> LegendEntry {
    LegendEntry::new(CROSS, "Diverged")
}
