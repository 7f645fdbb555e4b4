//! Shows an input patch or a filter of the synthetic two-layer network as an image, by choosing an orthonormal basis
//! whose axes are pixels.
//!
//! Each feature becomes a small shape, its `Glyph`. The `PixelBasis` places the glyphs, and turns all other directions
//! into speckle (pixel noise).

pub mod glyph;
pub mod pixel_basis;
