//! The parameters: one table, their values, and how those are read.

mod choice;
mod kind;
mod reading;
mod refusal;
mod table;
mod value;
mod values;

pub use choice::{DataKind, OutputScale};
pub use kind::{Kind, Slider};
pub use reading::{methods, one_of, whole};
pub use refusal::{Refusal, label};
pub use table::{Group, Key, Param, Use, Values};
pub use value::{Amount, Per, Value};
