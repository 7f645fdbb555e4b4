//! The whole state: turns what the user asks for into new links, and new links into work.

use std::rc::Rc;

use super::action::{Action, Dialog, Revision};
use super::effect::{Effect, Effects, Entry, Event, Timer};
use super::history::Gesture;
use super::motion::{Motion, Reach};
use super::playback::Playback;
use super::route::{Move, Route};
use super::session::{Halt, Picture, Progress, Session};
use super::slides::Slides;
use crate::experiment::{Refusal, Results, Values};
use crate::link::{Changes, Link, Mode, Refused, Viewing};

const TOAST_MS: u32 = 3000;
/// With more, drawing the map and judging its claims at once would stall the page.
const MANY_CELLS: usize = 5000;
/// A first run that ends within this time is not disturbed by storing the page for use offline.
const SHORT_RUN_SECONDS: f64 = 1.0;

pub struct State {
    /// The last link that kept the rules, or a refused one's repair.
    link: Rc<Link>,
    /// The link that the address gave, whose values an embed resets to.
    authored: Rc<Link>,
    route: Route,
    slides: Slides,
    refusals: Vec<Refusal>,
    /// Edits that break a rule. They are tried again with each new one, until they keep the rules together.
    held: Changes,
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
            authored: link.clone(),
            link,
            route: Route::default(),
            slides: Slides::default(),
            refusals: Vec::new(),
            held: Changes::new(),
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
            Event::Recalled(text) => self.slides = Slides::of(&text),
            Event::Trained(job, news) => {
                let has_changed = self.session.hear(job, news, effects);
                if self.is_settled() && self.link.plan.cells() > MANY_CELLS {
                    self.motion.stagger();
                }
                return has_changed;
            }
            Event::Fetched(attempt, news) => self.session.hear_of_photos(attempt, news, effects),
            Event::Elapsed(Timer::Picture) => return self.session.redraw(effects),
            Event::Elapsed(Timer::Tick) => self.session.tick(effects),
            Event::Elapsed(Timer::Rest) => self.motion.advance(),
            Event::Elapsed(Timer::Toast) => self.toast = None,
            Event::Frame(time) => {
                let has_moved =
                    self.review(|playback, results, viewing| playback.advance(time, results, viewing), effects);
                return has_moved || !self.playback.is_playing();
            }
            Event::Told(text) => self.tell(text, effects),
            Event::Drawn(milliseconds) => return self.note_drawn(milliseconds, effects),
        }
        true
    }

    fn perform(&mut self, action: Action, effects: &mut Effects) {
        match action {
            Action::Open(text) => self.go(self.own_link(&text), Move::On, effects),
            Action::Visit(text) => self.go(self.own_link(&text), Move::Aside, effects),
            Action::Return => {
                let origin = self.origin().map(|origin| self.link.framing((**origin).clone()));
                origin.into_iter().for_each(|origin| self.go(Ok(origin), Move::Back, effects));
            }
            Action::Edit(changes) => {
                let before = self.link.to_string();
                self.edit(changes, effects);
                self.gesture = Gesture::default();
                if self.link.to_string() != before {
                    self.record(Entry::New, effects);
                }
            }
            Action::Drag(changes) if self.session.awaits_first_picture() => self.dragged = Some(changes),
            Action::Drag(changes) => {
                self.edit(changes, effects);
                self.motion.note_move(effects);
            }
            Action::Release(changes) => {
                let entry = self.gesture.release(changes[0].0, self.now);
                self.edit(changes, effects);
                self.record(entry, effects);
            }
            Action::View(view) => self.go(self.link.in_view(view), Move::On, effects),
            // The cell is the picture's, which may still be that of earlier settings.
            Action::OpenCell(cell) => self.go(self.picture().link.cell_curves(cell), Move::Aside, effects),
            Action::Reopen => {
                self.session.resume();
                self.held.clear();
                self.perform(Action::Dismiss, effects);
            }
            Action::Reload => {
                self.record(Entry::Replace, effects);
                effects.push(Effect::Reload);
            }
            Action::Dismiss => {
                self.edit(Changes::new(), effects);
                self.record(Entry::Replace, effects);
            }
            Action::Stop => self.session.stop(Halt::Stopped, effects),
            Action::Pin(wanted) => self.go(self.link.pinning(wanted), Move::On, effects),
            Action::Timeline(transport) => {
                self.review(|playback, results, viewing| playback.apply(transport, results, viewing), effects);
            }
            Action::Turn(by) => match self.link.turned(by) {
                Some(slide) => self.turn_to(slide, effects),
                None => self.perform(Action::Return, effects),
            },
            Action::Give(talk) => {
                self.route = Route::default();
                self.turn_to(talk, effects);
                effects.push(Effect::FullScreen(self.link.viewing.mode == Mode::Present));
            }
            Action::Slides(revision) => self.revise(revision, effects),
            Action::Mode(mode) if mode == self.link.viewing.mode => {}
            Action::Mode(mode) => {
                self.go(self.link.in_mode(mode), Move::On, effects);
                effects.push(Effect::FullScreen(mode == Mode::Present));
            }
            Action::FullScreen => effects.push(Effect::FullScreen(true)),
            Action::Share(Some(link)) => effects.push(Effect::Share(link)),
            Action::Share(None) => {
                self.record(Entry::Replace, effects);
                effects.push(Effect::Share(self.link.to_string()));
            }
            Action::Copy(text, what) => effects.push(Effect::Copy(text, what)),
            Action::Download(_) if self.age() != Age::Current => {
                self.tell("The export failed: the picture is still that of earlier settings.".into(), effects);
            }
            Action::Download(export) => effects.push(Effect::Save(export, (**self.picture()).clone())),
            Action::Dialog(dialog) => self.dialog = dialog,
            Action::SwitchTheme => effects.push(Effect::SwitchTheme),
        }
    }

    fn tell(&mut self, text: String, effects: &mut Effects) {
        self.toast = Some(text);
        effects.push(Effect::Wait(Timer::Toast, TOAST_MS));
    }

    fn revise(&mut self, revision: Revision, effects: &mut Effects) {
        let is_addition = matches!(revision, Revision::Add(..));
        match self.slides.revised(revision, &self.link) {
            Ok(slides) => {
                effects.push(Effect::Store(slides.link(0, Mode::Present).unwrap_or_default()));
                self.slides = slides;
                if is_addition {
                    self.tell(format!("Added as slide {} of your talk.", self.slides.all().len()), effects);
                }
            }
            Err(refusal) => self.tell(refusal.to_string(), effects),
        }
    }

    /// A broken slide is turned to as well, so that it names its fault and leads on to the next.
    fn turn_to(&mut self, slide: String, effects: &mut Effects) {
        self.dialog = None;
        match Link::parse(&slide) {
            Ok(link) => self.go(Ok(self.route.as_left(link)), Move::On, effects),
            refused => {
                self.route.note_leaving(&self.link);
                self.follow(refused, effects);
                effects
                    .list
                    .extend((self.link.viewing.mode != Mode::Embed).then_some(Effect::Address(Entry::New, slide)));
            }
        }
    }

    fn own_link(&self, text: &str) -> Result<Link, Refusal> {
        Link::parse(text).map(|link| self.link.leading_to(link)).map_err(Refused::first)
    }

    /// Follows a link as given. A refused one leaves the last good picture, and all its settings in the controls.
    fn follow(&mut self, parsed: Result<Link, Box<Refused>>, effects: &mut Effects) {
        // A dialog is about the figure that was there.
        (self.gesture, self.dialog) = (Gesture::default(), None);
        match parsed {
            Ok(link) => self.open(link, Move::Back, effects),
            Err(refused) => {
                let Refused { refusals, mut withheld, repaired } = *refused;
                withheld.retain(|(key, _)| repaired.has_field(key));
                (self.link, self.refusals, self.held, self.dragged) = (Rc::new(repaired), refusals, withheld, None);
            }
        }
        self.authored = self.link.clone();
    }

    /// Applies what it can of some changes and of those held, and holds the rest.
    fn edit(&mut self, changes: Changes, effects: &mut Effects) {
        let mut all = std::mem::take(&mut self.held);
        all.retain(|(held, _)| changes.iter().all(|(key, _)| key != held));
        match self.link.amended([all, changes].concat()) {
            Ok(link) => self.open(link, Move::On, effects),
            Err(refused) => {
                self.open(refused.repaired, Move::On, effects);
                (self.refusals, self.held) = (refused.refusals, refused.withheld);
            }
        }
    }

    fn go(&mut self, link: Result<Link, Refusal>, how: Move, effects: &mut Effects) {
        match link {
            Ok(link) => {
                self.open(link, how, effects);
                self.gesture = Gesture::default();
                self.record(Entry::New, effects);
            }
            Err(refusal) => self.refusals = vec![refusal],
        }
    }

    /// An iframe shares its host's history, and its address is its author's.
    fn record(&self, entry: Entry, effects: &mut Effects) {
        if self.link.viewing.mode != Mode::Embed {
            effects.push(Effect::Address(entry, self.link.to_string()));
        }
    }

    fn open(&mut self, link: Link, how: Move, effects: &mut Effects) {
        (self.is_done, self.dragged) = (false, None);
        self.motion.end_move(effects);
        if self.route.note_move(&self.link, &link, how) {
            self.playback.pause();
            let back_to = (how == Move::Back).then(|| link.to_string());
            effects.push(Effect::Scroll { from: self.link.to_string(), back_to });
        }
        if link.viewing.mode != Mode::Present {
            effects.push(Effect::FullScreen(false));
        }
        effects.push(Effect::ImposeTheme(link.viewing.is_dark.filter(|_| link.viewing.mode == Mode::Embed)));
        effects.push(Effect::Title(format!("{} · Feature Learning Lab", link.title())));
        (self.link, self.refusals, self.held) = (Rc::new(link), Vec::new(), Changes::new());
        self.session.open(self.link.clone(), effects);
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
        if self.can_spare_the_network() {
            effects.push(Effect::KeepOffline);
        }
        is_last
    }

    /// Whether storing the page would not delay its first picture: nothing is left to wait for, or the workers have
    /// all their files and are in a long run, which may never end.
    fn can_spare_the_network(&self) -> bool {
        let is_in_long_run = |progress: Progress| progress.share > 0.0 && progress.seconds >= SHORT_RUN_SECONDS;
        self.is_settled() || self.progress().is_some_and(is_in_long_run)
    }

    /// Whether nothing is training, or waiting to.
    fn is_settled(&self) -> bool {
        self.progress().is_none() && self.fetched_share().is_none() && self.dragged.is_none()
    }
}

