//! The single-figure layout, with its text and sliders, used by the guided tour, talks (slide decks), present mode and
//! embeds.
//!
//! A *link* is one configuration, as the URL encodes it: what to train, and how to show it. A *location* is a link with
//! the talk that it is a slide of. *Pictures* are the results that figures are drawn from, and the *lab* is the main
//! page, with all the controls.

use std::rc::Rc;

use yew::prelude::*;

use super::intro::way_back;
use super::words::words;
use crate::content::Step;
use crate::link::{Departure, Link, Location, Mode, Position, navigation};
use crate::ui::browser::address;
use crate::ui::state::{Action, Dialog, Pictures, Setting, SlideEdit};
use crate::ui::widgets::{Control, Dispatch, button, dispatcher, figure, icon_button, icons, use_dispatch};

/// A talk's author chooses its sliders. Any other presentation has only the first few.
const MAX_PRESENTED_SLIDERS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub location: Location,
    pub pictures: Pictures,
    pub sliders: Vec<Rc<Setting>>,
    /// The page to return to, if this is an *aside*: a run opened from another page, such as from a note or a heatmap's
    /// cell.
    pub origin: Option<Location>,
    /// Whether a slide of the reader's own talk is shown, with changes that can be saved over it.
    pub can_save: bool,
}

#[component]
pub fn Stage(Props { location, pictures, sliders, origin, can_save }: &Props) -> Html {
    let dispatch = use_dispatch();
    let link = &location.link;
    let mode = link.viewing.mode;
    let is_as_written =
        |step: &&Step| link.viewing.text.is_empty() && Departure::of(link).is_as_preset_but_for(step.slider);
    // A tour step's hint is shown only while its text is the tour's, and only its own slider or the sampling has
    // changed.
    let hint = link.page.step().filter(is_as_written).map(|step| step.hint);
    let most_sliders =
        if mode == Mode::Present && location.talk.is_none() { MAX_PRESENTED_SLIDERS } else { usize::MAX };
    // Sliders are keyed by slide, so that a drag in progress when the slide changes does not move the next slide's
    // slider.
    let slide = location.position().index;
    let control = |setting: &Rc<Setting>| {
        html! { <Control key={format!("{slide} {}", setting.key.id())} setting={setting.clone()} /> }
    };
    let shown = pictures.trained.link.figure();
    let class =
        classes!("stage", location.talk.is_some().then_some("talk"), (!location.has_figures()).then_some("words"));
    html! {
        <div {class}>
            { words(location, Some(&pictures.trained), &dispatch) }
            if location.has_figures() {
                <>
                    { figure(pictures.for_figure(shown), shown) }
                    <div class="hand">
                        if let Some(hint) = hint {
                            <p><b>{ "Try it. " }</b>{ hint }</p>
                        }
                        <>{ for sliders.iter().take(most_sliders).map(control) }</>
                        if *can_save && mode == Mode::Page {
                            { button(&dispatch, "", "Save over the slide", Action::EditSlides(SlideEdit::SaveShown)) }
                        }
                    </div>
                </>
            }
            <div class="steps">
                { origin.as_ref().map(|origin| way_back(origin, &dispatch)).unwrap_or_default() }
                { if mode == Mode::Embed { way_out(link) } else { previous_and_next(location, origin.is_some(), &dispatch) } }
            </div>
        </div>
    }
}

/// The Previous and Next buttons. Outside present mode, the last Next opens the lab. Otherwise, past either end of an
/// aside, they return to the page that opened it.
fn previous_and_next(location: &Location, is_aside: bool, dispatch: &Dispatch) -> Html {
    let Position { index, count } = location.position();
    let is_presenting = location.link.viewing.mode == Mode::Present;
    let is_last = index + 1 == count;
    let place_in_tour = location.link.page.step().filter(|_| location.talk.is_none()).map(Step::place);
    let ends_chapter = !is_last && place_in_tour.is_some_and(|(chapter, index)| index + 1 == chapter.steps.len());
    let (next_label, next_action) = match navigation::in_lab(&location.link) {
        Ok(lab) if is_last && !is_presenting => {
            ("Open the lab", Action::Open(navigation::without_words(lab).to_string()))
        }
        _ if ends_chapter => ("Go deeper", Action::Turn(1)),
        _ => ("Next", Action::Turn(1)),
    };
    html! {
        <>
            <button type="button" disabled={index == 0 && !is_aside} onclick={dispatcher(dispatch, Action::Turn(-1))}>
                { "Previous" }
            </button>
            if let Some((chapter, index)) = place_in_tour {
                <button type="button" class="quiet" onclick={dispatcher(dispatch, Action::ShowDialog(Some(Dialog::Contents)))}>
                    { format!("{} of {} · Contents", index + 1, chapter.steps.len()) }
                </button>
            } else {
                <span>{ format!("{} of {count}", index + 1) }</span>
            }
            <button
                type="button"
                class={(!is_last || !is_presenting).then_some("primary")}
                disabled={is_last && is_presenting && !is_aside}
                onclick={dispatcher(dispatch, next_action)}
            >
                { next_label }
            </button>
            if is_presenting {
                { icon_button(dispatch, "quiet windowed", "Full screen", icons::PRESENT, Action::FullScreen) }
                { icon_button(dispatch, "quiet", "Leave present mode", icons::CLOSE, Action::SetMode(Mode::Page)) }
            }
        </>
    }
}

/// An embed's link to the whole page.
fn way_out(link: &Link) -> Html {
    let href = navigation::in_lab(link).map(|lab| format!("{}{lab}", address::page())).unwrap_or_default();
    html! { <a {href} target="_blank" rel="noopener">{ "Open in the lab" }</a> }
}
