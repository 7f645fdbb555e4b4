//! The whole state of the page, and how it answers each event.
//!
//! `perform.rs` handles the reader's actions, `moving.rs` navigation between links, and `presenting.rs` talks.
//!
//! - A *link* is one valid configuration: what to train, and how to show it. A *talk* is a slide deck of links.
//! - A *location* is a link with the talk that it is a slide of, and the *address* is a location as a URL.
//! - A *refusal* is a validation error: a value outside its limits, or a violated constraint between values.
//! - The *picture* is the results that are on the screen. It lags the link while new settings are trained.
//! - An *aside* is a run opened from a note or a heatmap's cell, and an *embed* is one figure in an iframe.

use std::rc::Rc;

use super::action::{Action, Dialog, SliderMove};
use super::effect::{Effect, Effects, Event, Timer, Visit};
use super::gesture::Gesture;
use super::picture::{Picture, Pictures};
use super::playback::Playback;
use super::route::Route;
use super::session::{Halt, Progress, Session};
use super::slides::Slides;
use crate::experiment::Refusal;
use crate::link::{self, Link, Location, Query, Warning};

const TOAST_MS: u32 = 3000;
/// A first run that ends within this time is not disturbed by storing the page for use offline.
const SHORT_RUN_SECONDS: f64 = 1.0;

pub struct State {
    /// What is shown. After a refusal, this is the requested location without its invalid values.
    pub(super) location: Location,
    /// The link as the address gave it, before any edits. An embed resets to its values.
    pub(super) authored: Rc<Link>,
    pub(super) warnings: Vec<Warning>,
    /// The message about diverged runs that the reader last dismissed. It stays hidden until it says something else.
    pub(super) dismissed_divergences: Vec<String>,
    pub(super) refusals: Vec<Refusal>,
    /// Invalid edits, kept so that their fields still show what was typed. They are retried with each new edit, which
    /// may make them valid, as when fewer patches make room for more points.
    pub(super) held: Query,
    /// A dragged slider's newest value, deferred until the previous value's results are drawn or time out. Restarting
    /// training at every move would never show a result.
    pub(super) waiting_drag: Option<SliderMove>,
    /// The address from before the current slider drag, or `None` outside a drag. The release compares
    /// against it to decide whether the drag needs a history entry.
    pub(super) drag_start: Option<String>,
    /// The slider release that made the current history entry, so that quick successive moves can share that entry.
    pub(super) gesture: Option<Gesture>,
    /// The way back from an aside, and the unsaved changes to visited slides.
    pub(super) route: Route,
    /// The last link of each kind of network (synthetic or convolutional), restored when the reader switches back.
    pub(super) other_networks: Vec<Rc<Link>>,
    /// The reader's own talk.
    pub(super) slides: Slides,
    /// The training, and the picture of its results.
    pub(super) session: Session,
    pub(super) playback: Playback,
    /// The ids of the tour steps that must not autoplay: they have already played, or the reader acted on them first.
    pub(super) played_steps: Vec<&'static str>,
    /// Whether the reader has not asked for reduced motion.
    pub(super) allows_motion: bool,
    pub(super) dialog: Option<Dialog>,
    pub(super) toast: Option<String>,
    /// Text that the browser refused to copy, which stays visible for manual copying.
    pub(super) uncopied: Option<String>,
    /// Whether printing waits for the slides to be trained.
    pub(super) is_print_pending: bool,
    /// Whether the browser tab is hidden.
    pub(super) is_hidden: bool,
    /// Whether the service worker has cached the page for use offline.
    pub(super) is_kept_offline: bool,
    /// Whether a screen wake lock is requested, as it is while presenting.
    pub(super) keeps_awake: bool,
    /// Whether the link's final picture is on the canvases.
    pub(super) is_done: bool,
    /// The time of the last event, in milliseconds.
    now: f64,
}

/// The page's `data-status` attribute, which the styles, `boot.js` and the browser tests read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Running,
    Done,
    Error,
}

/// Whether the picture matches the settings in the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Current,
    /// The picture is of earlier settings, but is not dimmed, since the new one is expected within milliseconds.
    Stale,
    /// The picture is of earlier settings, and is dimmed, since the new one is slow to come or will not come.
    Late,
}

impl State {
    /// The state for the address that the page opens with.
    pub fn new(visit: Visit, effects: &mut Effects) -> Self {
        let parsed = link::parse(&visit.address);
        let mut state = Self {
            location: parsed.location.clone(),
            authored: parsed.location.link.clone(),
            warnings: Vec::new(),
            dismissed_divergences: Vec::new(),
            refusals: Vec::new(),
            held: Query::default(),
            waiting_drag: None,
            drag_start: None,
            gesture: None,
            other_networks: Vec::new(),
            route: Route::default(),
            slides: Slides::default(),
            session: Session::new(parsed.location.clone()),
            playback: Playback::default(),
            played_steps: Vec::new(),
            allows_motion: false,
            dialog: None,
            toast: None,
            uncopied: None,
            is_print_pending: false,
            is_hidden: false,
            is_kept_offline: false,
            keeps_awake: false,
            is_done: false,
            now: effects.now,
        };
        state.arrive(parsed, &visit.origins, effects);
        state
    }

    /// Handles an event, and returns whether the page must be rendered.
    ///
    /// Any event may also start autoplay, background training, or a request for *mixes*: the networks' outputs on
    /// photos with part of another pasted in, as in CutMix.
    pub fn update(&mut self, event: Event, effects: &mut Effects) -> bool {
        self.now = effects.now;
        let has_changed = self.handle(event, effects);
        let has_begun_playing = self.start_autoplay(effects);
        self.session.ask_for_mixes(effects);
        self.attend_to_presenter(effects) || has_changed || has_begun_playing
    }