/// What the page shows of it.
impl State {
    pub fn link(&self) -> &Rc<Link> {
        &self.link
    }

    /// What the present aside was opened from.
    pub fn origin(&self) -> Option<&Rc<Link>> {
        self.route.origin()
    }

    pub fn slides(&self) -> &Slides {
        &self.slides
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

    /// What was typed for a key, while it is refused.
    pub(super) fn held(&self, key: &str) -> Option<&str> {
        self.held.iter().find(|(held, _)| *held == key).map(|(_, text)| text.as_str())
    }

    /// The values that a reset returns to.
    pub(super) fn baseline(&self) -> Values {
        let written = self.link.talk.as_ref().and_then(|talk| Link::slide(&talk.slides[talk.index]).ok());
        let is_authored = self.link.viewing.mode == Mode::Embed && self.link.preset == self.authored.preset;
        written.as_ref().or(is_authored.then_some(&self.authored)).map_or(self.link.inherited(), Link::values).clone()
    }

    /// The key of a slider that has moved further than the link.
    pub(super) fn dragged_key(&self) -> Option<&'static str> {
        self.dragged.as_ref().map(|changes| changes[0].0)
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        self.session.progress(self.now)
    }

    /// The share of the photographs that has come, while the picture waits for them.
    pub(super) fn fetched_share(&self) -> Option<f64> {
        self.session.fetched_share()
    }

    pub(super) fn halt(&self) -> Option<&Halt> {
        self.session.halt()
    }

    pub(super) fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn toast(&self) -> Option<&str> {
        self.toast.as_deref()
    }
}
