//! What the bar under the figures shows: progress, the timeline that replays training, and the downloads.
//!
//! The bar describes the *picture*: the results on screen, which lag the controls while new settings are trained. The
//! *lab* is the main page, as opposed to a single figure in the tour, a talk or an iframe.

use super::page_state::{Freshness, State};
use super::playback;
use crate::experiment::Key;
use crate::experiment::export::Format;
use crate::link::Mode;
use crate::text::count;

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// The fraction of the work that is done, while training or downloading.
    pub progress: Option<f64>,
    /// `None` unless the figures change over training.
    pub timeline: Option<TimelineState>,
    /// A status line, shown when there is no timeline.
    pub work: String,
    /// Whether to offer pinning, which keeps this run's curves on the charts for comparison.
    pub offers_pin: bool,
    pub offers_csv: bool,
    /// The other export formats, in a menu beside the CSV button.
    pub other_formats: Vec<Format>,
    /// Whether exporting is allowed: the results must be complete and match the controls.
    pub can_save: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TimelineState {
    /// Along the step axis, from 0 to 1.
    pub position: f64,
    pub step: String,
    pub last_step: String,
    pub is_playing: bool,
    pub speed: f64,
    pub is_logarithmic: bool,
    /// Whether the timeline is locked, as it is while a setting is invalid.
    pub is_disabled: bool,
    /// Whether the playback speed and the axis scale can be chosen.
    pub has_options: bool,
}

impl Bar {
    pub fn new(state: &State) -> Self {
        let link = &state.picture().link;
        let is_lab = state.location.is_lab();
        // A sweep is measured only at the end of training, so it has nothing to replay.
        let has_timeline =
            if is_lab { link.plan.sweep().is_none() } else { link.figure().follows_timeline(&link.plan) };
        // Presentations and the tour hide the exports and the count of networks.
        let is_tour = state.link().page.step().is_some();
        let is_bare = is_tour || state.link().viewing.mode == Mode::Present;
        let is_embed = state.link().viewing.mode == Mode::Embed;
        let is_whole = state.picture().results.borrow().is_complete();
        let mut other_formats = Vec::new();
        if is_lab {
            other_formats.push(Format::Json);
        }
        if is_lab && link.plan.max_runs() > 1 {
            other_formats.push(Format::Runs);
        }
        Self {
            progress: state.progress().map(|progress| progress.fraction).or(state.session.downloaded_fraction()),
            timeline: has_timeline.then(|| TimelineState::new(state)),
            work: if is_bare { String::new() } else { work_in_words(state) },
            offers_pin: has_timeline && !is_embed && !is_tour && (is_lab || link.figure().has_curves()),
            offers_csv: !is_bare,
            other_formats,
            can_save: is_whole && state.freshness() == Freshness::Current && state.waiting_drag.is_none(),
        }
    }
}

impl TimelineState {
    fn new(state: &State) -> Self {
        let picture = state.picture();
        let viewing = &picture.link.viewing;
        Self {
            position: playback::position(&picture.results.borrow(), viewing),
            step: picture.step(),
            last_step: count(picture.link.values().steps.into()),
            is_playing: state.playback.is_playing(),
            speed: state.playback.speed(),
            is_logarithmic: viewing.log_steps,
            has_options: state.link().page.step().is_none(),
            is_disabled: !state.refusals.is_empty(),
        }
    }
}

fn work_in_words(state: &State) -> String {
    if state.progress().is_some() {
        return "Training…".into();
    }
    if state.freshness() != Freshness::Current {
        return "Not trained".into();
    }
    let results = state.picture().results.borrow();
    let networks =
        format!("{} network{}", count(results.total_tasks()), if results.total_tasks() == 1 { "" } else { "s" });
    if !results.is_complete() {
        format!("{} of {networks} trained", count(results.finished_tasks()))
    } else if results.plan().each_number(Key::Steps).iter().all(|&steps| steps == 0.0) {
        format!("{networks}, untrained")
    } else {
        format!("{networks} trained")
    }
}
