//! The synthetic model of both papers: a two-layer network on points made of feature patches and noise patches.
//!
//! It is trained in *Gram space*, at a cost that does not depend on the dimension d. Let the rows of X be the training
//! set's distinct patches, and the rows of W the filters. The loss sees W only through the *pre-activations* Z = W·Xᵀ,
//! so its gradient is C·X, with *coefficients* C = ∂L/∂Z. With the *Gram matrix* G = X·Xᵀ, gradient descent is
//!
//! ```text
//! Z ← Z − η·C·G,    A ← A − η·C,    where W = W₀ + A·X.
//! ```
//!
//! This is exact. `docs/method.md` has the mathematics, and each folder holds one part of it:
//!
//! - `data` draws X and W₀, and `network` maps Z to each patch's output.
//! - `objective` has the losses of ERM, Cutout, CutMix and Mixup.
//! - `train` makes the updates. Start at [`GramTrainer`], which has an example.
//! - `measure` reads errors and other metrics off a network, and `picture` draws a vector as an image.

mod cache;
mod data;
mod measure;
mod network;
mod objective;
mod picture;
mod train;

pub use cache::DrawCache;
pub use data::distribution::{Data, DataModel};
pub use data::geometry::Geometry;
pub use data::layout::PointLayout;
pub use data::problem::Problem;
pub use data::sampler::Sampler;
pub use data::setup::SyntheticSetup;
pub use measure::examples::{MAX_EXAMPLES, example_points};
pub use measure::inspector::{Inspector, PatchResponse, SyntheticSnapshot};
pub use measure::lemmas::{AscentShift, FilterCoefficients};
pub use measure::observer::{Measurement, Observer};
pub use measure::race::{PointKind, Race, Standing};
pub use measure::sharpness::Sharpness;
pub use measure::test_set::{TestSet, TestSetSize};
pub use network::Network;
pub use objective::loss::SyntheticObjective;
pub use picture::glyph::Glyph;
pub use picture::pixel_basis::{PixelBasis, PlacedGlyph};
pub use train::trainer::GramTrainer;
