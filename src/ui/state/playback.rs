//! Plays and scrubs the timeline over a run's *records*, the steps at which metrics were measured. It never trains.
//!
//! The step that is shown is `at` in the [`Viewing`], the display settings of the URL. `None` means the last step.

use super::action::TimelineAction;
use crate::experiment::Results;
use crate::link::Viewing;
use crate::plot::{Scale, nearest};

/// The duration of playing a whole run at normal speed.
const PASS_MS: f64 = 8000.0;
/// The speed of autoplay, relative to normal.
const AUTOMATIC_SPEED: f64 = 2.0;
/// Caps the time between frames, so that a hidden tab, which gets no frames, resumes where it was.
const MAX_FRAME_MS: f64 = 100.0;

pub struct Playback {
    /// 1 is normal.
    speed: f64,
    playing: Option<Playhead>,
}

struct Playhead {
    /// Along the step axis, from 0 to 1. Continuous, so it can lie between records.
    position: f64,
    /// The time of the last frame, in milliseconds.
    last_time: Option<f64>,
    /// Whether this is the tour's autoplay.
    is_automatic: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 1.0, playing: None }
    }
}

impl Playback {
    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn is_automatic(&self) -> bool {
        self.playing.as_ref().is_some_and(|playhead| playhead.is_automatic)
    }

    pub fn play_automatically(&mut self, results: &Results, viewing: &mut Viewing) {
        go_to(0, results, viewing);
        self.playing = Some(Playhead { position: 0.0, last_time: None, is_automatic: true });
    }

    pub fn pause(&mut self) {
        self.playing = None;
    }

    pub fn apply(&mut self, action: TimelineAction, results: &Results, viewing: &mut Viewing) {
        let record = results.record_at(viewing.at);
        match action {
            TimelineAction::SetSpeed(speed) => self.speed = speed,
            TimelineAction::PlayOrPause if self.is_playing() => self.pause(),
            TimelineAction::PlayOrPause => {
                if record + 1 == results.steps().len() {
                    go_to(0, results, viewing);
                }
                self.play(results, viewing);
            }
            TimelineAction::SwitchAxis => {
                viewing.log_steps = !viewing.log_steps;
                // The same step lies elsewhere on the other axis.
                if self.is_playing() {
                    self.play(results, viewing);
                }
            }
            TimelineAction::Step(by) => {
                self.pause();
                go_to(record.saturating_add_signed(by), results, viewing);
            }
            TimelineAction::Seek(position) => {
                self.pause();
                seek(position, results, viewing);
            }
        }
    }

    /// Moves on to an animation frame's time, and pauses at the end.
    pub fn on_frame(&mut self, time: f64, results: &Results, viewing: &mut Viewing) {
        let Some(playhead) = &mut self.playing else { return };
        let elapsed = time - playhead.last_time.unwrap_or(time);
        playhead.last_time = Some(time);
        let speed = if playhead.is_automatic { AUTOMATIC_SPEED } else { self.speed };
        playhead.position += elapsed.min(MAX_FRAME_MS) * speed / PASS_MS;
        seek(playhead.position, results, viewing);
        if viewing.at.is_none() {
            self.pause();
        }
    }

    fn play(&mut self, results: &Results, viewing: &Viewing) {
        self.playing = Some(Playhead { position: position(results, viewing), last_time: None, is_automatic: false });
    }
}

/// Where the timeline stands along the step axis, from 0 to 1.
pub fn position(results: &Results, viewing: &Viewing) -> f64 {
    record_positions(results, viewing)[results.record_at(viewing.at)]
}

fn record_positions(results: &Results, viewing: &Viewing) -> Vec<f64> {
    let last_step = results.steps().last().copied().unwrap_or_default();
    let scale = Scale::steps(last_step, viewing.log_steps);
    results.steps().iter().map(|&step| scale.position(step.into())).collect()
}

fn seek(position: f64, results: &Results, viewing: &mut Viewing) {
    go_to(nearest(&record_positions(results, viewing), position), results, viewing);
}

/// Moves to a record. The last is stored as `None`, so that the timeline stays at the end if a later run is longer.
fn go_to(record: usize, results: &Results, viewing: &mut Viewing) {
    let is_end = record + 1 >= results.steps().len();
    viewing.at = if is_end { None } else { Some(results.steps()[record]) };
}
