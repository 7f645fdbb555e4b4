//! One figure at a time, with its slider: the tour, present mode and embeds.

use std::rc::Rc;

use yew::prelude::*;

use super::intro::{source, way_back};
use crate::content::Step;
use crate::link::{Link, Mode, Page};
use crate::ui::browser::address;
use crate::ui::state::{Action, Picture, Setting};
use crate::ui::widgets::{Act, Control, asks, figure, icon_button, icons, jump, use_act};

const MOST_PRESENTED_SLIDERS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Rc<Link>,
    pub picture: Picture,
    pub sliders: Vec<Rc<Setting>>,
    /// What this was opened from, as an aside.
    pub origin: Option<Rc<Link>>,
}

#[component]
pub fn Stage(Props { link, picture, sliders, origin }: &Props) -> Html {
    let (act, mode) = (use_act(), link.viewing.mode);
    let step = if let Page::Tour(step) = link.page { Some(step) } else { None };
    let sliders = sliders.iter().take(if mode == Mode::Present { MOST_PRESENTED_SLIDERS } else { usize::MAX });
    html! {
        <div class={classes!("stage", link.talk.is_some().then_some("talk"))}>
            <div class={if mode == Mode::Embed && link.viewing.title.is_empty() { "unseen" } else { "story" }} aria-live={link.deck().map(|_| "polite")}>
                if mode == Mode::Page || step.is_none() {
                    <p class="kicker">
                        { step.map_or_else(|| source(link), |_| Html::from(link.preset.paper.name())) }
                    </p>
                }
                <h1>
                    { link.title() }
                </h1>
                if let Some(step) = step { <p class="lede" aria-live="off">{ story(link, picture, step, &act) }</p> }
            </div>
            { figure(picture, picture.link.figure(), true) }
            <div class="hand">
                if let Some(step) = step.filter(|step| link.is_as_preset_but_for(step.slider)) { <p><b>{ "Try it. " }</b>{ step.hint }</p> }
                <>{ for sliders.map(|setting| html! { <Control key={setting.key.id()} setting={setting.clone()} /> }) }</>
            </div>
            <div class="steps">
                { origin.as_ref().map(|origin| way_back(origin, &act)) }
                { if mode == Mode::Embed { way_out(link) } else { turning(link, origin.is_some(), &act) } }
            </div>
        </div>
    }
}

fn story(link: &Link, picture: &Picture, step: &Step, act: &Act) -> Html {
    if !link.is_as_preset_but_for(step.slider) {
        let reset = jump(act, "Back to the step as it was written", link.pristine(), Action::Open);
        return html! { <>{ link.changes_in_words() }{ " " }{ reset }</> };
    }
    let results = picture.results.borrow();
    let mut pieces = step.pieces(Some(&*results).filter(|results| results.is_complete()), link.viewing.at);
    if let Some(last) = pieces[1..].last_mut().filter(|_| link.viewing.at.is_some()) {
        *last += &format!(" These figures are from step {}, where the timeline stands.", picture.step());
    }
    html! {
        for (index, piece) in pieces.into_iter().enumerate() {
            if index % 2 == 0 { { piece } } else { <b>{ piece }</b> }
        }
    }
}

fn turning(link: &Link, is_aside: bool, act: &Act) -> Html {
    let ((index, count), is_presenting) = (link.place(), link.viewing.mode == Mode::Present);
    let is_last = index + 1 == count;
    let in_lab = link.in_lab().map(|link| Action::Open(link.to_string())).ok().filter(|_| is_last && !is_presenting);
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
                onclick={asks(act, in_lab.clone().unwrap_or(Action::Turn(1)))}
            >
                { if in_lab.is_some() { "Open the lab" } else { "Next" } }
            </button>
            if is_presenting {
                { icon_button(act, "quiet windowed", "Full screen", icons::PRESENT, Action::FullScreen) }
                { icon_button(act, "quiet", "Leave present mode", icons::CLOSE, Action::Mode(Mode::Page)) }
            }
        </>
    }
}

fn way_out(link: &Link) -> Html {
    let href = link.in_lab().map(|link| format!("{}{link}", address::page())).unwrap_or_default();
    html! { <a {href} target="_blank" rel="noopener">{ "Open in the lab" }</a> }
}
