//! What the training of any model needs: seeded random streams, mini-batches, the optimiser's settings, SIMD kernels,
//! and the names of the metrics. Nothing here knows of a particular model's code.

mod batches;
mod diverged;
pub(crate) mod kernels;
mod metric;
mod optimiser;
pub(crate) mod packed;
mod quantile;
pub(crate) mod random;

pub use batches::Batches;
pub use diverged::Diverged;
pub use kernels::matrix::Matrix;
pub use metric::{Metric, Probes};
pub use optimiser::OptimiserSettings;
pub use quantile::quantile;
pub use random::RunSeed;
