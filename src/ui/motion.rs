//! Whether a slider or the timeline is moving, during which figures out of sight are left as they are.

use gloo::timers::callback::Timeout;
use yew::Callback;

use crate::experiment::FigureId;

/// What has not moved for this long is at rest.
const REST_MS: u32 = 350;

pub struct Motion {
    phase: Phase,
    timer: Option<Timeout>,
    elapsed: Callback<()>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Moving,
    /// Half of the figures catch up first, since all at once would stall the next move.
    CatchingUp,
    Still,
}

impl Motion {
    /// `elapsed` must lead to a call of [`Self::advance`].
    pub fn new(elapsed: Callback<()>) -> Self {
        Self { phase: Phase::Still, timer: None, elapsed }
    }

    pub fn note_move(&mut self) {
        self.phase = Phase::Moving;
        self.wait(REST_MS);
    }

    /// Ends a move at once, as when a slider is let go.
    pub fn end_move(&mut self) {
        if self.phase == Phase::Moving {
            self.advance();
        }
    }

    pub fn advance(&mut self) {
        (self.phase, self.timer) = (if self.phase == Phase::Moving { Phase::CatchingUp } else { Phase::Still }, None);
    }

    /// Takes note that the figures which [`Self::allows`] are drawn, and tells whether that was all of them.
    pub fn note_drawn(&mut self) -> bool {
        if self.phase == Phase::CatchingUp && self.timer.is_none() {
            self.wait(0);
        }
        self.phase == Phase::Still
    }

    /// Whether this figure may be drawn out of sight now.
    pub fn allows(&self, figure: FigureId) -> bool {
        self.phase == Phase::Still || self.phase == Phase::CatchingUp && figure < FigureId::Data
    }

    fn wait(&mut self, milliseconds: u32) {
        let elapsed = self.elapsed.clone();
        self.timer = Some(Timeout::new(milliseconds, move || elapsed.emit(())));
    }
}
