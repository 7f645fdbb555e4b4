//! The state in a fake browser, which carries out its effects and trains on the test's own thread.

use std::collections::BTreeSet;

use crate::experiment::{Key, Runner, Work};
use crate::ui::state::{Action, Effect, Effects, Event, HistoryEntry, Notice, SliderMove, State, Timer, Visit};

pub const SMALL: &str = "#/curves?preset=oh-yun-1&n=6&steps=20&test_points=10";

#[derive(Default)]
pub struct FakeBrowser {
    pub now: f64,
    pub history: Vec<Visit>,
    /// The present entry of the history.
    pub cursor: usize,
    pub timers: BTreeSet<Timer>,
    pub job: Option<(u32, Work)>,
    pub jobs_started: usize,
    pub tasks_started: u64,
    pub files_saved: usize,
    pub prints: usize,
    pub stored_talk: String,
    pub awaits_frame: bool,
    pub is_downloading: bool,
    pub keeps_offline: bool,
    pub keeps_awake: bool,
}

pub struct TestPage {
    pub state: State,
    pub browser: FakeBrowser,
}

impl FakeBrowser {
    fn run(&mut self, effects: Effects) {
        for effect in effects.list {
            match effect {
                Effect::Train { job, work } => {
                    self.jobs_started += 1;
                    self.tasks_started += work.count;
                    self.job = Some((job, *work));
                }
                Effect::CancelTraining => self.job = None,
                Effect::FetchPhotos { .. } => self.is_downloading = true,
                Effect::CancelDownload => self.is_downloading = false,
                Effect::StartTimer(timer, _) => drop(self.timers.insert(timer)),
                Effect::CancelTimer(timer) => drop(self.timers.remove(&timer)),
                Effect::AwaitFrame => self.awaits_frame = true,
                Effect::WriteAddress(entry, visit) => self.write(entry, visit),
                Effect::KeepOffline => self.keeps_offline = true,
                Effect::KeepAwake(is_wanted) => self.keeps_awake = is_wanted,
                Effect::Save(..) => self.files_saved += 1,
                Effect::StoreTalk(link) => self.stored_talk = link,
                Effect::Print => self.prints += 1,
                _ => {}
            }
        }
    }

    fn write(&mut self, entry: HistoryEntry, visit: Visit) {
        if entry == HistoryEntry::New && visit.address != self.address() {
            self.cursor += 1;
            self.history.truncate(self.cursor);
            self.history.push(visit);
        } else {
            self.history[self.cursor] = visit;
        }
    }

    pub fn address(&self) -> &str {
        &self.history[self.cursor].address
    }

    pub fn addresses(&self) -> Vec<&str> {
        self.history.iter().map(|visit| visit.address.as_str()).collect()
    }
}

impl TestPage {
    /// The page as it loads, before any training.
    pub fn start(visit: Visit) -> Self {
        let mut browser = FakeBrowser { history: vec![visit.clone()], ..FakeBrowser::default() };
        let mut effects = Effects::at(0.0);
        let state = State::new(visit, &mut effects);
        browser.run(effects);
        Self { state, browser }
    }

    /// The page once all its training has finished.
    pub fn open(address: &str) -> Self {
        let mut page = Self::start(visit(address));
        page.finish();
        page
    }

    /// Passes an event on, and renders for as long as the state asks for that.
    pub fn send(&mut self, event: Event) {
        let mut effects = Effects::at(self.browser.now);
        let has_changed = self.state.update(event, &mut effects);
        self.browser.run(effects);
        if has_changed {
            self.send(Event::Drawn { milliseconds: 1.0 });
        }
    }

    pub fn ask(&mut self, action: Action) {
        self.send(Event::Action(action));
    }

    /// Navigates as if `address` were typed into the address bar.
    pub fn navigate(&mut self, address: &str) {
        self.browser.write(HistoryEntry::New, visit(address));
        self.send(Event::Navigated(visit(address)));
    }

    pub fn go_back(&mut self) {
        self.browser.cursor -= 1;
        self.send(Event::Navigated(self.browser.history[self.browser.cursor].clone()));
    }

    /// Fires a timer, and returns whether it was running.
    pub fn elapse(&mut self, timer: Timer) -> bool {
        let was_running = self.browser.timers.remove(&timer);
        if was_running {
            self.send(Event::Elapsed(timer));
        }
        was_running
    }

    /// Trains the job that the workers have, and tells whether they had one.
    pub fn finish_job(&mut self) -> bool {
        let Some(job) = self.browser.job.take() else { return false };
        self.send(trained(job));
        true
    }

    /// Runs jobs until none is left.
    pub fn finish(&mut self) {
        while self.finish_job() {}
    }

    pub fn notices(&self) -> Vec<String> {
        Notice::all(&self.state).into_iter().flat_map(|notice| notice.lines).collect()
    }
}

pub fn visit(address: &str) -> Visit {
    Visit { address: address.into(), origins: Vec::new() }
}

/// Trains a job to its end, and returns the event with its reports.
pub fn trained((job, work): (u32, Work)) -> Event {
    let mut runner = Runner::new(work.plan);
    runner.enqueue(work.tasks);
    Event::Trained { job, news: Ok(runner.advance(|| false)) }
}

/// A move of the slider for the number of training points.
pub fn n(value: u32) -> SliderMove {
    SliderMove { key: Key::N.into(), text: value.to_string() }
}
