//! The Yew components for the pages and their main regions, from the header (`masthead`) to the bar of progress and
//! downloads (`dock`).

mod contents;
mod controls;
mod dialogs;
mod dock;
mod embed;
mod handout;
mod intro;
mod lab;
mod masthead;
mod papers;
mod slides;
mod stage;
mod words;

pub use dialogs::dialog;
pub use dock::Dock;
pub use handout::handout;
pub use lab::Lab;
pub use masthead::Masthead;
pub use papers::papers;
pub use stage::Stage;
