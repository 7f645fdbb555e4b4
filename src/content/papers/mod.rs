//! The Papers page's index of Oh and Yun (2024) and Chen et al. (2023): what each numbered part says, and which figure
//! shows it.

mod chen;
mod entry;
mod index;
mod oh_yun;

pub use entry::{Demo, Entry};
pub use index::{INDEX, PaperIndex};
