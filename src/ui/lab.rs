//! The ordinary page: the controls beside every figure of a run.

use yew::prelude::*;

use super::app::App;
use super::{controls, figure};
use crate::experiment::{FigureId, Key, Link};

/// Whose experiment this is, and whether it still is theirs.
pub fn source(link: &Link) -> String {
    let is_changed = |key: &Key| *key != Key::Seed && link.is_changed(*key);
    let changes = if Key::ALL.iter().any(is_changed) { " · with your changes" } else { "" };
    format!("{} · {}{changes}", link.preset.paper.name(), link.preset.source)
}

pub fn view(app: &App) -> Html {
    let (preset, shown) = (app.link.preset, &app.session.picture.link);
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
                <h1>{ preset.title }</h1>
                <p class="lede">
                    { if preset.is_map == app.link.plan.sweep().is_some() { preset.look_for } else { other_view(preset.is_map) } }
                </p>
            </div>
            <div class="lead">{ figure::view(app, lead) }</div>
            { controls::view(app) }
            <div class="rest">{ for rest }</div>
        </div>
    }
}

fn other_view(preset_is_map: bool) -> &'static str {
    match preset_is_map {
        true => {
            "One setting of this map, followed step by step. Look for what each method learns first, and what it never does."
        }
        false => {
            "The same experiment over a grid of settings. Look for where the methods part, and choose a cell to see why."
        }
    }
}