    fn handle(&mut self, event: Event, effects: &mut Effects) -> bool {
        match event {
            Event::Action(action) => {
                self.end_autoplay_for(&action);
                self.perform(action, effects);
            }
            Event::Navigated(visit) => {
                self.end_autoplay();
                self.arrive(link::parse(&visit.address), &visit.origins, effects);
            }
            Event::TalkLoaded(address) => self.load_slides(&address, effects),
            Event::TalkStored { has_succeeded } => self.slides.is_unstored = !has_succeeded,
            Event::CopyRefused(text) => self.uncopied = Some(text),
            Event::KeptOffline => self.is_kept_offline = true,
            Event::VisibilityChanged { is_hidden } => {
                self.is_hidden = is_hidden;
                return false;
            }
            Event::MotionAllowed => self.allows_motion = true,
            Event::Trained { job, news } => return self.session.on_reports(job, news, effects),
            Event::Mixed(answer) => self.session.on_mixed(answer, effects),
            Event::Downloaded { job, news } => self.session.on_download(job, news, effects),
            Event::Elapsed(Timer::Picture) => return self.session.show_progress(effects),
            Event::Elapsed(Timer::Tick) => self.session.tick(effects),
            Event::Elapsed(Timer::Toast) => self.toast = None,
            Event::Frame(time) => {
                let has_moved =
                    self.move_timeline(|playback, results, viewing| playback.on_frame(time, results, viewing), effects);
                // The frame that ends playback turns Pause back into Play, even if the step is the same.
                return has_moved || !self.playback.is_playing();
            }
            Event::ShowToast(text) => self.show_toast(text, effects),
            Event::Drawn { milliseconds } => return self.on_drawn(milliseconds, effects),
        }
        true
    }

    pub(super) fn show_toast(&mut self, text: String, effects: &mut Effects) {
        self.toast = Some(text);
        effects.push(Effect::StartTimer(Timer::Toast, TOAST_MS));
    }

    /// After a render, applies any deferred slider move, or marks the picture as final. Returns whether the page must
    /// be rendered again.
    fn on_drawn(&mut self, milliseconds: f64, effects: &mut Effects) -> bool {
        self.session.on_drawn(milliseconds);
        if !self.session.awaits_first_picture()
            && let Some(drag) = self.waiting_drag.take()
        {
            self.perform(Action::Drag(drag), effects);
            return true;
        }
        if self.is_connection_idle() {
            effects.push(Effect::KeepOffline);
        }
        let has_just_ended = self.is_settled() && self.status() == Status::Running;
        self.is_done |= has_just_ended;
        has_just_ended
    }

    /// Whether caching the page for use offline would not delay its first picture: nothing is pending, or the workers
    /// have all their files and are in a long run, which may never end.
    fn is_connection_idle(&self) -> bool {
        let is_in_long_run = |progress: Progress| progress.fraction > 0.0 && progress.seconds >= SHORT_RUN_SECONDS;
        self.is_settled() || self.progress().is_some_and(is_in_long_run)
    }

    /// Whether nothing is pending: no training, download, outputs on mixed photos or deferred slider move.
    pub(super) fn is_settled(&self) -> bool {
        let is_working = self.progress().is_some() || self.session.downloaded_fraction().is_some();
        !is_working && !self.session.awaits_mixes() && self.waiting_drag.is_none()
    }
}

/// Read-only accessors for the components.
impl State {
    pub fn location(&self) -> &Location {
        &self.location
    }

    pub fn link(&self) -> &Rc<Link> {
        &self.location.link
    }

    /// The location that the current aside was opened from.
    pub fn origin(&self) -> Option<&Location> {
        self.route.origins().last()
    }

    /// Whether there is a talk to list: the reader's own, one that is open, or one that Undo can bring back.
    pub fn has_talk(&self) -> bool {
        !self.slides.links().is_empty() || self.slides.can_undo() || self.location.talk.is_some()
    }

    /// Whether the current slide is of the reader's own talk, and has valid unsaved changes.
    pub fn can_save_slide(&self) -> bool {
        self.slides.is_shown_at(&self.location) && self.refusals.is_empty() && self.location.is_changed_slide()
    }

    pub fn uncopied(&self) -> Option<&str> {
        self.uncopied.as_deref()
    }

    /// Why training ended early, if it did. A page without figures reports `None`, but the session stays halted, so the
    /// notice reappears when the reader goes back to the figures.
    pub(super) fn halt(&self) -> Option<&Halt> {
        self.session.halt().filter(|_| self.location.has_figures())
    }

    pub fn picture(&self) -> &Picture {
        self.session.picture()
    }

    pub fn pictures(&self) -> Pictures {
        self.session.pictures()
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.dialog
    }

    pub fn toast(&self) -> Option<&str> {
        self.toast.as_deref()
    }

    pub fn status(&self) -> Status {
        if !self.refusals.is_empty() || self.halt().is_some() {
            Status::Error
        } else if self.is_done {
            Status::Done
        } else {
            Status::Running
        }
    }

    /// While a field holds a refused value, the picture is not of the settings that the controls show.
    pub fn freshness(&self) -> Freshness {
        if self.held != Query::default() {
            Freshness::Late
        } else if self.session.awaits_first_picture() {
            Freshness::Stale
        } else if self.session.is_stale() || self.picture().link.plan != self.link().plan {
            Freshness::Late
        } else {
            Freshness::Current
        }
    }

    /// How far training has got, while it goes on.
    pub(super) fn progress(&self) -> Option<Progress> {
        self.session.progress(self.now)
    }
}
