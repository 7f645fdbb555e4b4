//! From checked parameters to results.
//!
//! A [`Plan`] is a grid of *cells*, each with its own [`Settings`]; training curves are a plan of one cell. Each cell
//! is trained in several *runs*, which are repeats with different seeds, and with each method. One cell, run and method
//! make a [`Task`], which is one network. A [`Runner`] trains tasks and gives [`Report`]s, and [`Results`] gathers
//! those.

mod axis;
mod panel_axis;
mod plan;
mod recent;
mod results;
mod runner;
mod series;
mod settings;
mod sharing;
mod sweep;
mod swept_values;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
mod work;

pub use axis::Axis;
pub use panel_axis::PanelAxis;
pub use plan::{Plan, Task, View};
pub use recent::{Recent, SharedResults};
pub use results::Results;
pub use runner::{Report, Runner};
pub use series::{Divergence, Summary};
pub use settings::Settings;
pub use sweep::{CellPosition, Sweep, SweepShape};
pub use work::Work;
