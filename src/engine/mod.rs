//! The mathematics: data × network × objective × optimiser, trained in Gram space. See `docs/method.md`.
//!
//! Each part imports only from those before it: `common` and `kernels`, `network`, `data`, `objective`, `train`,
//! `measure`.

mod common;
mod data;
mod kernels;
mod measure;
mod network;
mod objective;
mod train;

pub use common::batches::Batches;
pub use common::diverged::Diverged;
pub use common::random::RunSeed;
pub use data::distribution::{Data, DataModel};
pub use data::geometry::Geometry;
pub use data::layout::Layout;
pub use data::problem::Problem;
pub use data::setup::Setup;
pub use kernels::matrix::Matrix;
pub use measure::metric::Metric;
pub use measure::observer::{Interior, Observer};
pub use measure::test_set::TestSet;
pub use network::Network;
pub use objective::loss::Objective;
pub use train::optimiser::Optimiser;
pub use train::trainer::Trainer;
