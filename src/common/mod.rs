//! What the training of any model needs: seeded random streams, mini-batches, the optimiser's settings, SIMD kernels,
//! and the names of the metrics. Nothing here knows of a particular model's code.

mod batches;
mod diverged;
pub(crate) mod kernels;
mod metric;
mod optimiser;
mod order;
pub(crate) mod packed;
pub(crate) mod random;

pub use batches::Batches;
pub use diverged::Diverged;
pub use kernels::matrix::Matrix;
pub use metric::Metric;
pub use optimiser::OptimiserSettings;
pub use order::{ascending, quantile};
pub use random::RunSeed;
