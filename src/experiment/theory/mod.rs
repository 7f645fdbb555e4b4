//! What the papers predict for the present settings, and whether a run agrees.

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
pub use boundary::{Boundary, PowerLaw};
pub use claim::Claim;
pub use contour::branches;
pub use finding::{AGREEING_SHARE, Finding, NewFailures, Verdict};
pub use optimum::cutmix_optimum;
pub use predictions::{FAR, Rarity, predicted_error};
pub use speeds::{Speed, speeds};
pub use symbols::Symbols;
