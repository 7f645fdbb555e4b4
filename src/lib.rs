//! Feature Learning Lab: two papers' experiments on Cutout, CutMix and SAM, retrained live in the browser.
//!
//! `docs/architecture.md` gives the order in which the modules may import each other.

pub mod common;
pub mod content;
pub mod experiment;
#[cfg(feature = "page")]
pub mod figures;
pub mod link;
pub mod photos;
#[cfg(feature = "page")]
pub mod plot;
pub mod synthetic;
pub mod text;
#[cfg(feature = "page")]
pub mod ui;
pub mod worker;
