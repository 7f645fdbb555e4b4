//! The messages that float over the page: validation errors (*refusals*), failures, warnings, diverged runs, the
//! progress of long work, and confirmations.

use super::action::Action;
use super::page_state::{Freshness, State};
use super::session::{Halt, Progress};
use crate::content::divergences;
use crate::link::Mode;
use crate::photos::FILE_BYTES;
use crate::text::readable;
use crate::worker::Failure;

pub const COPY_REFUSED: &str = "The browser refused to copy this. Select it, and copy it yourself:";
/// Work that takes longer than this many seconds shows its time left, and can be stopped.
const LONG_SECONDS: f64 = 1.0;
/// Units of time in seconds, the longest first.
const TIME_UNITS: [(f64, &str); 3] = [(86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notice {
    /// An id that is unique among the notices shown together.
    pub topic: &'static str,
    pub lines: Vec<String>,
    /// Text for the reader to select and copy manually.
    pub selectable: Option<String>,
    pub offer: Option<Offer>,
    /// Whether it is styled as an error.
    pub is_fault: bool,
    /// Whether the text keeps changing, so that screen readers must not announce each update.
    pub is_timer: bool,
}

/// A notice's button.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: &'static str,
    pub action: Action,
}

impl Notice {
    /// Every notice to show now. A source with nothing to say gives a notice without lines.
    pub fn all(state: &State) -> Vec<Self> {
        let notices = [
            refusals(state),
            halt(state),
            warnings(state),
            diverged(state),
            long_work(state),
            printing(state),
            uncopied(state),
            toast(state),
        ];
        notices.into_iter().filter(|notice| !notice.lines.is_empty()).collect()
    }

    fn new<T: ToString>(topic: &'static str, lines: impl IntoIterator<Item = T>) -> Self {
        Self { topic, lines: lines.into_iter().map(|line| line.to_string()).collect(), ..Self::default() }
    }

    fn offering(self, label: &'static str, action: Action) -> Self {
        Self { offer: Some(Offer { label, action }), ..self }
    }
}

fn refusals(state: &State) -> Notice {
    let notice = Notice::new("refusals", &state.refusals).offering("Use working settings", Action::Resume);
    Notice { is_fault: true, ..notice }
}

/// Training ended early, because the reader stopped it or something failed.
fn halt(state: &State) -> Notice {
    let Some(halt) = state.halt() else { return Notice::default() };
    let mut sentence = match halt {
        Halt::Stopped => "Training was stopped, so the picture is not final.".into(),
        Halt::Failed(failure) => failure.to_string(),
    };
    // The host has a newer release, whose workers this page can never use.
    let needs_reload = *halt == Halt::Failed(Failure::OtherBuild);
    // An embed never rewrites its URL, so a reload returns to the author's settings.
    if !needs_reload || state.link().viewing.mode != Mode::Embed {
        sentence += " Your settings are kept.";
    }
    let notice = Notice { is_fault: true, ..Notice::new("halt", [sentence]) };
    if needs_reload { notice.offering("Reload", Action::Reload) } else { notice.offering("Retry", Action::Resume) }
}

fn warnings(state: &State) -> Notice {
    Notice::new("keys", &state.warnings).offering("Dismiss", Action::DismissWarnings)
}

fn diverged(state: &State) -> Notice {
    if state.freshness() != Freshness::Current || !state.location.has_figures() {
        return Notice::default();
    }
    let sentences = divergences(&state.picture().results.borrow());
    if sentences == state.dismissed_divergences {
        return Notice::default();
    }
    Notice::new("divergences", &sentences).offering("Dismiss", Action::DismissDivergences(sentences))
}

fn long_work(state: &State) -> Notice {
    let download = state
        .session
        .downloaded_fraction()
        .map(|fraction| format!("Fetching the photos: {:.0}% of {:.1} MB.", 100.0 * fraction, FILE_BYTES as f64 / 1e6));
    let sentence = state.progress().and_then(time_left).or(download);
    Notice { is_timer: true, ..Notice::new("time", sentence).offering("Stop", Action::Stop) }
}

fn printing(state: &State) -> Notice {
    let Some(lookahead) = state.session.lookahead().filter(|_| state.is_print_pending) else {
        return Notice::default();
    };
    let sentence = format!(
        "Training every slide before printing: {} of {} are ready.",
        lookahead.ready_slides(),
        lookahead.slides.len()
    );
    Notice { is_timer: true, ..Notice::new("printing", [sentence]).offering("Cancel", Action::CancelPrint) }
}

/// The text that the clipboard refused. While a dialog is open, the dialog shows the text instead.
fn uncopied(state: &State) -> Notice {
    let Some(text) = state.uncopied.clone().filter(|_| state.dialog.is_none()) else { return Notice::default() };
    let notice = Notice::new("uncopied", [COPY_REFUSED]).offering("Dismiss", Action::DismissUncopied);
    Notice { selectable: Some(text), ..notice }
}

/// The current toast. While a dialog is open, the dialog shows the toast instead.
fn toast(state: &State) -> Notice {
    let toast = state.toast().filter(|_| state.dialog.is_none());
    let unstored = toast.filter(|_| state.slides.is_unstored).map(|_| "This browser will not store the talk.");
    Notice::new("toast", toast.into_iter().chain(unstored))
}

fn time_left(Progress { fraction, seconds }: Progress) -> Option<String> {
    let seconds_left = seconds * (1.0 - fraction) / fraction;
    if seconds < LONG_SECONDS || seconds_left < LONG_SECONDS {
        return None;
    }
    // With no progress yet, there is nothing to extrapolate from.
    if !seconds_left.is_finite() {
        return Some("Preparing a large problem…".into());
    }
    // The longest unit of which at least two are left: "90 minutes", but "3 hours".
    let (unit, name) = TIME_UNITS.into_iter().find(|(unit, _)| seconds_left >= 2.0 * unit).unwrap_or((1.0, "s"));
    let amount = readable((seconds_left / unit).ceil(), 3);
    Some(format!("Training: {:.0}% done, about {amount} {name} left.", (100.0 * fraction).floor()))
}
