//! Each method has one colour and one dash everywhere.

use crate::experiment::Method;
use crate::plot::{CROSS, Ink, Stroke, Swatch};

/// The line of a value that theory gives.
pub const THEORY: Stroke = Stroke::solid(Ink::MUTED, 0.08);
/// The mark of a diverged run.
pub const DIVERGED: Swatch = CROSS;

/// After Okabe and Ito's colour-blind-safe palette, darkened or lightened to stand out from the page.
pub fn line_of(method: Method) -> Stroke {
    let solid = |light, dark| Stroke::solid(Ink { light, dark }, 0.18);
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

pub fn ink_of(method: Method) -> Ink {
    line_of(method).ink
}

/// The colour of what speaks for the label +1, or for −1.
pub const fn label_ink(is_positive: bool) -> Ink {
    if is_positive { Ink { light: 0x2b4c8c, dark: 0x8fb0f0 } } else { Ink { light: 0xa8422f, dark: 0xf0a08f } }
}
