//! Which results are being trained, which are shown, and when the picture changes.

use std::ops::Deref;
use std::rc::Rc;

use super::effect::{Effect, Effects, Timer};
use crate::experiment::{Recent, Report, SharedResults};
use crate::figures::Scene;
use crate::link::{Link, Page};
use crate::photos::Collection;
use crate::worker::Failure;

/// The old picture stays this long, so that a quick run replaces it whole.
const FIRST_PICTURE_MS: u32 = 35;
/// Drawing takes a core from training, so later pictures come at most this often.
const REDRAW_MS: f64 = 300.0;
/// And they take at most one part in this many of the time.
const TRAINING_PER_DRAWING: f64 = 4.0;
/// A first picture can be nearly empty, above all while the workers' code is still cold. The next then comes sooner.
const SPARSE: Progress = Progress { share: 0.02, seconds: 1.0 };
const SPARSE_REDRAW_MS: f64 = 50.0;
const TICK_MS: u32 = 1100;

/// A scene as it was at one moment. Its results grow, but it is drawn again only as a new picture.
#[derive(Clone)]
pub struct Picture(Rc<Scene>);

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Picture {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.0
    }
}

/// Why work ended early.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Stopped,
    Failed(Failure),
}

/// How much of the work is done, and in what time.
#[derive(Clone, Copy)]
pub struct Progress {
    pub share: f64,
    pub seconds: f64,
}

pub struct Session {
    link: Rc<Link>,
    results: SharedResults,
    pinned: Option<SharedResults>,
    recent: Recent,
    /// What the last job is filling, with the time and the share that it started from.
    training: Option<(SharedResults, [f64; 2])>,
    job: u32,
    /// The attempt to fetch the photographs that is under way, and the share that has come.
    fetching: Option<(u32, f64)>,
    /// Whether the next job waits for that.
    awaits_photos: bool,
    /// Whether a timer runs to the next picture. Without one, the next results are shown as they come.
    is_counting_down: bool,
    picture: Picture,
    halt: Option<Halt>,
    drawing_ms: f64,
}

