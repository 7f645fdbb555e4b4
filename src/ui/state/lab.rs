//! The whole state: turns what the user asks for into new links, and new links into work.

use std::rc::Rc;

use super::action::{Action, Changes, Dialog};
use super::effect::{Effect, Effects, Entry, Event, Timer};
use super::history::Gesture;
use super::motion::{Motion, Reach};
use super::playback::Playback;
use super::session::{Halt, Picture, Progress, Session};
use crate::experiment::{Refusal, Results};
use crate::link::{Link, Mode, Refused, Viewing};

const TOAST_MS: u32 = 3000;

pub struct State {
    /// The last link that kept the rules, or a refused one's repair.
    link: Rc<Link>,
    /// The heatmap whose cell these curves are. A clicker or an iframe has no Back button to return there.
    map: Option<Rc<Link>>,
    refusals: Vec<Refusal>,
    /// A slider's newest value, which waits until the last one has had its chance to be seen.
    dragged: Option<Changes>,
    session: Session,
    playback: Playback,
    motion: Motion,
    gesture: Gesture,
    dialog: Option<Dialog>,
    toast: Option<String>,
    /// Whether the link's final picture is on the canvases.
    is_done: bool,
    now: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Running,
    Done,
    Error,
}

/// How the picture stands to the settings in the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Age {
    Current,
    /// It is of other settings, but their own picture is expected at once.
    Stale,
    Late,
}

impl State {
    /// The state for the link that the page opens with.
    pub fn new(text: &str, effects: &mut Effects) -> Self {
        let parsed = Link::parse(text);
        let link = Rc::new(parsed.as_ref().unwrap_or_else(|refused| &refused.repaired).clone());
        let mut state = Self {
            session: Session::new(link.clone()),
            link,
            map: None,
            refusals: Vec::new(),
            dragged: None,
            playback: Playback::default(),
            motion: Motion::default(),
            gesture: Gesture::default(),
            dialog: None,
            toast: None,
            is_done: false,
            now: effects.now,
        };
        state.follow(parsed, effects);
        state
    }

    /// Tells whether the page must be rendered.
    pub fn update(&mut self, event: Event, effects: &mut Effects) -> bool {
        self.now = effects.now;
        match event {
            Event::Asked(action) => self.perform(action, effects),
            Event::Arrived(text) => self.follow(Link::parse(&text), effects),
            Event::Trained(job, news) => return self.session.hear(job, news, effects),
            Event::Elapsed(Timer::Picture) => return self.session.redraw(effects),
            Event::Elapsed(Timer::Tick) => self.session.tick(effects),
            Event::Elapsed(Timer::Rest) => self.motion.advance(),
            Event::Elapsed(Timer::Toast) => self.toast = None,
            Event::Frame(time) => {
                let has_moved =
                    self.review(|playback, results, viewing| playback.advance(time, results, viewing), effects);
                return has_moved || !self.playback.is_playing();
            }
            Event::Told(text) => {
                self.toast = Some(text);
                effects.push(Effect::Wait(Timer::Toast, TOAST_MS));
            }
            Event::Drawn(milliseconds) => return self.note_drawn(milliseconds, effects),
        }
        true
    }

    fn perform(&mut self, action: Action, effects: &mut Effects) {
        match action {
            Action::Open(text) => {
                self.follow(Link::parse(&text), effects);
                effects.list.insert(0, Effect::Address(Entry::New, text));
            }
            Action::Edit(changes) => self.go(self.link.with(&changes), effects),
            Action::Drag(changes) if self.session.awaits_first_picture() => self.dragged = Some(changes),
            Action::Drag(changes) => {
                self.open(self.link.with(&changes), effects);
                self.motion.note_move(effects);
            }
            Action::Release(changes) => {
                if self.open(self.link.with(&changes), effects) {
                    let entry = self.gesture.release(changes[0].0, self.now);
                    self.record(entry, effects);
                }
            }
            Action::View(page) => self.go(self.link.on_page(page), effects),
            // The cell is the picture's, which may still be that of earlier settings.
            Action::OpenCell(cell) => {
                let map = self.link.clone();
                self.go(self.picture().link.cell_curves(cell), effects);
                self.map = Some(map);
            }
            Action::Reopen => {
                self.open(self.link.with(&[]), effects);
                self.record(Entry::Replace, effects);
            }
            Action::Stop => self.session.stop(Halt::Stopped, effects),
            Action::Pin(wanted) => self.go(self.link.pinning(wanted), effects),
            Action::Timeline(transport) => {
                self.review(|playback, results, viewing| playback.apply(transport, results, viewing), effects);
            }
            Action::Turn(by) => {
                let back = self.map.as_deref().filter(|_| by < 0).cloned().map(Ok);
                self.link.turned(by).or(back).into_iter().for_each(|link| self.go(link, effects));
            }
            Action::Mode(mode) if mode == self.link.viewing.mode => {}
            Action::Mode(mode) => {
                self.go(self.link.in_mode(mode), effects);
                effects.push(Effect::FullScreen(mode == Mode::Present));
            }
            Action::Share => {
                self.record(Entry::Replace, effects);
                effects.push(Effect::Share(self.link.to_string()));
            }
            Action::Copy(text, what) => effects.push(Effect::Copy(text, what)),
            Action::Download(_) if self.age() != Age::Current => {
                self.update(
                    Event::Told("The export failed: the picture is still that of earlier settings".into()),
                    effects,
                );
            }
            Action::Download(export) => effects.push(Effect::Save(export, (**self.picture()).clone())),
            Action::Dialog(dialog) => self.dialog = dialog,
            Action::SwitchTheme => effects.push(Effect::SwitchTheme),
        }
    }

