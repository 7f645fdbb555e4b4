//! Which results are being trained, which are on screen (the *picture*), and when the picture changes.
//!
//! After a change of settings the old picture stays briefly, while the first new results come in. After that, partial
//! results are drawn at intervals, and complete ones at once. When all that is shown is trained, the workers train the
//! upcoming slides of a talk or the tour, until a change by the reader pre-empts them.

use std::rc::Rc;

use super::effect::{DownloadNews, Effect, Effects, Timer};
use super::lookahead::Lookahead;
use super::mixing::Mixing;
use super::picture::{Picture, Pictures};
use crate::content::FigureId;
use crate::experiment::{Asset, Recent, Report, SharedResults};
use crate::link::{Deck, Location};
use crate::photos::{Collection, MixedOutputs};
use crate::worker::Failure;

/// The old picture stays this long, so that a quick run replaces it whole.
const FIRST_PICTURE_MS: u32 = 200;
/// The shorter wait while a slider is being dragged, when a quick picture matters more than a complete one.
const FIRST_PICTURE_IN_DRAG_MS: u32 = 35;
/// Drawing takes a core from training, so later pictures come at most this often.
const REDRAW_MS: f64 = 400.0;
/// Training gets at least this many times as long as the last drawing took.
const TRAINING_PER_DRAWING: f64 = 4.0;
/// How often the time left is brought up to date.
const TICK_MS: u32 = 1100;

/// Why work ended early.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Stopped,
    Failed(Failure),
}

/// How much of the work is done, and in what time.
#[derive(Clone, Copy)]
pub struct Progress {
    pub fraction: f64,
    pub seconds: f64,
}

/// What the session is doing.
enum Phase {
    /// All that is shown is trained.
    Idle,
    /// The next job needs the Fashion-MNIST photos, which are being downloaded.
    AwaitingPhotos,
    Training(Job),
    /// All that is shown is trained, and the workers are on a later slide.
    TrainingAhead(Job),
    /// Work ended early, and stays so until the settings change or the reader retries.
    Halted(Halt),
}

/// The training that the workers are running.
struct Job {
    number: u32,
    results: SharedResults,
    /// In milliseconds.
    start_time: f64,
    /// The fraction of the tasks that were already finished when the job began, such as cached ones.
    known_fraction: f64,
    /// Whether a timer is running for the next picture. Without one, the next reports are shown as they come.
    has_picture_timer: bool,
}

/// A download of the photos. It continues if the reader moves to other data, so it is not a [`Phase`].
struct Download {
    job: u32,
    fraction: f64,
}

pub struct Session {
    /// What the controls ask for, and its results.
    wanted: Location,
    results: SharedResults,
    /// The results of the pinned run, which stays on the charts for comparison.
    pinned: Option<SharedResults>,
    /// What is on the screen, which may still be of an earlier location.
    picture: Picture,
    pictured: Location,
    /// The [`Results::revision`](crate::experiment::Results::revision) that it was made at.
    pictured_revision: u64,
    /// The wanted location's picture, for the figures that do not wait for training.
    newest: Picture,
    recent: Recent,
    lookahead: Option<Lookahead>,
    mixing: Mixing,
    phase: Phase,
    download: Option<Download>,
    /// Jobs are numbered, so that late events from a cancelled one can be ignored.
    jobs_started: u32,
    /// How long the last drawing took.
    drawing_ms: f64,
}

