//! Feature Learning Lab: two papers' experiments on Cutout, CutMix and SAM, retrained live in the browser.
//!
//! Each module imports only from those before it: [`engine`], [`experiment`], [`worker`], `plot`, `ui`.

pub mod engine;
pub mod experiment;
#[cfg(feature = "page")]
pub mod plot;
#[cfg(feature = "page")]
pub mod ui;
pub mod worker;
