//! What the papers predict for the present settings, and whether a run agrees.

mod boundary;
mod claims;
mod optimum;
mod predictions;

pub use boundary::Boundary;
pub use claims::{Claim, Finding, Verdict};
pub use optimum::cutmix_optimum;
pub use predictions::{Rarity, Speed, predicted_error, signal_to_noise, speeds, theorem_radius};