impl Session {
    /// Empty figures for a location, with nothing in training.
    pub fn new(location: Location) -> Self {
        let mut recent = Recent::default();
        let results = recent.results_of(&location.link.plan);
        let picture = Picture::new(location.link.clone(), results.clone(), None, None);
        Self {
            wanted: location.clone(),
            newest: picture.clone(),
            picture,
            results,
            pinned: None,
            pictured: location,
            pictured_revision: 0,
            recent,
            lookahead: None,
            mixing: Mixing::default(),
            phase: Phase::Idle,
            download: None,
            jobs_started: 0,
            drawing_ms: 0.0,
        }
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn pictures(&self) -> Pictures {
        Pictures { trained: self.picture.clone(), newest: self.newest.clone() }
    }

    pub fn halt(&self) -> Option<&Halt> {
        if let Phase::Halted(halt) = &self.phase { Some(halt) } else { None }
    }

    fn job(&self) -> Option<&Job> {
        if let Phase::Training(job) = &self.phase { Some(job) } else { None }
    }

    /// Whether the picture is still that of earlier settings.
    pub fn is_stale(&self) -> bool {
        !Rc::ptr_eq(&self.picture.results, &self.results)
    }

    /// Whether the old picture is still within its grace period after a change of settings.
    pub fn awaits_first_picture(&self) -> bool {
        self.is_stale() && self.job().is_some_and(|job| job.has_picture_timer)
    }

    /// The progress of training, or `None` unless the current location is being trained.
    pub fn progress(&self, now: f64) -> Option<Progress> {
        let job = self.job()?;
        let fraction = (job.results.borrow().progress() - job.known_fraction) / (1.0 - job.known_fraction);
        Some(Progress { fraction, seconds: (now - job.start_time) / 1000.0 })
    }

    /// The fraction of the photos downloaded, while the picture waits for them.
    pub fn downloaded_fraction(&self) -> Option<f64> {
        let is_awaited = matches!(self.phase, Phase::AwaitingPhotos);
        self.download.as_ref().filter(|_| is_awaited).map(|download| download.fraction)
    }

    pub fn on_drawn(&mut self, milliseconds: f64) {
        self.drawing_ms = milliseconds;
    }

    /// Shows a location, and trains whatever of it is not cached.
    pub fn open(&mut self, location: Location, effects: &mut Effects) {
        let link = location.link.clone();
        if !location.has_figures() {
            if self.halt().is_none() {
                self.cancel(Phase::Idle, effects);
            }
            return;
        }
        if link.plan != self.wanted.link.plan {
            self.resume();
        }
        self.pinned = link.drawn_pin().map(|pin| self.recent.results_of(&pin.plan));
        self.results = self.recent.results_of(&link.plan);
        self.wanted = location;
        if self.halt().is_none() {
            self.train(effects);
        }

        // Partly cached results wait for the first picture, or the lines that are not cached would flicker.
        let is_ready = self.results.borrow().is_complete() || (!self.is_stale() && self.results.borrow().has_begun());
        if is_ready || !self.can_keep_picture() || self.halt().is_some() {
            self.show();
        } else {
            self.newest = Picture::new(link, self.results.clone(), None, None);
        }
    }

    /// Shortens the old picture's grace period, during a slider drag.
    pub fn hurry(&self, effects: &mut Effects) {
        if self.awaits_first_picture() {
            effects.push(Effect::StartTimer(Timer::Picture, FIRST_PICTURE_IN_DRAG_MS));
        }
    }

    /// Whether the old picture can be a placeholder for the new one: the page, slide and kind of network must match.
    fn can_keep_picture(&self) -> bool {
        let [old, new] = [&self.pictured, &self.wanted];
        old.link.page == new.link.page
            && old.talk == new.talk
            && old.link.values().data.has_same_network(new.link.values().data)
    }

    /// Lets the next [`Self::open`] go on with halted work.
    pub fn resume(&mut self) {
        if self.halt().is_some() {
            self.phase = Phase::Idle;
        }
    }

    /// Shows the same results in another way, and never trains.
    pub fn set_viewing(&mut self, location: Location) {
        self.wanted = location;
        if !self.is_stale() {
            self.show();
        }
    }

    pub fn stop(&mut self, halt: Halt, effects: &mut Effects) {
        self.cancel(Phase::Halted(halt), effects);
        self.download = None;
        effects.push(Effect::CancelDownload);
        self.show();
    }

    /// Handles a job's reports, and returns whether anything on the page has changed.
    pub fn on_reports(&mut self, number: u32, news: Result<Vec<Report>, Failure>, effects: &mut Effects) -> bool {
        if matches!(&self.phase, Phase::TrainingAhead(job) if job.number == number) {
            return self.on_reports_ahead(news, effects);
        }
        let Some(job) = self.job().filter(|job| job.number == number) else { return false };
        let reports = match news {
            Ok(reports) => reports,
            Err(failure) => {
                self.stop(Halt::Failed(failure), effects);
                return true;
            }
        };
        for report in reports {
            job.results.borrow_mut().add(report);
        }
        if job.results.borrow().is_complete() {
            self.train(effects);
            self.show();
            return true;
        }
        !job.has_picture_timer && self.show_progress(effects)
    }

    pub fn on_download(&mut self, job: u32, news: DownloadNews, effects: &mut Effects) {
        if self.download.take_if(|download| download.job == job).is_none() {
            return;
        }
        let is_awaited = matches!(self.phase, Phase::AwaitingPhotos);
        match news {
            DownloadNews::Progress(fraction) => self.download = Some(Download { job, fraction }),
            DownloadNews::Installed if is_awaited => {
                self.train(effects);
                self.show();
            }
            DownloadNews::Failed(failure) if is_awaited => self.stop(Halt::Failed(failure), effects),
            DownloadNews::Installed => {}
            DownloadNews::Failed(_) => self.give_up_ahead(effects),
        }
    }

    /// Shows what has come in so far, and tells whether anything on the page has changed.
    pub fn show_progress(&mut self, effects: &mut Effects) -> bool {
        if self.job().is_none() {
            return false;
        }
        let has_begun = self.results.borrow().has_begun();
        if has_begun {
            if self.is_stale() || self.revision() != self.pictured_revision {
                self.show();
            }
            let wait = REDRAW_MS.max(TRAINING_PER_DRAWING * self.drawing_ms);
            effects.push(Effect::StartTimer(Timer::Picture, wait as u32));
        }
        if let Phase::Training(job) = &mut self.phase {
            job.has_picture_timer = has_begun;
        }
        true
    }

    /// Restarts the timer that refreshes the time left, while training.
    pub fn tick(&self, effects: &mut Effects) {
        if self.job().is_some() {
            effects.push(Effect::StartTimer(Timer::Tick, TICK_MS));
        }
    }

    /// Cancels any training and its timers, and enters the phase `next`.
    fn cancel(&mut self, next: Phase, effects: &mut Effects) {
        effects.push(Effect::CancelTraining);
        effects.push(Effect::CancelTimer(Timer::Picture));
        effects.push(Effect::CancelTimer(Timer::Tick));
        self.phase = next;
    }

    /// Makes sure that the workers are on the first unfinished results, or on nothing.
    fn train(&mut self, effects: &mut Effects) {
        let is_unfinished = |results: &&SharedResults| !results.borrow().is_complete();
        let unfinished = [&self.results].into_iter().chain(&self.pinned).find(is_unfinished).cloned();
        let Some(results) = unfinished else {
            // Moving to a slide that is already trained does not interrupt the training of a later one.
            if !matches!(self.phase, Phase::TrainingAhead(_)) {
                self.cancel(Phase::Idle, effects);
            }
            return;
        };
        if lacks_photos(&results) {
            return self.await_photos(effects);
        }
        if self.job().is_some_and(|job| Rc::ptr_eq(&job.results, &results)) {
            return;
        }

        // Moving to the slide that is being trained ahead takes over that job.
        let job = match std::mem::replace(&mut self.phase, Phase::Idle) {
            Phase::TrainingAhead(job) if Rc::ptr_eq(&job.results, &results) => job,
            _ => self.start_job(results, effects),
        };
        effects.push(Effect::StartTimer(Timer::Picture, FIRST_PICTURE_MS));
        self.phase = Phase::Training(job);
        self.tick(effects);
    }

    fn start_job(&mut self, results: SharedResults, effects: &mut Effects) -> Job {
        let number = self.next_job_number();
        let known_fraction = results.borrow().finished_tasks() as f64 / results.borrow().total_tasks() as f64;
        effects.push(Effect::Train { job: number, work: Box::new(results.borrow().work()) });
        Job { number, results, start_time: effects.now, known_fraction, has_picture_timer: true }
    }

    fn await_photos(&mut self, effects: &mut Effects) {
        self.cancel(Phase::AwaitingPhotos, effects);
        self.fetch_photos(effects);
    }

    fn fetch_photos(&mut self, effects: &mut Effects) {
        if self.download.is_none() {
            let job = self.next_job_number();
            self.download = Some(Download { job, fraction: 0.0 });
            effects.push(Effect::FetchPhotos { job });
        }
    }

    fn next_job_number(&mut self) -> u32 {
        self.jobs_started += 1;
        self.jobs_started
    }

    /// It grows whenever the run or the pinned run has something new to draw.
    fn revision(&self) -> u64 {
        [&self.results].into_iter().chain(&self.pinned).map(|results| results.borrow().revision()).sum()
    }

    /// Makes a new picture of the wanted location, as far as it is trained.
    fn show(&mut self) {
        // While new results come in, the axes also cover the last complete results, so that they do not jump about.
        let is_filling = !self.results.borrow().is_complete() && self.pictured.is_same_place(&self.wanted);
        let old = &self.picture;
        let last_whole =
            if old.results.borrow().is_complete() { Some(old.results.clone()) } else { old.earlier.clone() };
        let earlier = last_whole.filter(|_| is_filling);
        let picture = Picture::new(self.wanted.link.clone(), self.results.clone(), self.pinned.clone(), earlier);
        self.picture = picture.with_mixed(self.mixing.outputs_for(&self.results));
        self.newest = self.picture.clone();
        self.pictured = self.wanted.clone();
        self.pictured_revision = self.revision();
    }
}

/// *Mixes*: the networks' outputs on photos with part of another pasted in, as in CutMix.
impl Session {
    fn shows_mixes(&self) -> bool {
        self.picture.photos.is_some() && self.pictured.shown_figures().contains(&FigureId::Mixed)
    }

