//! The link, which is the page's whole state: reading it, writing it, and moving on from it.

mod changes;
mod editing;
mod keys;
mod meaning;
mod navigation;
mod page;
mod pasted;
mod preset_choice;
mod query;
mod remarks;
mod talk;
mod viewing;
mod whole;

pub use page::Page;
pub use preset_choice::PresetChoice;
pub use query::UnknownKey;
pub use talk::Talk;
pub use viewing::{Mode, Pin, THEMES, Viewing};
pub use whole::{Changes, Link, Refused};
