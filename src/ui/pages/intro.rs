//! The text above the figures: the experiment's source, its heading and its lead paragraph.
//!
//! A *link* is one configuration, as the URL encodes it: what to train, and how to show it. Its [`Departure`] is how it
//! differs from its preset.

use std::rc::Rc;

use yew::prelude::*;

use crate::experiment::{Key, View};
use crate::link::{Departure, Link, Location, Page};
use crate::ui::state::Action;
use crate::ui::widgets::{Dispatch, button, jump};

/// The longest title, in characters, that is set in large type.
const MAX_TITLE_IN_LARGE_TYPE: usize = 60;

/// Cites the paper that the preset comes from, and says whether its training settings have been changed.
pub fn source(link: &Link) -> Html {
    // A link with a title of its own may be someone else's, so its changes are not called the reader's.
    let changes = if !Departure::of(link).changes_training() {
        ""
    } else if link.viewing.title.is_empty() {
        " · with your changes"
    } else {
        " · with other settings"
    };
    let paper = link.preset.paper;
    html! {
        <>
            if let Some(href) = paper.address() {
                <a {href} target="_blank" rel="noopener">{ paper.name() }</a>
            } else {
                { paper.name() }
            }
            { format!(" · {}{changes}", link.preset.source) }
        </>
    }
}

pub fn heading(link: &Link) -> Html {
    let is_sentence = link.title().chars().count() > MAX_TITLE_IN_LARGE_TYPE;
    html! { <h1 class={is_sentence.then_some("long")}>{ link.title() }</h1> }
}

/// The lead paragraph: the link's own text if it has any, or else what to look for. Once the preset's settings are
/// changed, it describes the changes instead.
pub fn lede(link: &Rc<Link>, dispatch: &Dispatch) -> Html {
    if !link.viewing.text.is_empty() {
        return html! { <p class="lede own">{ &link.viewing.text }</p> };
    }
    let preset = link.preset;
    let unchanged = Location { link: link.clone(), talk: None }.without_changes();
    let departure = Departure::of(link);
    // The preset's own advice is about its own view.
    let guidance = match link.plan.view() {
        view if view == preset.view => preset.look_for,
        View::Curves => "One setting of this sweep, followed step by step. Look for what each method learns first.",
        View::Lines => "The end of training, along one parameter. Choose a point to see how its training went.",
        View::Heatmaps => "The same experiment over a grid of settings. Choose a cell to see how its training went.",
    };
    // `data-room` reserves the space of the preset's text, so that the first move of a slider causes no layout shift.
    html! {
        <p class="lede" data-room={guidance}>
            if departure.is_as_preset() && !departure.has_new_metric {
                <span>{ guidance }</span>
            } else {
                <span>
                    { departure.in_words() }
                    { " " }
                    { jump(dispatch, "Back to the preset", unchanged, Action::Open) }
                </span>
            }
        </p>
    }
}

/// The back button of an *aside*: a run opened from another page, such as from a note or a heatmap's cell.
pub fn way_back(origin: &Location, dispatch: &Dispatch) -> Html {
    let label = match origin.link.page {
        _ if origin.talk.is_some() => "Back to the talk",
        Page::Papers => "Back to the papers",
        Page::Tour(_) => "Back to the tour",
        Page::Lab(View::Heatmaps) => "Back to the map",
        Page::Lab(View::Lines) => "Back to the lines",
        Page::Lab(View::Curves) | Page::Method => "Back to the run",
    };
    button(dispatch, "back", label, Action::EndAside)
}

/// The settings as one line of text, which replaces the controls in print.
pub fn settings_in_words(link: &Link) -> String {
    let in_words =
        |&key: &Key| format!("{}: {}", key.param().name, link.values().get(key).to_string().replace(',', ", "));
    let effective = Key::ALL.iter().filter(|&&key| link.plan.is_adjustable(key));
    effective.map(in_words).collect::<Vec<_>>().join(" · ")
}
