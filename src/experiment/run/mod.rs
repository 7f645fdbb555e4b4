//! A checked experiment, its units of work, and their results.

mod axis;
mod plan;
mod recent;
mod results;
mod runner;
mod series;
mod settings;
mod sharing;
mod sweep;
#[cfg(not(target_arch = "wasm32"))]
mod threads;

pub use axis::{Axis, Panels};
pub use plan::{Plan, Unit, View};
pub use recent::{Recent, SharedResults};
pub use results::{Results, Work};
pub use runner::{Report, Runner};
pub use series::{Divergence, Summary};
pub use settings::Settings;
pub use sweep::Sweep;