    /// Follows a link as given. A refused one leaves the last good picture, and its other settings in the controls.
    fn follow(&mut self, parsed: Result<Link, Box<Refused>>, effects: &mut Effects) {
        self.gesture = Gesture::default();
        match parsed {
            Ok(link) => drop(self.open(Ok(link), effects)),
            Err(refused) => {
                (self.link, self.refusals, self.dragged) = (Rc::new(refused.repaired), refused.refusals, None)
            }
        }
    }

    fn go(&mut self, link: Result<Link, Refusal>, effects: &mut Effects) {
        if self.open(link, effects) {
            self.gesture = Gesture::default();
            self.record(Entry::New, effects);
        }
    }

    fn record(&self, entry: Entry, effects: &mut Effects) {
        effects.push(Effect::Address(entry, self.link.to_string()));
    }

    /// Tells whether the link keeps the rules.
    fn open(&mut self, link: Result<Link, Refusal>, effects: &mut Effects) -> bool {
        (self.is_done, self.dragged) = (false, None);
        self.motion.end_move(effects);
        let link = match link {
            Ok(link) => Rc::new(link),
            Err(refusal) => {
                self.refusals = vec![refusal];
                return false;
            }
        };
        if (link.page, link.preset) != (self.link.page, self.link.preset) {
            self.playback.pause();
            self.map = None;
            effects.push(Effect::ScrollToTop);
        }
        if link.viewing.mode != Mode::Present {
            effects.push(Effect::FullScreen(false));
        }
        effects.push(Effect::Title(format!("{} · Feature Learning Lab", link.title())));
        (self.link, self.refusals) = (link.clone(), Vec::new());
        self.session.open(link, effects);
        true
    }

    /// Changes how the results are shown, and tells whether anything did change.
    fn review(&mut self, change: impl FnOnce(&mut Playback, &Results, &mut Viewing), effects: &mut Effects) -> bool {
        let mut viewing = self.link.viewing.clone();
        change(&mut self.playback, &self.session.picture().results.borrow(), &mut viewing);
        if !self.refusals.is_empty() {
            self.playback.pause();
            return false;
        }
        effects.list.extend(self.playback.is_playing().then_some(Effect::AwaitFrame));
        if viewing == self.link.viewing {
            return false;
        }
        Rc::make_mut(&mut self.link).viewing = viewing;
        self.session.review(self.link.clone());
        self.record(Entry::ReplaceSoon, effects);
        self.motion.note_move(effects);
        true
    }

    /// Goes on with a drag that waited for this picture, or notes that it was the last.
    fn note_drawn(&mut self, milliseconds: f64, effects: &mut Effects) -> bool {
        self.session.note_drawing_time(milliseconds);
        if let Some(changes) = self.dragged.take_if(|_| !self.session.awaits_first_picture()) {
            self.perform(Action::Drag(changes), effects);
            return true;
        }
        let is_last = self.is_settled() && self.motion.note_drawn(effects) && self.status() == Status::Running;
        self.is_done |= is_last;
        effects.list.extend(is_last.then_some(Effect::KeepOffline));
        is_last
    }

    /// Whether nothing is training, or waiting to.
    fn is_settled(&self) -> bool {
        self.progress().is_none() && self.dragged.is_none()
    }
}

/// What the page shows of it.
impl State {
    pub fn link(&self) -> &Rc<Link> {
        &self.link
    }

    pub fn map(&self) -> Option<&Rc<Link>> {
        self.map.as_ref()
    }

    pub fn picture(&self) -> &Picture {
        self.session.picture()
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.dialog
    }

    pub fn status(&self) -> Status {
        match (self.refusals.is_empty() && self.session.halt().is_none(), self.is_done) {
            (false, _) => Status::Error,
            (true, false) => Status::Running,
            (true, true) => Status::Done,
        }
    }

    /// A refused link with other changes leaves a picture that is late for good.
    pub fn age(&self) -> Age {
        if self.session.awaits_first_picture() {
            Age::Stale
        } else if self.session.is_stale() || self.picture().link.plan != self.link.plan {
            Age::Late
        } else {
            Age::Current
        }
    }

    pub fn reach(&self) -> Reach {
        match self.motion.reach() {
            reach if self.is_settled() => reach,
            Reach::None => Reach::None,
            _ => Reach::Untrained,
        }
    }

    pub(super) fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    /// The key of a slider that has moved further than the link.
    pub(super) fn dragged_key(&self) -> Option<&'static str> {
        self.dragged.as_ref().map(|changes| changes[0].0)
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        self.session.progress(self.now)
    }

    pub(super) fn halt(&self) -> Option<&Halt> {
        self.session.halt()
    }

    pub(super) fn playback(&self) -> &Playback {
        &self.playback
    }

    pub(super) fn toast(&self) -> Option<&str> {
        self.toast.as_deref()
    }
}