    /// Whether the picture on screen is still waiting for its mixes.
    pub fn awaits_mixes(&self) -> bool {
        self.shows_mixes() && self.mixing.is_behind(&self.picture)
    }

    /// Requests the mixes if their figure is shown, or the ordinary page's run is complete: printing shows all figures.
    pub fn ask_for_mixes(&mut self, effects: &mut Effects) {
        let is_wanted = self.shows_mixes() || (self.pictured.is_lab() && self.picture.results.borrow().is_complete());
        if is_wanted && !matches!(self.halt(), Some(Halt::Failed(_))) {
            self.mixing.catch_up(&self.picture, effects);
        }
    }

    pub fn on_mixed(&mut self, answer: Result<MixedOutputs, Failure>, effects: &mut Effects) {
        self.mixing.on_answer(answer.as_ref().ok().cloned());
        match answer {
            Ok(_) if self.is_stale() => {}
            Ok(_) => self.show(),
            Err(failure) => self.stop(Halt::Failed(failure), effects),
        }
    }
}

/// Training the slides ahead.
impl Session {
    pub fn lookahead(&self) -> Option<&Lookahead> {
        self.lookahead.as_ref()
    }

    pub fn retry_ahead(&mut self) {
        if let Some(lookahead) = &mut self.lookahead {
            lookahead.retry();
        }
    }

