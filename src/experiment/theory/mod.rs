//! What Oh and Yun (2024, on Cutout and CutMix) and Chen et al. (2023, on SAM) predict for given settings, and whether
//! the results agree.
//!
//! `oh_yun` and [`chen`] list each paper's theorems as [`Claim`]s, each with its [`Assumption`]s, written in the
//! papers' own [`Symbols`]. A [`Finding`] is one claim judged against results. The other files compute what figures
//! draw beside the results.

mod assumption;
mod boundary;
pub mod chen;
mod claim;
mod contour;
mod finding;
mod oh_yun;
mod optimum;
mod predictions;
mod speeds;
mod symbols;

pub use assumption::{Assumption, Check};
pub use boundary::{Boundary, PowerLaw, TheoremFit};
pub use claim::Claim;
pub use contour::{GridPoint, branches};
pub use finding::{AGREEING_FRACTION, Finding, NewFailures, Verdict};
pub use optimum::{CutMixOptimum, cutmix_optimum};
pub use predictions::{FAR, Rarity, predicted_error};
pub use speeds::{Speed, speeds};
pub use symbols::Symbols;
