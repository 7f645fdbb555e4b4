//! The figure of one training point, patch by patch: each method's output on each of its patches, beside the same for
//! its feature with fresh noise. A method that has memorised the noise gets the first right, but the second only by
//! luck.

mod figure;
mod table;

pub use figure::figure;