impl Session {
    /// Empty figures for a link, with nothing in training.
    pub fn new(link: Rc<Link>) -> Self {
        let mut recent = Recent::default();
        let results = recent.results_of(&link.plan);
        let picture = Picture(Rc::new(Scene {
            link: link.clone(),
            results: results.clone(),
            pinned: None,
            earlier: None,
            photos: None,
        }));
        Self {
            link,
            results,
            recent,
            pinned: None,
            training: None,
            job: 0,
            fetching: None,
            awaits_photos: false,
            is_counting_down: false,
            picture,
            halt: None,
            drawing_ms: 0.0,
        }
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn halt(&self) -> Option<&Halt> {
        self.halt.as_ref()
    }

    /// Whether the picture is still that of earlier settings.
    pub fn is_stale(&self) -> bool {
        !Rc::ptr_eq(&self.picture.results, &self.results)
    }

    /// Whether the present settings are still within their time to give a first picture.
    pub fn awaits_first_picture(&self) -> bool {
        self.is_stale() && self.is_counting_down
    }

    /// Nothing, unless it is training.
    pub fn progress(&self, now: f64) -> Option<Progress> {
        let (results, [start, known]) = self.training.as_ref()?;
        Some(Progress { share: (results.borrow().progress() - known) / (1.0 - known), seconds: (now - start) / 1000.0 })
    }

    pub fn note_drawing_time(&mut self, milliseconds: f64) {
        self.drawing_ms = milliseconds;
    }

    /// Shows a link, and trains whatever of it is not known. Work that was halted stays so until its settings change.
    pub fn open(&mut self, link: Rc<Link>, effects: &mut Effects) {
        self.halt.take_if(|_| link.plan != self.link.plan || link.page == Page::Method);
        if link.page == Page::Method {
            return self.rest(effects);
        }
        let pin = link.viewing.pin.as_ref().filter(|_| link.plan.sweep().is_none());
        self.pinned = pin.map(|pin| self.recent.results_of(&pin.plan));
        self.results = self.recent.results_of(&link.plan);
        // The old picture can only stand in for one of the same kind.
        let kind = |link: &Link| (link.page, link.talk.clone(), link.values().has_photos());
        let is_alike = kind(&link) == kind(&self.picture.link);
        self.link = link;
        if self.halt.is_none() {
            self.train(effects);
        }
        // What is remembered of new settings waits for the first picture, or the other lines would blink.
        let is_ready = self.results.borrow().is_complete() || !self.is_stale() && self.results.borrow().has_begun();
        if !is_alike || is_ready || self.halt.is_some() {
            self.show();
        }
    }

    /// Lets the next link go on with halted work.
    pub fn resume(&mut self) {
        self.halt = None;
    }

    /// Shows the same results in another way, and never trains.
    pub fn review(&mut self, link: Rc<Link>) {
        self.link = link;
        if !self.is_stale() {
            self.show();
        }
    }

    pub fn stop(&mut self, halt: Halt, effects: &mut Effects) {
        self.rest(effects);
        (self.halt, self.fetching) = (Some(halt), None);
        self.show();
    }

    /// Takes a job's news, and tells whether anything on the page has changed.
    pub fn hear(&mut self, job: u32, news: Result<Vec<Report>, Failure>, effects: &mut Effects) -> bool {
        let Some((results, _)) = self.training.clone().filter(|_| job == self.job) else { return false };
        match news {
            Ok(reports) => reports.into_iter().for_each(|report| results.borrow_mut().add(report)),
            Err(failure) => {
                self.stop(Halt::Failed(failure), effects);
                return true;
            }
        }
        if results.borrow().is_complete() {
            self.train(effects);
            self.show();
            return true;
        }
        !self.is_counting_down && self.redraw(effects)
    }

    pub fn hear_of_photos(&mut self, attempt: u32, news: Result<Option<f64>, Failure>, effects: &mut Effects) {
        if self.fetching.is_none_or(|(own, _)| own != attempt) {
            return;
        }
        self.fetching = news.clone().ok().flatten().map(|share| (attempt, share));
        match news {
            Ok(None) if self.awaits_photos => {
                self.train(effects);
                self.show();
            }
            Err(failure) if self.awaits_photos => self.stop(Halt::Failed(failure), effects),
            _ => {}
        }
    }

    pub fn fetched_share(&self) -> Option<f64> {
        self.fetching.filter(|_| self.awaits_photos).map(|(_, share)| share)
    }

    /// Shows what has come in so far, and tells whether anything on the page has changed.
    pub fn redraw(&mut self, effects: &mut Effects) -> bool {
        let Some(progress) = self.progress(effects.now) else { return false };
        self.is_counting_down = false;
        if self.results.borrow().has_begun() {
            self.show();
            let is_sparse = progress.share < SPARSE.share && progress.seconds < SPARSE.seconds;
            let wait = if is_sparse { SPARSE_REDRAW_MS } else { REDRAW_MS.max(TRAINING_PER_DRAWING * self.drawing_ms) };
            self.count_down(wait as u32, effects);
        }
        true
    }

    pub fn tick(&self, effects: &mut Effects) {
        if self.training.is_some() {
            effects.push(Effect::Wait(Timer::Tick, TICK_MS));
        }
    }

    fn rest(&mut self, effects: &mut Effects) {
        effects.list.extend([Effect::Cancel, Effect::Forget(Timer::Picture), Effect::Forget(Timer::Tick)]);
        (self.training, self.is_counting_down, self.awaits_photos) = (None, false, false);
    }

    /// Makes sure that the workers are on the first unfinished results, or on nothing.
    fn train(&mut self, effects: &mut Effects) {
        let next = [&self.results].into_iter().chain(&self.pinned).find(|results| !results.borrow().is_complete());
        let Some(next) = next.cloned() else { return self.rest(effects) };
        if next.borrow().plan().values().has_photos() && Collection::get().is_none() {
            return self.await_photos(effects);
        }
        self.awaits_photos = false;
        if self.training.as_ref().is_none_or(|(training, _)| !Rc::ptr_eq(training, &next)) {
            let (work, known) =
                (next.borrow().work(), next.borrow().finished_units() as f64 / next.borrow().units() as f64);
            (self.training, self.job) = (Some((next, [effects.now, known])), self.job + 1);
            effects.push(Effect::Train(self.job, Box::new(work)));
            self.tick(effects);
            self.count_down(FIRST_PICTURE_MS, effects);
        }
    }

    fn await_photos(&mut self, effects: &mut Effects) {
        self.rest(effects);
        self.awaits_photos = true;
        if self.fetching.is_none() {
            self.job += 1;
            self.fetching = Some((self.job, 0.0));
            effects.push(Effect::FetchPhotos(self.job));
        }
    }

    fn count_down(&mut self, milliseconds: u32, effects: &mut Effects) {
        self.is_counting_down = true;
        effects.push(Effect::Wait(Timer::Picture, milliseconds));
    }

    fn show(&mut self) {
        let old = &self.picture;
        let is_continued = !self.results.borrow().is_complete() && old.link.is_same_place(&self.link);
        let earlier = Some(old.results.clone()).filter(|old| old.borrow().is_complete()).or(old.earlier.clone());
        let photos = self.link.values().has_photos().then(Collection::get).flatten();
        let (link, results, pinned) = (self.link.clone(), self.results.clone(), self.pinned.clone());
        self.picture =
            Picture(Rc::new(Scene { link, results, pinned, earlier: earlier.filter(|_| is_continued), photos }));
    }
}
