//! The papers' model: data × network × objective × optimiser, trained in Gram space. See `docs/method.md`.

mod data;
mod draws;
mod measure;
mod network;
mod objective;
mod train;

pub use data::distribution::{Data, DataModel};
pub use data::geometry::Geometry;
pub use data::layout::Layout;
pub use data::problem::Problem;
pub use data::setup::Setup;
pub use draws::Draws;
pub use measure::observer::{Interior, Observer};
pub use measure::test_set::TestSet;
pub use network::Network;
pub use objective::loss::Objective;
pub use train::optimiser::Optimiser;
pub use train::trainer::Trainer;
