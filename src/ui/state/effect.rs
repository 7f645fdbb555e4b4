//! The state's inputs from the browser ([`Event`]) and the side effects that it requests ([`Effect`]).
//!
//! A *link* is one configuration, as the URL encodes it: what to train, and how to show it. The strings here that hold
//! one are URLs from their `?` or `#` on.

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
    /// The URL has changed, other than by an [`Effect::WriteAddress`].
    Navigated(Visit),
    /// The link of the reader's own talk (slide deck), as stored by an earlier visit or another tab.
    TalkLoaded(String),
    /// The outcome of an [`Effect::StoreTalk`].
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
    /// Reports or a failure from the workers of one [`Effect::Train`].
    Trained {
        job: u32,
        news: Result<Vec<Report>, Failure>,
    },
    /// The answer to the last [`Effect::Mix`].
    Mixed(Result<MixedOutputs, Failure>),
    /// The progress or outcome of one [`Effect::FetchPhotos`].
    Downloaded {
        job: u32,
        news: DownloadNews,
    },
    Elapsed(Timer),
    /// An animation frame, with its time in milliseconds.
    Frame(f64),
    /// A message to show briefly.
    ShowToast(String),
    /// The state has been rendered, which took this long.
    Drawn {
        milliseconds: f64,
    },
}

/// One entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Visit {
    /// The URL from its `?` or `#` on.
    pub address: String,
    /// For an *aside* (a detour to another run), the stack of URLs to return to, the innermost last.
    pub origins: Vec<String>,
}

/// The status of a download of the Fashion-MNIST photos.
pub enum DownloadNews {
    /// The fraction received so far.
    Progress(f64),
    Installed,
    Failed(Failure),
}

/// Something for the browser to do.
pub enum Effect {
    /// Cancel any other training, and start this. Its events will carry the job's number.
    Train {
        job: u32,
        work: Box<Work>,
    },
    CancelTraining,
    /// Run trained networks on photos with part of another pasted in, as in CutMix.
    Mix(Box<MixRequest>),
    /// Cancel any other download, and fetch the photos. Its events will carry the job's number.
    FetchPhotos {
        job: u32,
    },
    CancelDownload,
    /// Start or restart a timer, for this many milliseconds.
    StartTimer(Timer, u32),
    CancelTimer(Timer),
    /// Send an [`Event::Frame`] at the next animation frame.
    AwaitFrame,
    WriteAddress(HistoryEntry, Visit),
    SetTitle(String),
    /// Save the scroll position of the link `from`, and scroll to the top. On a return, as by the browser's Back,
    /// `back_to` is the link whose saved position to restore instead.
    Scroll {
        from: String,
        back_to: Option<String>,
    },
    /// Enter full screen, or leave it.
    FullScreen(bool),
    /// Copy this link as an absolute URL.
    Share(String),
    /// Copy `text`. The confirmation reads "{noun} copied."
    Copy {
        text: String,
        noun: &'static str,
    },
    /// Download a table or a figure of these results.
    Save(Export, Scene),
    /// Keep the link of the reader's own talk for later visits.
    StoreTalk(String),
    /// Save the talk with this link as a file.
    SaveTalk(String),
    /// Open the browser's print dialog.
    Print,
    /// Acquire or release the screen wake lock.
    KeepAwake(bool),
    SwitchTheme,
    /// Apply an embed's theme, overriding the reader's choice.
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
    /// Replace the current entry, debounced until the URL stops changing.
    ReplaceSoon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    /// Fires when partial results are next due to be drawn.
    Picture,
    /// Keeps the time left up to date, even if the workers are silent.
    Tick,
    /// Fires when the toast should disappear.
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
