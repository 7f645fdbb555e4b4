//! The parts of the screen, from the masthead to the dock.

mod controls;
mod dialogs;
mod dock;
mod header;
mod intro;
mod lab;
mod slides;
mod stage;

pub use dialogs::dialog;
pub use dock::Dock;
pub use header::Masthead;
pub use lab::Lab;
pub use stage::Stage;
