//! The main page's settings panel: the preset menu, the view switch, up to three featured sliders (`main_sliders`), and
//! the other parameters in collapsible groups.
//!
//! The views are Curves (training curves), Lines (a sweep of one parameter) and Heatmaps (a sweep of two).

use std::rc::Rc;

use strum::VariantArray;
use yew::prelude::*;

use crate::content::{DataModelContent, PRESETS, Preset, PresetListing};
use crate::experiment::{Key, ParamGroup, Value, View};
use crate::text::listed;
use crate::ui::state::{Action, Form, Setting, edit};
use crate::ui::widgets::{AxesControls, Choice, Control, Dispatch, button, dispatcher, named_menu, use_dispatch};

const GROUPS: [ParamGroup; 4] = [ParamGroup::Data, ParamGroup::Network, ParamGroup::Training, ParamGroup::Sampling];
const MAX_MAIN_SLIDERS: usize = 3;
/// New seeds stay short enough to read out.
const SEEDS: u32 = 100_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub form: Rc<Form>,
}

#[component]
pub fn Controls(Props { form }: &Props) -> Html {
    let dispatch = use_dispatch();
    // The seed has a place of its own, beside the "New seed" button.
    let seed = form.settings.iter().find(|setting| setting.key == Key::Seed);
    let main_sliders: Vec<_> =
        form.main_sliders.iter().filter(|setting| setting.key != Key::Seed).take(MAX_MAIN_SLIDERS).collect();
    let is_folded = |setting: &&Rc<Setting>| setting.key != Key::Seed && !main_sliders.contains(setting);
    let folded: Vec<_> = form.settings.iter().filter(is_folded).collect();
    let is_lines = form.view == View::Lines;
    html! {
        <section class="controls" aria-label="Settings">
            <div class="control">
                { preset_menu(form.preset, &dispatch) }
                if let Some(link) = form.reset.clone() {
                    { button(&dispatch, "quiet reset-all", "Reset all", Action::Open(link)) }
                }
            </div>
            <div class="switch" role="group" aria-label="View">
                { for View::VARIANTS.iter().map(|&view| view_button(view, form.view, &dispatch)) }
            </div>
            <>
                // On a phone the first slider stays visible, beside the figures.
                for (index, &setting) in main_sliders.iter().enumerate() {
                    <div key={setting.key.id()} class={if index == 0 { "nearest" } else { "" }}>
                        <Control setting={setting.clone()} />
                    </div>
                }
            </>
            { seed.map(|setting| seed_control(setting, &dispatch)) }
            if let Some(axes) = form.axes.clone() {
                <details class="group" open={is_lines}>
                    <summary>{ if is_lines { "Axes" } else { "Axes and colour" } }</summary>
                    <AxesControls {axes} />
                </details>
            }
            <>{ for GROUPS.map(|group| fold(group, &folded)) }</>
            <p class="help">{ projects_choices(form.preset) }</p>
        </section>
    }
}

fn view_button(view: View, shown: View, dispatch: &Dispatch) -> Html {
    html! {
        <button type="button" aria-pressed={(view == shown).to_string()} onclick={dispatcher(dispatch, Action::SetView(view))}>
            { format!("{view:?}") }
        </button>
    }
}

/// A collapsible section with the controls of those `settings` that belong to `group`.
fn fold(group: ParamGroup, settings: &[&Rc<Setting>]) -> Html {
    let own: Vec<_> = settings.iter().copied().filter(|setting| setting.key.param().group == group).collect();
    let changed = own.iter().filter(|setting| setting.is_changed()).count();
    // Every parameter has a slot of its own, since a control that is moved loses the focus.
    let slot = |key: &Key| match own.iter().find(|setting| setting.key == *key) {
        Some(&setting) => html! { <Control setting={setting.clone()} /> },
        None => Html::default(),
    };
    html! {
        <details class="group">
            <summary>
                { format!("{group:?}") }
                if changed > 0 { <small>{ format!("{changed} changed") }</small> }
            </summary>
            <>{ for Key::ALL.iter().map(slot) }</>
        </details>
    }
}

fn seed_control(setting: &Rc<Setting>, dispatch: &Dispatch) -> Html {
    let Value::Number(seed, _) = setting.value else { return Html::default() };
    let onclick = dispatch.reform(move |_| edit(Key::Seed, another_seed(seed)));
    html! {
        <div class="seed">
            <Control setting={setting.clone()} />
            <button type="button" {onclick}>{ "New seed" }</button>
        </div>
    }
}

/// A random seed that differs from `seed`.
fn another_seed(seed: f64) -> u32 {
    let seed = (seed % f64::from(SEEDS)) as u32;
    let offset = 1 + getrandom::u32().unwrap_or_default() % (SEEDS - 1);
    (seed + offset) % SEEDS
}

fn preset_menu(chosen: &Preset, dispatch: &Dispatch) -> Html {
    let choice = |preset: &Preset| {
        let heading = match DataModelContent::of(preset.data).listing {
            PresetListing::ByPaper => preset.paper.name(),
            PresetListing::Apart { heading, .. } => heading,
        };
        Choice { heading, ..Choice::new(preset.link(), preset.name) }
    };
    named_menu("Preset", chosen.link(), PRESETS.iter().map(choice).collect(), dispatch.reform(Action::Open))
}

/// The footnote for the † that marks a parameter whose value is not the paper's.
fn projects_choices(preset: &Preset) -> String {
    let names = preset.choices.iter().map(|key| key.name_in_sentence());
    format!("† This project's choice, not a value from the paper: {}.", listed(names, "and"))
}
