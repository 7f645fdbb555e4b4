//! Refusals, failures, divergences, long work and confirmations, in words.

use super::action::Action;
use super::lab::{Age, State};
use super::session::{Halt, Progress};
use crate::experiment::{Results, label};
use crate::link::{Link, Page, UnknownKey};
use crate::text::{count, listed, readable};

/// Work that takes longer than this many seconds shows its time left, and can be stopped.
const LONG_SECONDS: f64 = 1.0;
const MOST_NAMED_KEYS: usize = 6;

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
        let fault = |topic, lines, offer| Self { is_fault: true, ..plain(topic, lines, Some((offer, Action::Reopen))) };
        let halt = state.halt().map(|halt| match halt {
            Halt::Stopped => "Training was stopped, so the picture is not final. Your settings are kept.".into(),
            Halt::Failed(failure) => format!("{failure} Your settings are kept."),
        });
        let link = state.link();
        let is_shown = state.age() == Age::Current && link.page != Page::Method;
        let ignored =
            unknown_keys(&link.unknown).into_iter().chain(unused_keys(link)).chain(misplaced_keys(link)).collect();
        let waiting = Vec::from_iter(state.progress().and_then(time_left));
        let notices = [
            fault("refusals", state.refusals().iter().map(ToString::to_string).collect(), "Use working settings"),
            fault("halt", Vec::from_iter(halt), "Retry"),
            plain("keys", ignored, Some(("Dismiss", Action::Reopen))),
            plain(
                "divergences",
                if is_shown { divergences(&state.picture().results.borrow()) } else { Vec::new() },
                None,
            ),
            Self { is_timer: true, ..plain("time", waiting, Some(("Stop", Action::Stop))) },
            plain("toast", Vec::from_iter(state.toast().map(str::to_owned)), None),
        ];
        notices.into_iter().filter(|notice| !notice.lines.is_empty()).collect()
    }
}

fn unknown_keys(keys: &[UnknownKey]) -> Option<String> {
    let name = |key: &UnknownKey| {
        format!("“{}”{}", key.text, key.nearest.map(|near| format!(" (did you mean {near}?)")).unwrap_or_default())
    };
    let more = (keys.len() > MOST_NAMED_KEYS).then(|| format!("{} more", keys.len() - MOST_NAMED_KEYS));
    let names = listed(keys.iter().take(MOST_NAMED_KEYS).map(name).chain(more), "and");
    (!keys.is_empty()).then(|| format!("Ignored the unknown key{} {names}.", if keys.len() > 1 { "s" } else { "" }))
}

fn unused_keys(link: &Link) -> Option<String> {
    let (names, data) = (listed(link.unused.iter().map(|key| label(key.id())), "and"), link.values().data);
    let verb = if link.unused.len() > 1 { "have" } else { "has" };
    (!link.unused.is_empty()).then(|| format!("{names} {verb} no effect on {data} data."))
}

fn misplaced_keys(link: &Link) -> Option<String> {
    let names = listed(&link.misplaced, "and");
    (!names.is_empty()).then(|| format!("Ignored {names} before the link's #, since a whole link follows it."))
}

fn divergences(results: &Results) -> Vec<String> {
    let plan = results.plan();
    let describe = |&method| {
        let found = Vec::from_iter((0..plan.cells()).filter_map(|cell| results.divergence(cell, method)));
        let (name, step) = (plan.method_name(method), count(found.iter().map(|found| found.step).min()?.into()));
        Some(match (plan.sweep(), plan.values().runs) {
            (Some(_), _) => format!(
                "{name} diverged in {} of {} cells, first at step {step}. They are crossed out.",
                found.len(),
                plan.cells()
            ),
            (None, 1) => format!("{name} diverged at step {step}: its outputs grew too large to compute."),
            (None, runs) => format!(
                "{name} diverged in {} of {runs} runs, first at step {step}, where its mean ends.",
                found[0].runs
            ),
        })
    };
    plan.methods().iter().filter_map(describe).collect()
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
