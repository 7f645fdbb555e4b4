//! The lab's controls: the preset, the few sliders that matter, and the rest in folds.

use yew::prelude::*;

use super::action::{Action, asks, edit};
use super::app::App;
use super::inputs::named_menu;
use super::{control, sweep_controls};
use crate::experiment::format::listed;
use crate::experiment::{Group, Key, PRESETS, Page, Paper};

const MOST_AT_HAND: usize = 3;
/// New seeds stay short enough to read out.
const SEEDS: u32 = 100_000;

pub fn view(app: &App) -> Html {
    let plan = &app.link.plan;
    let at_hand = Vec::from_iter(app.sliders().filter(|&key| key != Key::Seed).take(MOST_AT_HAND));
    let group = |group: Group| {
        let folded = |key: &Key| {
            key.param().group == group && plan.is_adjustable(*key) && !at_hand.contains(key) && *key != Key::Seed
        };
        let keys = Vec::from_iter(Key::ALL.iter().copied().filter(folded));
        let changed = keys.iter().filter(|&&key| app.link.is_changed(key)).count();
        html! {
            <details class="group">
                <summary>
                    { format!("{group:?}") }
                    if changed > 0 { <small>{ format!("{changed} changed") }</small> }
                </summary>
                { for keys.into_iter().map(|key| control::view(app, key)) }
            </details>
        }
    };
    let view_button = |page: Page, label: &str| {
        html! {
            <button
                type="button"
                aria-pressed={(app.link.page == page).to_string()}
                onclick={asks(&app.act, Action::View(page))}
            >
                { label }
            </button>
        }
    };
    let seed = app.link.settings().whole(Key::Seed) % SEEDS;
    let new_seed = app
        .act
        .reform(move |_| edit(Key::Seed.id(), (seed + 1 + getrandom::u32().unwrap_or_default() % (SEEDS - 1)) % SEEDS));
    html! {
        <section class="controls" aria-label="Settings">
            <div class="control">{ preset_menu(app) }</div>
            <div class="switch" role="group" aria-label="View">
                { view_button(Page::Curves, "Curves") }
                { view_button(Page::Heatmaps, "Heatmaps") }
            </div>
            for &key in &at_hand {
                <div class={if key == at_hand[0] { "nearest" } else { "" }}>{ control::view(app, key) }</div>
            }
            if plan.is_adjustable(Key::Seed) {
                <div class="seed">
                    { control::view(app, Key::Seed) }
                    <button type="button" onclick={new_seed}>{ "New seed" }</button>
                </div>
            }
            if plan.sweep().is_some() {
                <details class="group"><summary>{ "Axes and colour" }</summary>{ sweep_controls::view(app) }</details>
            }
            <>
                { for [Group::Data, Group::Network, Group::Training, Group::Sampling].map(group) }
            </>
            <p class="help">{ choices(app) }</p>
        </section>
    }
}

fn preset_menu(app: &App) -> Html {
    let groups = [Paper::OhYun, Paper::Chen, Paper::Both].map(|paper| {
        let presets = PRESETS.iter().filter(|preset| preset.paper == paper);
        (paper.name(), presets.map(|preset| (preset.link(), preset.name.into())).collect())
    });
    named_menu("Preset", app.link.preset.link(), groups.into(), app.act.reform(Action::Open))
}

fn choices(app: &App) -> String {
    let names = app.link.preset.choices.iter().map(|key| key.name_in_sentence());
    format!("† This project's choice, not a value from the paper: {}.", listed(names, "and"))
}
