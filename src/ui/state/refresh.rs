//! Which of the figures that are out of sight are kept up to date.
//!
//! While a slider or the timeline moves, drawing them would slow the figures in sight. Once it rests they catch up in
//! two halves, since all at once would stall the next move.

use super::effect::{Effect, Effects, Timer};
use crate::content::{FigureId, PageSection};

/// What has not moved for this long is at rest.
const REST_MS: u32 = 350;

/// The figures that are drawn although they are out of sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Refresh {
    None,
    /// Those that need no training, which would otherwise delay the final picture.
    Untrained,
    /// The main results, the weights and the data, which are about half of the drawing.
    FirstHalf,
    #[default]
    All,
}

impl Refresh {
    pub fn includes(self, figure: FigureId) -> bool {
        match self {
            Self::None => false,
            Self::Untrained => !figure.needs_training(),
            Self::FirstHalf => {
                figure.section() == PageSection::Results || matches!(figure, FigureId::Weights | FigureId::Data)
            }
            Self::All => true,
        }
    }
}

/// Takes a [`Refresh`] from `None`, during a move, through `FirstHalf` to `All`.
#[derive(Default)]
pub struct CatchUp {
    refresh: Refresh,
    is_timer_running: bool,
}

impl CatchUp {
    pub fn refresh(&self) -> Refresh {
        self.refresh
    }

    pub fn on_move(&mut self, effects: &mut Effects) {
        self.refresh = Refresh::None;
        self.start_timer(REST_MS, effects);
    }

    /// Ends a move at once, as when a slider is let go.
    pub fn end_move(&mut self, effects: &mut Effects) {
        if self.refresh == Refresh::None {
            effects.push(Effect::CancelTimer(Timer::Refresh));
            self.advance();
        }
    }

    /// Leaves the second half for a task of its own, even without a move.
    pub fn split_next_drawing(&mut self) {
        if self.refresh == Refresh::All {
            self.refresh = Refresh::FirstHalf;
        }
    }

    /// Takes in more figures, when the timer has run out.
    pub fn advance(&mut self) {
        self.refresh = if self.refresh == Refresh::None { Refresh::FirstHalf } else { Refresh::All };
        self.is_timer_running = false;
    }

    /// Asks for the second half once the first is drawn.
    pub fn on_drawn(&mut self, effects: &mut Effects) {
        if self.refresh == Refresh::FirstHalf && !self.is_timer_running {
            self.start_timer(0, effects);
        }
    }

    fn start_timer(&mut self, milliseconds: u32, effects: &mut Effects) {
        self.is_timer_running = true;
        effects.push(Effect::StartTimer(Timer::Refresh, milliseconds));
    }
}
