//! The parts of the screen, from the masthead to the dock.

mod controls;
mod dialogs;
mod dock;
mod embed;
mod intro;
mod lab;
mod masthead;
mod slides;
mod stage;

pub use dialogs::dialog;
pub use dock::Dock;
pub use lab::Lab;
pub use masthead::Masthead;
pub use stage::Stage;
