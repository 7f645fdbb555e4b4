//! The index of both papers: what each numbered part says, and which picture shows it.

mod chen;
mod entry;
mod index;
mod oh_yun;

pub use entry::{Entry, Sight};
pub use index::{INDEX, PaperIndex};
