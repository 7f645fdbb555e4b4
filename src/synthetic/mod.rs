//! The papers' model: data × network × objective × optimiser, trained in Gram space. See `docs/method.md`.

mod data;
mod draws;
mod measure;
mod network;
mod objective;
mod picture;
mod train;

pub use data::distribution::{Data, DataModel};
pub use data::geometry::Geometry;
pub use data::layout::Layout;
pub use data::problem::Problem;
pub use data::sampler::Sampler;
pub use data::setup::Setup;
pub use draws::Draws;
pub use measure::exhibits::{MOST_EXHIBITS, exhibits, hard_points};
pub use measure::inspector::{Inspector, Interior, Response};
pub use measure::observer::Observer;
pub use measure::sharpness::Sharpness;
pub use measure::test_set::TestSet;
pub use network::Network;
pub use objective::loss::Objective;
pub use picture::frame::{Frame, Place};
pub use picture::glyph::Glyph;
pub use train::trainer::Trainer;
