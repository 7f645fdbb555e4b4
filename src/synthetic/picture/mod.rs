//! Shows a patch or a filter as an image, by choosing an orthonormal basis whose axes are pixels.
//!
//! Each feature becomes a small shape, its `Glyph`. The `PixelBasis` places the glyphs, and turns the rest into
//! speckle.

pub mod glyph;
pub mod pixel_basis;
