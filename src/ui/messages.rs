//! Refusals, failures, divergences, long work and confirmations. They float, so that no figure shifts.

use yew::prelude::*;

use super::action::Action;
use super::app::App;
use super::parts::button;
use super::session::Halt;
use crate::experiment::format::{count, listed, readable};
use crate::experiment::{Key, Link, Page, Results, UnknownKey};

/// Work that takes longer than this many seconds shows its time left, and can be stopped.
const LONG_SECONDS: f64 = 1.0;
const MOST_NAMED_KEYS: usize = 6;

pub fn view(app: &App) -> Html {
    let message = |class: &'static str, role: &'static str, lines: Vec<String>, offer: Option<(&str, Action)>| {
        html! {
            if !lines.is_empty() {
                <div class={classes!("message", class)}>
                    <div {role}>for line in lines { <p>{ line }</p> }</div>
                    { offer.map(|(label, action)| button(&app.act, "", label, action)) }
                </div>
            }
        }
    };
    let halt = app.session.halt.iter().map(|halt| match halt {
        Halt::Stopped => "Training was stopped, so the picture is not final. Your settings are kept.".into(),
        Halt::Failed(failure) => format!("{failure} Your settings are kept."),
    });
    let is_shown = !app.is_outdated() && app.link.page != Page::Method;
    let diverged = if is_shown { divergences(&app.session.picture.results.borrow()) } else { Vec::new() };
    let refusals = app.refusals.iter().map(ToString::to_string).collect();
    let waiting = Vec::from_iter(app.session.progress().and_then(time_left));
    html! {
        <div class="messages">
            { message("fault", "alert", refusals, Some(("Use working settings", Action::Reopen))) }
            { message("fault", "alert", halt.collect(), Some(("Retry", Action::Reopen))) }
            { message("", "alert", unknown_keys(&app.link.unknown).into_iter().chain(unused_keys(&app.link)).collect(), Some(("Dismiss", Action::Reopen))) }
            { message("", "alert", diverged, None) }
            { message("", "timer", waiting, Some(("Stop", Action::Stop))) }
            { message("", "alert", app.toast.iter().map(|(text, _)| text.clone()).collect(), None) }
        </div>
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
    let (names, data) = (listed(link.unused.iter().map(|key| key.id()), "and"), link.settings().get(Key::Data));
    let verb = if link.unused.len() > 1 { "have" } else { "has" };
    (!link.unused.is_empty()).then(|| format!("{names} {verb} no effect on {data} data."))
}

fn divergences(results: &Results) -> Vec<String> {
    let plan = results.plan();
    let describe = |&method| {
        let found = Vec::from_iter((0..plan.cells()).filter_map(|cell| results.divergence(cell, method)));
        let (name, step) = (plan.method_name(method), count(found.iter().map(|found| found.step).min()?.into()));
        Some(match (plan.sweep(), plan.settings().whole(Key::Runs)) {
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
    plan.settings().methods().iter().filter_map(describe).collect()
}

fn time_left((share, seconds): (f64, f64)) -> Option<String> {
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
