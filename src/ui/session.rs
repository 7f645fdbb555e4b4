//! Which results are being trained, which are shown, and when the picture changes.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::{Interval, Timeout};
use js_sys::Date;
use yew::Callback;

use crate::experiment::{Link, Page, Plan, Results};
use crate::plot::Picture;
use crate::worker::{Failure, Pool};

/// The old picture stays this long, so that a quick run replaces it whole.
const FIRST_PICTURE_MS: u32 = 35;
/// Drawing takes a core from training, so later pictures come at most this often.
const REDRAW_MS: f64 = 300.0;
const SPARSE_REDRAW_MS: f64 = 50.0;
const TICK_MS: u32 = 1100;

type Shared = Rc<RefCell<Results>>;

pub enum Event {
    Grew,
    Failed(Failure),
    /// It is time for a new picture.
    Due,
    /// Time has passed, even if the workers are silent.
    Tick,
}

/// Why work ended early.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Stopped,
    Failed(Failure),
}

pub struct Session {
    pool: Pool,
    events: Callback<Event>,
    link: Rc<Link>,
    results: Shared,
    pinned: Option<Shared>,
    /// What the pool is filling, and since when.
    training: Option<(Shared, f64, Interval)>,
    /// Counts down to the next picture. Without one, the next results are shown as they come.
    countdown: Option<Timeout>,
    pub picture: Picture,
    pub halt: Option<Halt>,
    /// How long the last picture took to draw.
    pub drawing_ms: f64,
}

fn empty(plan: &Plan) -> Shared {
    Rc::new(RefCell::new(Results::new(plan.clone())))
}

impl Session {
    /// Empty figures for a link, with nothing in training.
    pub fn new(link: Rc<Link>, events: Callback<Event>) -> Self {
        let results = empty(&link.plan);
        let picture = Picture { link: link.clone(), results: results.clone(), pinned: None, earlier: None, version: 0 };
        Self {
            pool: Pool::default(),
            events,
            link,
            results,
            pinned: None,
            training: None,
            countdown: None,
            picture,
            halt: None,
            drawing_ms: 0.0,
        }
    }

    /// Shows a link, and trains whatever of it is not known.
    pub fn open(&mut self, link: Rc<Link>) {
        self.halt = None;
        if link.page == Page::Method {
            return self.rest();
        }
        let known = [Some(self.results.clone()), self.pinned.take()];
        let results_of = |plan: &Plan| {
            known.iter().flatten().find(|known| known.borrow().plan() == plan).cloned().unwrap_or_else(|| empty(plan))
        };
        self.results = results_of(&link.plan);
        self.pinned =
            link.viewing.pin.as_ref().filter(|_| link.plan.sweep().is_none()).map(|pin| match pin.plan == link.plan {
                true => self.results.clone(),
                false => results_of(&pin.plan),
            });
        // The old picture can only stand in for one of the same kind.
        let is_alike = link.plan.sweep().is_some() == self.picture.link.plan.sweep().is_some()
            && link.page == self.picture.link.page;
        self.link = link;
        self.train();
        if !is_alike || self.results.borrow().has_begun() {
            self.show();
        }
    }

    /// Shows the same results in another way, and never trains.
    pub fn review(&mut self, link: Rc<Link>) {
        self.link = link;
        if !self.is_stale() {
            self.show();
        }
    }

    pub fn stop(&mut self, halt: Halt) {
        self.rest();
        self.halt = Some(halt);
        self.show();
    }

    fn rest(&mut self) {
        self.pool.cancel();
        (self.training, self.countdown) = (None, None);
    }

    /// Tells whether the page must be rendered.
    pub fn handle(&mut self, event: Event) -> bool {
        let is_finished = self.training.as_ref().is_some_and(|(results, ..)| results.borrow().is_complete());
        match event {
            Event::Tick => {}
            Event::Failed(failure) => self.stop(Halt::Failed(failure)),
            Event::Grew if is_finished => {
                self.train();
                self.show();
            }
            Event::Grew if self.countdown.is_some() => return false,
            Event::Grew | Event::Due if self.training.is_none() => return false,
            Event::Grew | Event::Due if self.results.borrow().has_begun() => {
                self.show();
                // A first picture can be nearly empty, above all while the workers' code is still cold.
                let is_sparse = self.progress().is_some_and(|(share, seconds)| share < 0.02 && seconds < 1.0);
                let wait = if is_sparse { SPARSE_REDRAW_MS } else { REDRAW_MS.max(4.0 * self.drawing_ms) };
                self.count_down(wait as u32);
            }
            Event::Grew | Event::Due => self.countdown = None,
        }
        true
    }

    /// Whether the picture is still that of earlier settings.
    pub fn is_stale(&self) -> bool {
        !Rc::ptr_eq(&self.picture.results, &self.results)
    }

    /// Whether the present settings are still within their time to give a first picture.
    pub fn awaits_first_picture(&self) -> bool {
        self.is_stale() && self.countdown.is_some()
    }

    /// The share done and the seconds taken, while training.
    pub fn progress(&self) -> Option<(f64, f64)> {
        self.training.as_ref().map(|(results, start, _)| (results.borrow().progress(), (Date::now() - start) / 1000.0))
    }

    /// Makes sure that the pool works on the first unfinished results, or on nothing.
    fn train(&mut self) {
        let next =
            [&self.results].into_iter().chain(&self.pinned).find(|results| !results.borrow().is_complete()).cloned();
        let Some(next) = next else { return self.rest() };
        if self.training.as_ref().is_none_or(|(training, ..)| !Rc::ptr_eq(training, &next)) {
            next.replace_with(|interrupted| Results::new(interrupted.plan().clone()));
            let events = self.events.clone();
            self.pool
                .start(next.clone(), move |outcome| events.emit(outcome.map_or_else(Event::Failed, |()| Event::Grew)));
            let events = self.events.clone();
            self.training = Some((next, Date::now(), Interval::new(TICK_MS, move || events.emit(Event::Tick))));
            self.count_down(FIRST_PICTURE_MS);
        }
    }

    fn count_down(&mut self, milliseconds: u32) {
        let events = self.events.clone();
        self.countdown = Some(Timeout::new(milliseconds, move || events.emit(Event::Due)));
    }

    fn show(&mut self) {
        let old = &self.picture;
        let earlier = Some(old.results.clone()).filter(|old| old.borrow().is_complete()).or(old.earlier.clone());
        let earlier = earlier.filter(|_| {
            !self.results.borrow().is_complete()
                && (old.link.preset, old.link.page) == (self.link.preset, self.link.page)
        });
        self.picture = Picture {
            link: self.link.clone(),
            results: self.results.clone(),
            pinned: self.pinned.clone(),
            earlier,
            version: old.version + 1,
        };
    }
}
