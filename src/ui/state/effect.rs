//! What the state hears from the browser, and what it asks of it.

use super::action::{Action, Export};
use crate::experiment::{Report, Work};
use crate::figures::Scene;
use crate::link::ThemeChoice;
use crate::photos::{MixRequest, MixedOutputs};
use crate::worker::Failure;

/// Something that has happened.
pub enum Event {
    /// The reader asks for something.
    Action(Action),
    /// The address has changed to this, other than by an [`Effect::WriteAddress`].
    Navigated(Visit),
    /// The link of the reader's own talk, as stored by an earlier visit or another tab.
    TalkLoaded(String),
    /// How an [`Effect::StoreTalk`] went.
    TalkStored {
        has_succeeded: bool,
    },
    /// The browser refused to copy this text.
    CopyRefused(String),
    /// The page is stored for use offline.
    KeptOffline,
    /// The reader has not asked for reduced motion.
    MotionAllowed,
    VisibilityChanged {
        is_hidden: bool,
    },
    /// News from the workers of one [`Effect::Train`].
    Trained {
        job: u32,
        news: Result<Vec<Report>, Failure>,
    },
    /// The answer to the last [`Effect::Mix`].
    Mixed(Result<MixedOutputs, Failure>),
    /// News of one [`Effect::FetchPhotos`].
    Downloaded {
        job: u32,
        news: DownloadNews,
    },
    Elapsed(Timer),
    /// An animation frame, with its time in milliseconds.
    Frame(f64),
    /// Something to tell the reader in passing.
    ShowToast(String),
    /// The state is on the screen, which took this long.
    Drawn {
        milliseconds: f64,
    },
}

/// One entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Visit {
    /// From its `?` or `#` on.
    pub address: String,
    /// If it is an aside, the address that it was opened from, last, and so on outwards.
    pub origins: Vec<String>,
}

/// How a download of the photos stands.
pub enum DownloadNews {
    /// This fraction has come.
    Progress(f64),
    Installed,
    Failed(Failure),
}

/// Something for the browser to do.
pub enum Effect {
    /// Drop any other work, and train this. Its news will carry the job's number.
    Train {
        job: u32,
        work: Box<Work>,
    },
    CancelTraining,
    /// Run trained networks on mixed photographs.
    Mix(Box<MixRequest>),
    /// Drop any other download, and start one. Its news will carry the job's number.
    FetchPhotos {
        job: u32,
    },
    CancelDownload,
    /// Start a timer afresh, for this many milliseconds.
    StartTimer(Timer, u32),
    CancelTimer(Timer),
    /// Send an [`Event::Frame`] at the next animation frame.
    AwaitFrame,
    WriteAddress(HistoryEntry, Visit),
    SetTitle(String),
    /// Leave one link's place for another: for its top, or for where it was left if that is given.
    Scroll {
        from: String,
        back_to: Option<String>,
    },
    /// Enter full screen, or leave it.
    FullScreen(bool),
    /// Copy this link as a whole address.
    Share(String),
    /// Copy a text, which the confirmation calls by this noun.
    Copy {
        text: String,
        noun: &'static str,
    },
    Save(Export, Scene),
    /// Keep the link of the reader's own talk for later visits.
    StoreTalk(String),
    /// Save the talk with this link as a file.
    SaveTalk(String),
    /// Open the browser's print dialog.
    Print,
    /// Keep the screen from dimming, or let it again.
    KeepAwake(bool),
    SwitchTheme,
    /// Take an embed's theme, whatever the reader chose.
    ImposeTheme(ThemeChoice),
    /// Store the page for use offline, unless that is done or under way.
    KeepOffline,
    Reload,
}

/// How an address enters the browser's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryEntry {
    New,
    Replace,
    /// Replace the present entry, once the address has stopped changing.
    ReplaceSoon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    /// Until the next picture of unfinished results.
    Picture,
    /// Keeps the time left up to date, even if the workers are silent.
    Tick,
    /// Until a passing message goes.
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
