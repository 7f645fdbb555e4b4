//! The lab's controls: the preset, the few sliders that matter, and the rest in folds.

use std::rc::Rc;

use strum::VariantArray;
use yew::prelude::*;

use crate::content::{PRESETS, Preset};
use crate::experiment::{Group, Key, Value, View};
use crate::text::listed;
use crate::ui::state::{Action, Form, Setting, edit};
use crate::ui::widgets::{Act, AxesControls, Control, asks, button, named_menu, use_act};

const MOST_AT_HAND: usize = 3;
/// New seeds stay short enough to read out.
const SEEDS: u32 = 100_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Rc<Form>,
}

#[component]
pub fn Controls(Props { form }: &Props) -> Html {
    let act = use_act();
    let (seed, others): (Vec<_>, Vec<_>) = form.settings.iter().partition(|setting| setting.key == Key::Seed);
    let at_hand = Vec::from_iter(form.at_hand.iter().filter(|setting| setting.key != Key::Seed).take(MOST_AT_HAND));
    let group = |group: Group| {
        let folded = others.iter().filter(|setting| setting.key.param().group == group && !at_hand.contains(setting));
        // Every parameter has a slot of its own, since a control that is moved loses the focus.
        let slot = |key: &Key| {
            folded
                .clone()
                .find(|setting| setting.key == *key)
                .map(|&setting| html! { <Control setting={setting.clone()} /> })
        };
        let changed = folded.clone().filter(|setting| setting.is_changed()).count();
        html! {
            <details class="group">
                <summary>
                    { format!("{group:?}") }
                    if changed > 0 { <small>{ format!("{changed} changed") }</small> }
                </summary>
                <>{ for Key::ALL.iter().map(|key| slot(key).unwrap_or_default()) }</>
            </details>
        }
    };
    let view_button = |&view: &View| {
        html! {
            <button
                type="button"
                aria-pressed={(form.view == view).to_string()}
                onclick={asks(&act, Action::View(view))}
            >
                { format!("{view:?}") }
            </button>
        }
    };
    html! {
        <section class="controls" aria-label="Settings">
            <div class="control">
                { preset_menu(form.preset, &act) }
                if let Some(link) = form.reset.clone() { { button(&act, "quiet reset-all", "Reset all", Action::Open(link)) } }
            </div>
            <div class="switch" role="group" aria-label="View">
                { for View::VARIANTS.iter().map(view_button) }
            </div>
            <>
                for (index, &setting) in at_hand.iter().enumerate() {
                    <div key={setting.key.id()} class={if index == 0 { "nearest" } else { "" }}><Control setting={setting.clone()} /></div>
                }
            </>
            { seed.first().map(|setting| seed_control(setting, &act)) }
            if let Some(axes) = form.axes.clone() {
                <details class="group" open={form.view == View::Lines}><summary>{ if form.view == View::Lines { "Axes" } else { "Axes and colour" } }</summary><AxesControls {axes} /></details>
            }
            <>
                { for [Group::Data, Group::Network, Group::Training, Group::Sampling].map(group) }
            </>
            <p class="help">{ choices(form.preset) }</p>
        </section>
    }
}

fn seed_control(setting: &Rc<Setting>, act: &Act) -> Html {
    let Value::Number(seed, _) = setting.value else { return Html::default() };
    let seed = (seed % f64::from(SEEDS)) as u32;
    let onclick = act
        .reform(move |_| edit(Key::Seed.id(), (seed + 1 + getrandom::u32().unwrap_or_default() % (SEEDS - 1)) % SEEDS));
    html! { <div class="seed"><Control setting={setting.clone()} /><button type="button" {onclick}>{ "New seed" }</button></div> }
}

fn preset_menu(chosen: &Preset, act: &Act) -> Html {
    let heading = |preset: &Preset| if preset.has_photos() { "Real images" } else { preset.paper.name() };
    let groups = PRESETS.chunk_by(|first, second| heading(first) == heading(second)).map(|presets| {
        (heading(&presets[0]), presets.iter().map(|preset| (preset.link(), preset.name.into())).collect())
    });
    named_menu("Preset", chosen.link(), groups.collect(), act.reform(Action::Open))
}

fn choices(preset: &Preset) -> String {
    let names = preset.choices.iter().map(|key| key.name_in_sentence());
    format!("† This project's choice, not a value from the paper: {}.", listed(names, "and"))
}
