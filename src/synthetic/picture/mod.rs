//! The basis in which a patch or a filter is an image.

pub mod frame;
pub mod glyph;
