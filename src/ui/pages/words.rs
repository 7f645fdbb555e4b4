//! The text of a slide or a tour step: its source, its heading, and its author's text or else the tour's.
//!
//! A slide's *link* is its settings, and `link.viewing` those that affect only the display, such as its title.

use yew::prelude::*;

use super::intro::{heading, source};
use crate::content::Step;
use crate::link::{Departure, Location, Mode};
use crate::ui::state::{Action, Picture};
use crate::ui::widgets::{Dispatch, jump};

/// Renders the text. `picture` holds the run's results, without which a tour step has no numbers to quote.
pub fn words(location: &Location, picture: Option<&Picture>, dispatch: &Dispatch) -> Html {
    let link = &location.link;
    let step = link.page.step();
    // An embed without text of its own keeps its heading only for screen readers.
    let is_unseen = link.viewing.mode == Mode::Embed && link.viewing.title.is_empty() && link.viewing.text.is_empty();
    html! {
        <div class={if is_unseen { "unseen" } else { "story" }} aria-live={location.is_slide().then_some("polite")}>
            if !link.viewing.is_words_alone && step.is_none() {
                <p class="kicker">{ source(link) }</p>
            } else if let Some(step) = step.filter(|_| link.viewing.mode == Mode::Page) {
                <p class="kicker">{ format!("{} · {}", step.place().0.title, link.preset.paper.name()) }</p>
            }
            { heading(link) }
            if !link.viewing.text.is_empty() {
                <p class="lede own">{ &link.viewing.text }</p>
            } else if let Some(step) = step {
                <p class="lede" aria-live="off">{ step_text(location, picture, step, dispatch) }</p>
            }
        </div>
    }
}

/// A step's text, with the run's own numbers in bold. It is true only at the step's settings, apart from its slider and
/// the sampling parameters, so at other settings a description of the changes replaces it.
fn step_text(location: &Location, picture: Option<&Picture>, step: &Step, dispatch: &Dispatch) -> Html {
    let departure = Departure::of(&location.link);
    if !departure.is_as_preset_but_for(step.slider) {
        let reset = jump(dispatch, "Back to the step as it was written", location.without_changes(), Action::Open);
        return html! { <>{ departure.in_words() }{ " " }{ reset }</> };
    }
    let results = picture.map(|picture| picture.results.borrow());
    let pieces = step.pieces(results.as_deref().filter(|results| results.is_complete()));
    // The remark about the last step is hidden and not removed, so that playing the timeline causes no layout shift.
    let is_before_end = location.link.viewing.at.is_some();
    let has_numbers = pieces.len() > 1;
    html! {
        <>
            for (index, piece) in pieces.into_iter().enumerate() {
                // Prose and numbers alternate.
                if index % 2 == 0 { { piece } } else { <b>{ piece }</b> }
            }
            if has_numbers {
                <small class={(!is_before_end).then_some("invisible")}>{ " Numbers are from the last step." }</small>
            }
        </>
    }
}
