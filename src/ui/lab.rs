//! The ordinary page: the controls beside every figure of a run.

use yew::prelude::*;

use super::app::App;
use super::{controls, figure};
use crate::experiment::{FigureId, Link};

/// Whose experiment this is, and whether it still is theirs.
pub fn source(link: &Link) -> String {
    let changes = if link.has_changes() { " · with your changes" } else { "" };
    format!("{} · {}{changes}", link.preset.paper.name(), link.preset.source)
}

pub fn view(app: &App) -> Html {
    let shown = &app.session.picture.link;
    let lead = shown.figure();
    let part = |id| match id {
        FigureId::Claims => Some("Theory beside the run"),
        FigureId::Data if shown.plan.sweep().is_none() => Some("Inside the network"),
        _ => None,
    };
    let rest = FigureId::of(&shown.plan).into_iter().filter(|&id| id != lead).flat_map(|id| {
        part(id)
            .map(|title| html! { <h2 class="part" key={title}>{ title }</h2> })
            .into_iter()
            .chain([figure::view(app, id)])
    });
    html! {
        <div class="lab">
            <div class="intro">
                <p class="kicker">{ source(&app.link) }</p>
                <h1>{ app.link.title() }</h1>
                { lede(&app.link) }
            </div>
            <div class="lead">{ figure::view(app, lead) }</div>
            { controls::view(app) }
            <div class="rest">{ for rest }</div>
        </div>
    }
}

/// What to look for, while that is still known.
fn lede(link: &Link) -> Html {
    let preset = link.preset;
    let own = match (preset.is_map, link.plan.sweep().is_some()) {
        (true, false) => "One setting of this map, followed step by step. Look for what each method learns first.",
        (false, true) => "The same experiment over a grid of settings. Choose a cell to see how its training went.",
        _ => preset.look_for,
    };
    // The preset's words keep their room, so that the first move of a slider shifts nothing.
    html! {
        <p class="lede" data-room={own}>
            if link.is_as_preset() && !link.has_new_colour() {
                <span>{ own }</span>
            } else {
                <span>{ link.changes_in_words() }{ " " }<a href={preset.link()}>{ "Back to the preset" }</a></span>
            }
        </p>
    }
}
