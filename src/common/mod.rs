//! What the training of any model needs: random streams, batches, SIMD kernels, and the names of metrics.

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
pub use optimiser::Optimiser;
pub use order::{ascending, quantile};
pub use random::RunSeed;
