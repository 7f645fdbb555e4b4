//! Refusals, failures, divergences, long work and confirmations, in words.

use super::action::Action;
use super::lab::{Age, State};
use super::session::{Halt, Progress};
use crate::content::divergences;
use crate::link::{Mode, Page};
use crate::photos::FILE_BYTES;
use crate::text::readable;
use crate::worker::Failure;

/// Work that takes longer than this many seconds shows its time left, and can be stopped.
const LONG_SECONDS: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// What it is about, which no other notice is at the same time.
    pub topic: &'static str,
    pub is_fault: bool,
    /// Whether it keeps changing, and so must not be read out each time.
    pub is_timer: bool,
    pub lines: Vec<String>,
    /// A button's label and action.
    pub offer: Option<(&'static str, Action)>,
}

impl Notice {
    /// Everything that there is to say now.
    pub fn all(state: &State) -> Vec<Self> {
        let plain = |topic, lines, offer| Self { topic, is_fault: false, is_timer: false, lines, offer };
        let fault = |topic, lines, offer| Self { is_fault: true, ..plain(topic, lines, Some(offer)) };
        let halt = state.halt().map(|halt| halt_in_words(halt, state.link().viewing.mode));
        let remedy =
            if state.halt().is_some_and(needs_reload) { ("Reload", Action::Reload) } else { ("Retry", Action::Reopen) };
        let link = state.link();
        let is_shown = state.age() == Age::Current && link.page != Page::Method;
        let ignored = link.ignored();
        let waiting = Vec::from_iter(state.progress().and_then(time_left).or(state.fetched_share().map(downloading)));
        let notices = [
            fault(
                "refusals",
                state.refusals().iter().map(ToString::to_string).collect(),
                ("Use working settings", Action::Reopen),
            ),
            fault("halt", Vec::from_iter(halt), remedy),
            plain("keys", ignored, Some(("Dismiss", Action::Dismiss))),
            plain(
                "divergences",
                if is_shown { divergences(&state.picture().results.borrow()) } else { Vec::new() },
                None,
            ),
            Self { is_timer: true, ..plain("time", waiting, Some(("Stop", Action::Stop))) },
            plain("toast", Vec::from_iter(state.toast().filter(|_| state.dialog().is_none()).map(str::to_owned)), None),
        ];
        notices.into_iter().filter(|notice| !notice.lines.is_empty()).collect()
    }
}

/// Whether the host has a newer release, whose workers this page can never use.
fn needs_reload(halt: &Halt) -> bool {
    *halt == Halt::Failed(Failure::OtherBuild)
}

fn halt_in_words(halt: &Halt, mode: Mode) -> String {
    let cause = match halt {
        Halt::Stopped => "Training was stopped, so the picture is not final.".into(),
        Halt::Failed(failure) => failure.to_string(),
    };
    // An embed's address stays its author's, so a reload returns to the author's settings.
    let loses_settings = needs_reload(halt) && mode == Mode::Embed;
    if loses_settings { cause } else { format!("{cause} Your settings are kept.") }
}

fn downloading(share: f64) -> String {
    format!("Fetching the photos: {:.0}% of {:.1} MB.", 100.0 * share, FILE_BYTES as f64 / 1e6)
}

fn time_left(Progress { share, seconds }: Progress) -> Option<String> {
    let left = seconds * (1.0 - share) / share;
    if seconds < LONG_SECONDS || left < LONG_SECONDS {
        return None;
    }
    let (unit, name) = [(86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")]
        .into_iter()
        .find(|(unit, _)| left >= 2.0 * unit)
        .unwrap_or((1.0, "s"));
    Some(match left.is_finite() {
        true => format!(
            "Training: {:.0}% done, about {} {name} left.",
            (100.0 * share).floor(),
            readable((left / unit).ceil(), 3)
        ),
        false => "Preparing a large problem…".into(),
    })
}
