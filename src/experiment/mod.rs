//! From a link to results: parameters, validation, presets, jobs, theory and exports. No web types.

pub mod export;
mod figure_id;
pub mod format;
mod link;
mod method;
mod navigation;
mod number;
mod params;
mod plan;
mod presets;
mod query;
mod refusal;
mod results;
mod runner;
mod settings;
mod sweep;
pub mod theory;
mod tour;
mod value;
mod viewing;

pub use figure_id::FigureId;
pub use link::{Link, Page, Refused};
pub use method::Method;
pub use params::{Group, Key, Kind, Param, Slider, Use};
pub use plan::{Plan, Unit};
pub use presets::{Disagreement, PRESETS, Paper, Preset};
pub use query::UnknownKey;
pub use refusal::Refusal;
pub use results::{Divergence, Results, Summary};
pub use runner::{Report, Runner};
pub use settings::Settings;
pub use sweep::{Axis, Panels, Sweep};
pub use tour::{Step, TOUR};
pub use value::{Per, Value};
pub use viewing::{Mode, Viewing};
