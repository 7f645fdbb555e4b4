//! From parameters to results: the table, the models behind it, plans and their runs, theory and exports.

pub mod export;
mod method;
mod models;
mod params;
mod run;
pub mod theory;

pub use method::{Method, Objective, Optimiser};
pub use models::{Memory, Model, Photos, Recipe, Shared, Snapshot, Synthetic, Trainable, Training};
pub use params::{
    Amount, DataKind, Group, Key, Kind, OutputScale, Param, Per, Refusal, Slider, Use, Value, Values, label, methods,
    one_of, whole,
};
pub use run::{
    Axis, Divergence, Panels, Plan, Recent, Report, Results, Runner, Settings, SharedResults, Summary, Sweep, Unit,
    View, Work,
};
