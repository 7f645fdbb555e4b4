//! A checked experiment, its units of work, and their results.

mod axis;
mod plan;
mod results;
mod runner;
mod settings;
mod sweep;

pub use axis::{Axis, Panels};
pub use plan::{Plan, Unit};
pub use results::{Divergence, Results, Summary};
pub use runner::{Report, Runner};
pub use settings::Settings;
pub use sweep::Sweep;
