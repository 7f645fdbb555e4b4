//! The parameters of an experiment: their table, the subset that each data model (dataset) uses, their values, and how
//! values are parsed from text.

mod choice;
mod data_models;
mod kind;
mod reading;
mod refusal;
mod table;
mod value;
mod values;

pub use choice::{DataKind, OutputScale};
pub use data_models::{Asset, DataModelSpec, NetworkKind};
pub use kind::{NumberRange, ParamKind, Slider};
pub use reading::{one_of, parse_integer, parse_methods};
pub use refusal::{Refusal, label};
pub use table::{Key, MethodFamily, Param, ParamGroup, Values};
pub use value::{Amount, Per, Value};
