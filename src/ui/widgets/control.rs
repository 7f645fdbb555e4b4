//! One parameter's control, made from its row of the table.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::context::{Act, asks, use_act};
use super::inputs::{Field, Menu, checkbox};
use super::parts::{icon_button, icons, typeset};
use super::range::Range;
use crate::experiment::{Key, Kind, Method, Value};
use crate::link::Changes;
use crate::ui::state::{Action, Setting, edit};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub setting: Rc<Setting>,
}

#[component]
pub fn Control(Props { setting }: &Props) -> Html {
    let (act, key, param, inherited) = (use_act(), setting.key, setting.key.param(), &setting.inherited);
    let (text, oncommit) = (setting.value.to_string(), act.reform(move |text: String| edit(param.id, text)));
    let reset_label = format!("Changed: reset {} to {inherited}", param.id);
    let field = |class: Classes| {
        html! {
            <Field
                {class}
                label={param.name}
                typed={setting.typed.clone()}
                oncommit={&oncommit}
            />
        }
    };
    let input = match param.kind {
        Kind::Choice(names) => {
            let choices = names.iter().map(|&name| (name.into(), name.into())).collect();
            html! { <Menu label={param.name} value={text} groups={vec![("", choices)]} onchoose={&oncommit} /> }
        }
        Kind::Methods => methods(setting, &act),
        Kind::Shares => field(Classes::new()),
        _ => {
            html! {
                <>
                    { field(classes!("number", (setting.typed.text.len() > 9).then_some("long"))) }
                    { slider(setting, &act) }
                </>
            }
        }
    };
    html! {
        <div class="control">
            <div class="name">
                <span>
                    { param.name }
                    { " " }
                    <var translate="no">{ typeset(&italic(param.symbol)) }</var>
                    if setting.is_choice {
                        <abbr title="The preset's value is this project's choice, not the paper's">{ " †" }</abbr>
                    }
                </span>
                if setting.is_changed() {
                    { icon_button(&act, "quiet reset", &reset_label, icons::RESET, edit(param.id, inherited)) }
                }
            </div>
            { input }
            if key != Key::Seed { <p class="help">{ setting.help }</p> }
        </div>
    }
}

/// Letters as Unicode's mathematical italics, which the maths font holds.
fn italic(symbol: &str) -> String {
    let alphabets = [('A'..='Z', '𝐴'), ('a'..='z', '𝑎'), ('α'..='ω', '𝛼')];
    let slanted = |sign: char| {
        let (letters, first) = alphabets.iter().find(|(letters, _)| letters.contains(&sign))?;
        char::from_u32(*first as u32 + (sign as u32 - *letters.start() as u32))
    };
    symbol.chars().map(|sign| slanted(sign).unwrap_or(sign)).collect()
}

fn methods(setting: &Setting, act: &Act) -> Html {
    let Value::Methods(chosen) = &setting.value else { return Html::default() };
    let toggle = |&(method, name): &(Method, &str)| {
        let toggled = Method::ALL.iter().copied().filter(|other| chosen.contains(other) != (*other == method));
        let action = edit(Key::Methods.id(), Value::Methods(toggled.collect()));
        checkbox(name, chosen.contains(&method), *chosen == [method], asks(act, action))
    };
    html! { <fieldset class="checks" aria-label="Methods">{ for setting.methods.iter().map(toggle) }</fieldset> }
}

fn slider(setting: &Rc<Setting>, act: &Act) -> Html {
    let Some([notch, notches]) = setting.notches() else { return Html::default() };
    let moves = |action: fn(Changes) -> Action| {
        let setting = setting.clone();
        act.reform(move |notch| action(vec![(setting.key.id(), setting.at_notch(notch).to_string())]))
    };
    let (ondrag, onrelease, own) = (moves(Action::Drag), moves(Action::Release), setting.clone());
    let matches = Callback::from(move |notch| own.is_ahead || own.at_notch(notch) == own.value);
    let own = setting.clone();
    let onarrow = Callback::from(move |(event, is_up): (KeyboardEvent, bool)| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.set_value_as_number(own.last_alike(input.value_as_number() as u32, is_up).into());
    });
    let (label, text) = (format!("{} slider", setting.key.param().name), setting.value.to_string());
    html! { <Range {label} {text} {notches} {notch} {matches} {ondrag} {onrelease} {onarrow} /> }
}
