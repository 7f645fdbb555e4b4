//! One figure at a time, with its slider: the tour, present mode and embeds.

use std::rc::Rc;

use yew::prelude::*;

use super::intro::{source, way_back};
use crate::content::Step;
use crate::link::{Departure, Link, Location, Mode, Position, navigation};
use crate::ui::browser::address;
use crate::ui::state::{Action, Picture, Setting};
use crate::ui::widgets::{Act, Control, asks, figure, icon_button, icons, jump, use_act};

const MOST_PRESENTED_SLIDERS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub location: Location,
    pub picture: Picture,
    pub sliders: Vec<Rc<Setting>>,
    /// What this was opened from, as an aside.
    pub origin: Option<Location>,
}

#[component]
pub fn Stage(Props { location, picture, sliders, origin }: &Props) -> Html {
    let act = use_act();
    let link = &location.link;
    let mode = link.viewing.mode;
    let hint =
        link.page.step().filter(|step| Departure::of(link).is_as_preset_but_for(step.slider)).map(|step| step.hint);
    let most_sliders = if mode == Mode::Present { MOST_PRESENTED_SLIDERS } else { usize::MAX };
    let control = |setting: &Rc<Setting>| html! { <Control key={setting.key.id()} setting={setting.clone()} /> };
    html! {
        <div class={classes!("stage", location.talk.is_some().then_some("talk"))}>
            { words(location, picture, &act) }
            { figure(picture, picture.link.figure(), true) }
            <div class="hand">
                if let Some(hint) = hint {
                    <p><b>{ "Try it. " }</b>{ hint }</p>
                }
                <>{ for sliders.iter().take(most_sliders).map(control) }</>
            </div>
            <div class="steps">
                { origin.as_ref().map(|origin| way_back(origin, &act)) }
                { if mode == Mode::Embed { way_out(link) } else { turning(location, origin.is_some(), &act) } }
            </div>
        </div>
    }
}

/// The source, the heading and a tour step's text.
fn words(location: &Location, picture: &Picture, act: &Act) -> Html {
    let link = &location.link;
    let step = link.page.step();
    // An embed without a title of its own keeps its heading only for screen readers.
    let is_unseen = link.viewing.mode == Mode::Embed && link.viewing.title.is_empty();
    html! {
        <div class={if is_unseen { "unseen" } else { "story" }} aria-live={location.is_slide().then_some("polite")}>
            if step.is_none() {
                <p class="kicker">{ source(link) }</p>
            } else if link.viewing.mode == Mode::Page {
                <p class="kicker">{ link.preset.paper.name() }</p>
            }
            <h1>{ link.title() }</h1>
            if let Some(step) = step {
                <p class="lede" aria-live="off">{ step_text(location, picture, step, act) }</p>
            }
        </div>
    }
}

/// A step's text, with the run's own numbers in bold. It holds only while nothing but its slider has been changed.
fn step_text(location: &Location, picture: &Picture, step: &Step, act: &Act) -> Html {
    let departure = Departure::of(&location.link);
    if !departure.is_as_preset_but_for(step.slider) {
        let reset = jump(act, "Back to the step as it was written", location.without_changes(), Action::Open);
        return html! { <>{ departure.in_words() }{ " " }{ reset }</> };
    }
    let at = location.link.viewing.at;
    let results = picture.results.borrow();
    let pieces = step.pieces(Some(&*results).filter(|results| results.is_complete()), at);
    let quotes_earlier_step = pieces.len() > 1 && at.is_some();
    html! {
        <>
            for (index, piece) in pieces.into_iter().enumerate() {
                if index % 2 == 0 { { piece } } else { <b>{ piece }</b> }
            }
            if quotes_earlier_step {
                { format!(" These figures are from step {}, where the timeline stands.", picture.step()) }
            }
        </>
    }
}

/// Previous and Next. Past either end of an aside, they lead back from it.
fn turning(location: &Location, is_aside: bool, act: &Act) -> Html {
    let Position { index, count } = location.position();
    let is_presenting = location.link.viewing.mode == Mode::Present;
    let is_last = index + 1 == count;
    let (next_label, next_action) = match navigation::in_lab(&location.link) {
        Ok(lab) if is_last && !is_presenting => ("Open the lab", Action::Open(lab.to_string())),
        _ => ("Next", Action::Turn(1)),
    };
    html! {
        <>
            <button type="button" disabled={index == 0 && !is_aside} onclick={asks(act, Action::Turn(-1))}>
                { "Previous" }
            </button>
            <span>{ format!("{} of {count}", index + 1) }</span>
            <button
                type="button"
                class={(!is_last || !is_presenting).then_some("primary")}
                disabled={is_last && is_presenting && !is_aside}
                onclick={asks(act, next_action)}
            >
                { next_label }
            </button>
            if is_presenting {
                { icon_button(act, "quiet windowed", "Full screen", icons::PRESENT, Action::FullScreen) }
                { icon_button(act, "quiet", "Leave present mode", icons::CLOSE, Action::SetMode(Mode::Page)) }
            }
        </>
    }
}

/// An embed's link to the whole page.
fn way_out(link: &Link) -> Html {
    let href = navigation::in_lab(link).map(|lab| format!("{}{lab}", address::page())).unwrap_or_default();
    html! { <a {href} target="_blank" rel="noopener">{ "Open in the lab" }</a> }
}