    /// Keeps a deck's results, or frees them if `deck` is `None`. If `may_train`, idle workers get its next slide.
    pub fn look_ahead(&mut self, deck: Option<Deck>, holds_all: bool, may_train: bool, effects: &mut Effects) {
        let earlier = self.lookahead.take();
        let is_same_deck = deck.as_ref().zip(earlier.as_ref()).is_some_and(|(deck, earlier)| earlier.is_for(deck));
        self.lookahead = deck.map(|deck| Lookahead::following(earlier, deck, holds_all));
        // Within one deck the job continues, or every change of slide would restart its networks.
        if !is_same_deck {
            self.pause_ahead(effects);
        }
        let Some(lookahead) = &mut self.lookahead else { return };
        if !may_train || !matches!(self.phase, Phase::Idle) || lookahead.has_ended() {
            return;
        }
        let needs_photos = lookahead.needs(Asset::Photos) && Collection::get().is_none();
        let next = lookahead.next_unfinished(&mut self.recent);
        if needs_photos {
            self.fetch_photos(effects);
        }
        if let Some(results) = next.filter(|results| !lacks_photos(results)) {
            self.phase = Phase::TrainingAhead(self.start_job(results, effects));
        }
    }

    /// Frees the workers, if they are on a later slide.
    pub fn pause_ahead(&mut self, effects: &mut Effects) {
        if matches!(self.phase, Phase::TrainingAhead(_)) {
            self.cancel(Phase::Idle, effects);
        }
    }

    /// Handles the reports of a job that trains ahead, and returns whether it has finished or failed.
    fn on_reports_ahead(&mut self, news: Result<Vec<Report>, Failure>, effects: &mut Effects) -> bool {
        let (Phase::TrainingAhead(job), Ok(reports)) = (&self.phase, news) else {
            self.give_up_ahead(effects);
            return true;
        };
        for report in reports {
            job.results.borrow_mut().add(report);
        }
        let is_finished = job.results.borrow().is_complete();
        if is_finished {
            self.pause_ahead(effects);
        }
        is_finished
    }

    /// Stops training ahead without showing an error. The slide retries when opened, and then reports any failure.
    fn give_up_ahead(&mut self, effects: &mut Effects) {
        self.pause_ahead(effects);
        if let Some(lookahead) = &mut self.lookahead {
            lookahead.give_up();
        }
    }
}

/// Whether some results cannot be trained until the photos are downloaded.
fn lacks_photos(results: &SharedResults) -> bool {
    results.borrow().plan().values().needs(Asset::Photos) && Collection::get().is_none()
}
