//! The mathematics: data × network × objective × optimiser, trained in Gram space. See `docs/method.md`.

mod anchor;
mod batches;
mod data;
mod deferred;
mod filters;
mod geometry;
mod gradient;
mod inner_products;
mod logistic;
mod matrix;
mod measure;
mod metric;
mod network;
mod objective;
mod problem;
mod product;
mod random;
mod span;
mod staircase;
mod test_set;
mod trainer;

pub use batches::Batches;
pub use data::{Data, DataModel, Layout};
pub use geometry::Geometry;
pub use matrix::Matrix;
pub use measure::{Interior, Observer};
pub use metric::Metric;
pub use network::Network;
pub use objective::Objective;
pub use problem::{Problem, Setup};
pub use random::RunSeed;
pub use test_set::TestSet;
pub use trainer::{Diverged, Optimiser, Trainer};
