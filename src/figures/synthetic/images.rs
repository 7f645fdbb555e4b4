//! Draws signed pixel values as an image, in the colours of the two labels. Patches and filters are both drawn this
//! way.
//!
//! A vector becomes pixels through a `PixelBasis`, in which each feature is a small shape, its *glyph*, and all other
//! directions are *speckle*. The words that go with such images are here too. Line widths are in *ems*, multiples of
//! the font size.

use crate::figures::style::{NEGATIVE, POSITIVE};
use crate::plot::{Fill, Ink, Mark, Region, Stroke};
use crate::synthetic::PixelBasis;

/// With at least this many dimensions per pixel, the caption calls an image a crop.
const MIN_DIMENSIONS_PER_PIXEL_OF_CROP: f64 = 2.0;
/// The line around an image.
pub const OUTLINE: Stroke = Stroke::solid(Ink::MUTED, 0.06).faded(0.6);

/// An image with its outline. Its pixels run row by row from the bottom, and saturate at ±`limit`.
pub fn image(region: Region, columns: usize, pixels: &[f32], limit: f32) -> Vec<Mark> {
    let fill = |&value: &f32| Fill::Colour {
        ink: if value > 0.0 { POSITIVE } else { NEGATIVE },
        strength: (value.abs() / limit).min(1.0).into(),
    };
    vec![Mark::Raster { region, columns, fills: pixels.iter().map(fill).collect() }, Mark::outline(region, OUTLINE)]
}

/// A label, or the sign of an output, as text.
pub fn label_text(label: f32) -> &'static str {
    if label > 0.0 { "+1" } else { "−1" }
}

/// A sentence for a caption, if the dimension `d` is too small for a true image, or far above its number of pixels.
pub fn dimension_note(basis: &PixelBasis, d: f64) -> &'static str {
    let pixels = (basis.columns * basis.rows) as f64;
    if !basis.has_speckle {
        " There are too few dimensions for a picture, so only the glyphs' coefficients are drawn."
    } else if d >= MIN_DIMENSIONS_PER_PIXEL_OF_CROP * pixels {
        " Each image is a crop, with a pixel for only some of the d dimensions."
    } else {
        ""
    }
}
