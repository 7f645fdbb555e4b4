//! What the bar under the figures shows.

use super::lab::{Age, State};
use super::playback::positions;
use crate::experiment::Key;
use crate::link::Mode;
use crate::text::count;

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// The share of the work that is done, while training.
    pub progress: Option<f64>,
    pub clock: Option<Clock>,
    /// The state of the work, which stands where a figure has no timeline.
    pub work: String,
    pub can_pin: bool,
    pub offers_json: bool,
    pub offers_runs: bool,
    /// What is saved must be whole, and what the controls show.
    pub can_save: bool,
}

/// The timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    /// Along the step axis, from 0 to 1.
    pub position: f64,
    pub step: String,
    pub last_step: String,
    pub is_playing: bool,
    pub speed: f64,
    pub is_logarithmic: bool,
    pub is_disabled: bool,
}

impl Bar {
    pub fn new(state: &State) -> Self {
        let (link, mode) = (&state.picture().link, state.link().viewing.mode);
        let is_lab = mode == Mode::Page && link.deck().is_none();
        let has_timeline =
            if is_lab { link.plan.sweep().is_none() } else { link.figure().follows_timeline(&link.plan) };
        let is_whole = state.picture().results.borrow().is_complete();
        Self {
            progress: state.progress().map(|progress| progress.share).or(state.fetched_share()),
            clock: has_timeline.then(|| Clock::new(state)),
            work: work_in_words(state),
            can_pin: has_timeline && mode != Mode::Embed && (is_lab || link.figure().has_curves()),
            offers_json: is_lab,
            offers_runs: is_lab && link.plan.most_runs() > 1,
            can_save: is_whole && state.age() == Age::Current && state.dragged_key().is_none(),
        }
    }
}

impl Clock {
    fn new(state: &State) -> Self {
        let (picture, playback) = (state.picture(), state.playback());
        let viewing = &picture.link.viewing;
        Self {
            position: positions(&picture.results.borrow(), viewing)[picture.record()],
            step: picture.step(),
            last_step: count(picture.link.values().steps.into()),
            is_playing: playback.is_playing(),
            speed: playback.speed(),
            is_logarithmic: viewing.log_steps,
            is_disabled: !state.refusals().is_empty(),
        }
    }
}

fn work_in_words(state: &State) -> String {
    let results = state.picture().results.borrow();
    let networks = format!("{} network{}", count(results.units()), if results.units() == 1 { "" } else { "s" });
    let takes_no_step = results.plan().each_number(Key::Steps).iter().all(|&steps| steps == 0.0);
    match state.progress() {
        Some(_) => "Training…".into(),
        None if state.age() != Age::Current => "Not trained".into(),
        None if results.is_complete() && takes_no_step => format!("{networks}, untrained"),
        None if results.is_complete() => format!("{networks} trained"),
        None => format!("{} of {networks} trained", count(results.finished_units())),
    }
}
