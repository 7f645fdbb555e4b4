//! What the state hears from the browser, and what it asks of it.

use super::action::{Action, Export};
use crate::experiment::{Report, Work};
use crate::figures::Scene;
use crate::worker::Failure;

pub enum Event {
    Asked(Action),
    /// The address has changed to this link, other than by an [`Effect::Address`].
    Arrived(String),
    /// The link of the reader's own talk, as stored by an earlier visit or another tab.
    Recalled(String),
    /// News of the job with this number.
    Trained(u32, Result<Vec<Report>, Failure>),
    /// News of this attempt to fetch the photographs: the share that has come, until they are installed.
    Fetched(u32, Result<Option<f64>, Failure>),
    Elapsed(Timer),
    /// An animation frame, with its time in milliseconds.
    Frame(f64),
    /// Something to tell the reader in passing.
    Told(String),
    /// The state is on the screen, which took this many milliseconds.
    Drawn(f64),
}

pub enum Effect {
    /// Drop any other work, and train this as the job with this number.
    Train(u32, Box<Work>),
    Cancel,
    /// Drop any other attempt, and make the one with this number.
    FetchPhotos(u32),
    /// Start a timer afresh, for this many milliseconds.
    Wait(Timer, u32),
    Forget(Timer),
    AwaitFrame,
    Address(Entry, String),
    Title(String),
    /// Leave one link's place for another: for its top, or for where it was left if that is given.
    Scroll {
        from: String,
        back_to: Option<String>,
    },
    FullScreen(bool),
    /// Copy this link as a whole address.
    Share(String),
    /// Copy a text, which is called this in the confirmation.
    Copy(String, &'static str),
    Save(Export, Scene),
    /// Keep the link of the reader's own talk.
    Store(String),
    SwitchTheme,
    /// Be dark or light whatever the reader chose, or leave it to them again.
    ImposeTheme(Option<bool>),
    /// Store the page for use offline, unless that is done or under way.
    KeepOffline,
    Reload,
}

/// How a link enters the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    New,
    Replace,
    /// Replace the present entry, once the link has stopped changing.
    ReplaceSoon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    /// Until the next picture.
    Picture,
    /// Keeps the time left up to date, even if the workers are silent.
    Tick,
    /// Until a slider or the timeline counts as at rest.
    Rest,
    Toast,
}

/// The effects of one event, in order.
pub struct Effects {
    /// When the event happened, in milliseconds.
    pub now: f64,
    pub list: Vec<Effect>,
}

impl Effects {
    pub fn at(now: f64) -> Self {
        Self { now, list: Vec::new() }
    }

    pub fn push(&mut self, effect: Effect) {
        self.list.push(effect);
    }
}
