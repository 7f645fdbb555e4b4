//! Autoplay: a tour step about training plays its timeline once, when it is first shown and trained.
//!
//! Autoplay does not change the URL. The reader's next action starts from the end of training, unless that action is on
//! the timeline itself.
//!
//! The *timeline* replays a finished run. `viewing.at` is the training step that it shows, or `None` for the last.

use std::rc::Rc;

use super::action::Action;
use super::effect::Effects;
use super::page_state::State;
use crate::link::Mode;

impl State {
    /// Starts autoplay if the current tour step is due for it, and returns whether the timeline moved.
    pub(super) fn start_autoplay(&mut self, effects: &mut Effects) -> bool {
        let link = self.link().clone();
        let Some(step) = link.page.step().filter(|step| step.plays && !self.played_steps.contains(&step.id)) else {
            return false;
        };
        let is_plain_tour = link.viewing.mode == Mode::Page && self.location.talk.is_none();
        let is_ready = self.is_settled() && self.halt().is_none() && !self.is_hidden;
        if !self.allows_motion || !is_plain_tour || !is_ready || link.viewing.at.is_some() {
            return false;
        }
        self.played_steps.push(step.id);
        self.move_timeline(|playback, results, viewing| playback.play_automatically(results, viewing), effects)
    }

    /// Cancels autoplay when the reader acts on a tour step, even before it has begun to play. A step that is only
    /// passed over can still play on a later visit.
    pub(super) fn end_autoplay_for(&mut self, action: &Action) {
        let is_leaving = matches!(action, Action::Turn(_) | Action::Open(_));
        if !is_leaving
            && let Some(step) = self.link().page.step()
            && !self.played_steps.contains(&step.id)
        {
            self.played_steps.push(step.id);
        }
        if !matches!(action, Action::Timeline(_)) {
            self.end_autoplay();
        }
    }

    /// Stops autoplay and jumps to the end of training, which is what the URL specifies.
    pub(super) fn end_autoplay(&mut self) {
        if self.playback.is_automatic() {
            self.playback.pause();
            Rc::make_mut(&mut self.location.link).viewing.at = None;
            self.session.set_viewing(self.location.clone());
        }
    }
}
