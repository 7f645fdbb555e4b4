//! Whether a slider or the timeline is moving, during which figures out of sight are left as they are.

use super::effect::{Effect, Effects, Timer};
use crate::content::FigureId;

/// What has not moved for this long is at rest.
const REST_MS: u32 = 350;

/// Which figures are kept up to date while they are out of sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    None,
    /// Those that need no training, which would otherwise delay the final picture.
    Untrained,
    /// Half of the figures catch up first, since all at once would stall the next move.
    Half,
    #[default]
    All,
}

impl Reach {
    pub fn includes(self, figure: FigureId) -> bool {
        match self {
            Self::None => false,
            Self::Untrained => !figure.needs_training(),
            Self::Half => figure < FigureId::Methods,
            Self::All => true,
        }
    }
}

#[derive(Default)]
pub struct Motion {
    reach: Reach,
    is_waiting: bool,
}

impl Motion {
    pub fn reach(&self) -> Reach {
        self.reach
    }

    pub fn note_move(&mut self, effects: &mut Effects) {
        self.reach = Reach::None;
        self.wait(REST_MS, effects);
    }

    /// Ends a move at once, as when a slider is let go.
    pub fn end_move(&mut self, effects: &mut Effects) {
        if self.reach == Reach::None {
            effects.push(Effect::Forget(Timer::Rest));
            self.advance();
        }
    }

    /// Leaves the later figures for a task of their own.
    pub fn stagger(&mut self) {
        if self.reach == Reach::All {
            self.reach = Reach::Half;
        }
    }

    pub fn advance(&mut self) {
        (self.reach, self.is_waiting) = (if self.reach == Reach::None { Reach::Half } else { Reach::All }, false);
    }

    /// Takes note that the figures within reach are drawn, and tells whether that was all of them.
    pub fn note_drawn(&mut self, effects: &mut Effects) -> bool {
        if self.reach == Reach::Half && !self.is_waiting {
            self.wait(0, effects);
        }
        self.reach == Reach::All
    }

    fn wait(&mut self, milliseconds: u32, effects: &mut Effects) {
        self.is_waiting = true;
        effects.push(Effect::Wait(Timer::Rest, milliseconds));
    }
}
