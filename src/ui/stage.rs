//! One figure at a time, with its slider: the tour, present mode and embeds.

use yew::prelude::*;

use super::action::{Action, asks};
use super::app::App;
use super::parts::{button, icon_button, icons};
use super::{address, control, figure, lab};
use crate::experiment::{Mode, Page, Step};

const MOST_PRESENTED_SLIDERS: usize = 2;

pub fn view(app: &App) -> Html {
    let (link, mode) = (&app.link, app.link.viewing.mode);
    let step = if let Page::Tour(step) = link.page { Some(step) } else { None };
    let sliders = app.sliders().take(if mode == Mode::Present { MOST_PRESENTED_SLIDERS } else { usize::MAX });
    html! {
        <div class="stage">
            <div class={if mode == Mode::Embed { "unseen" } else { "story" }} aria-live={step.map(|_| "polite")}>
                if mode == Mode::Page || step.is_none() {
                    <p class="kicker">
                        { step.map_or_else(|| lab::source(link), |_| link.preset.paper.name().into()) }
                    </p>
                }
                <h1>
                    { link.title() }
                </h1>
                if let Some(step) = step { <p class="lede" aria-live="off">{ story(app, step) }</p> }
            </div>
            { figure::view(app, app.session.picture.link.figure()) }
            <div class="hand">
                if let Some(step) = step.filter(|step| link.is_as_preset_but_for(step.slider)) { <p><b>{ "Try it. " }</b>{ step.hint }</p> }
                <>{ for sliders.map(|key| control::view(app, key)) }</>
            </div>
            <div class="steps">{ if mode == Mode::Embed { way_out(app) } else { turning(app) } }</div>
        </div>
    }
}

fn story(app: &App, step: &Step) -> Html {
    if !app.link.is_as_preset_but_for(step.slider) {
        let href = format!("#/tour/{}?mode={}", step.id, app.link.viewing.mode.id());
        return html! { <>{ app.link.changes_in_words() }{ " " }<a {href}>{ "Back to the step as it was written" }</a></> };
    }
    let results = app.session.picture.results.borrow();
    let mut pieces = step.pieces(Some(&*results).filter(|results| results.is_complete()), app.link.viewing.at);
    if let Some(last) = pieces[1..].last_mut().filter(|_| app.link.viewing.at.is_some()) {
        *last += &format!(" These figures are from step {}, where the timeline stands.", app.session.picture.step());
    }
    html! {
        for (index, piece) in pieces.into_iter().enumerate() {
            if index % 2 == 0 { { piece } } else { <b>{ piece }</b> }
        }
    }
}

fn turning(app: &App) -> Html {
    let ((index, count), is_presenting) = (app.link.place(), app.link.viewing.mode == Mode::Present);
    let is_last = index + 1 == count;
    let in_lab =
        app.link.in_lab().map(|link| Action::Open(link.to_string())).ok().filter(|_| is_last && !is_presenting);
    html! {
        <>
            <button type="button" disabled={index == 0 && app.map.is_none()} onclick={asks(&app.act, Action::Turn(-1))}>
                { "Previous" }
            </button>
            <span>{ format!("{} of {count}", index + 1) }</span>
            <button
                type="button"
                class={(!is_last || !is_presenting).then_some("primary")}
                disabled={is_last && is_presenting}
                onclick={asks(&app.act, in_lab.clone().unwrap_or(Action::Turn(1)))}
            >
                { if in_lab.is_some() { "Open the lab" } else { "Next" } }
            </button>
            if is_presenting {
                { icon_button(&app.act, "quiet", "Leave present mode", icons::CLOSE, Action::Mode(Mode::Page)) }
            }
        </>
    }
}

fn way_out(app: &App) -> Html {
    let href = app.link.in_lab().map(|link| format!("{}{link}", address::page())).unwrap_or_default();
    html! {
        <>
            if let Some(map) = &app.map { { button(&app.act, "", "Back to the map", Action::Open(map.to_string())) } }
            <a {href} target="_blank" rel="noopener">{ "Open in the lab" }</a>
        </>
    }
}
