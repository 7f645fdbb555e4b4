//! An experiment, from its parameters to its results.
//!
//! - `params` is the table of parameters, and says which of them each data model (dataset) has.
//! - `models` turns their [`Values`] into a network that can be trained.
//! - `run` validates them as a [`Plan`], divides that into [`Task`]s of one network each, trains those, and gathers the
//!   [`Results`].
//! - [`theory`] holds what the papers predict, and judges it against results.
//! - [`export`] writes results as CSV or JSON.

pub mod export;
mod method;
mod models;
mod params;
mod run;
pub mod theory;

pub use method::{Method, Objective, Optimiser};
pub use models::{Memory, Model, Photos, Recipe, Snapshot, Synthetic, Trainable, Training, TrainingCache};
pub use params::{
    Amount, Asset, DataKind, DataModelSpec, Key, MethodFamily, NetworkKind, NumberRange, OutputScale, Param,
    ParamGroup, ParamKind, Per, Refusal, Slider, Value, Values, label, one_of, parse_integer, parse_methods,
};
pub use run::{
    Axis, CellPosition, Divergence, PanelAxis, Plan, Recent, Report, Results, Runner, Settings, SharedResults, Summary,
    Sweep, SweepShape, Task, View, Work,
};
