//! The page's state and its transitions, in plain Rust: events come in, and effects go out.

mod action;
mod bar;
mod effect;
mod form;
mod history;
mod lab;
mod motion;
mod notices;
mod playback;
mod route;
mod session;
mod shortcuts;
mod slides;
#[cfg(test)]
mod tests;

pub use action::{Action, Dialog, Export, Revision, Transport, edit};
pub use bar::{Bar, Clock};
pub use effect::{Effect, Effects, Entry, Event, Timer};
pub use form::{Axes, Form, Setting, Typed};
pub use lab::{Age, State};
pub use motion::Reach;
pub use notices::Notice;
pub use session::Picture;
pub use shortcuts::{Focus, Press, SHORTCUTS};
pub use slides::Slides;
