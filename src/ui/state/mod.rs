//! The page's state, in plain Rust with no browser in it, so that tests can drive it.
//!
//! [`State::update`] takes an [`Event`] and answers with [`Effect`]s, which the browser's side carries out. Components
//! see only small values made from the state, such as [`Form`] and [`Bar`].

mod action;
mod autoplay;
mod bar;
mod effect;
mod form;
mod gesture;
mod handout;
mod lookahead;
mod mixing;
mod moving;
mod notices;
mod page_state;
mod perform;
mod picture;
mod playback;
mod presenting;
mod route;
mod session;
mod setting;
mod shortcuts;
mod slides;
mod talk_list;
#[cfg(test)]
mod tests;

pub use action::{Action, Dialog, Export, SlideEdit, SliderMove, TimelineAction, edit};
pub use bar::{Bar, TimelineState};
pub use effect::{DownloadNews, Effect, Effects, Event, HistoryEntry, Timer, Visit};
pub use form::{AxesForm, Form};
pub use handout::HandoutPage;
pub use notices::{COPY_REFUSED, Notice};
pub use page_state::{Freshness, State};
pub use picture::{Picture, Pictures};
pub use setting::{FieldText, Setting};
pub use shortcuts::{Focus, KeyPress, PRINT_KEYS, SHORTCUTS};
pub use talk_list::TalkList;
