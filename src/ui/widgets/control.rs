//! One parameter's control (its label, input and help), generated from its row of the parameter table.
//!
//! A [`Key`] names a parameter. A slider's *notches* are its discrete positions.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::context::{Dispatch, dispatcher, use_dispatch};
use super::field::Field;
use super::inputs::{Choice, Menu, checkbox, toggled};
use super::parts::{icon_button, icons, typeset};
use super::range::{Arrow, Range};
use crate::experiment::{Key, Method, ParamKind, Value};
use crate::ui::state::{Action, Setting, SliderMove, edit};

/// A number with more characters gets a wider field.
const MAX_SHORT_NUMBER_CHARACTERS: usize = 9;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub setting: Rc<Setting>,
}

#[component]
pub fn Control(Props { setting }: &Props) -> Html {
    let dispatch = use_dispatch();
    let key = setting.key;
    let param = key.param();
    let reset_label = format!("Changed: reset {} to {}", param.id, setting.baseline);
    html! {
        <div class="control">
            <div class="name">
                <span>
                    { param.name }
                    { " " }
                    <var translate="no">{ typeset(&italic(param.symbol)) }</var>
                    if setting.is_projects_choice {
                        <abbr title="The preset's value is this project's choice, not the paper's">{ " †" }</abbr>
                    }
                </span>
                if setting.is_changed() {
                    { icon_button(&dispatch, "quiet reset", &reset_label, icons::RESET, edit(key, &setting.baseline)) }
                }
            </div>
            { input(setting, &dispatch) }
            if key != Key::Seed { <p class="help">{ setting.help }</p> }
        </div>
    }
}

/// The menu, checkboxes, field or slider that suits a parameter.
fn input(setting: &Rc<Setting>, dispatch: &Dispatch) -> Html {
    let key = setting.key;
    let label = key.param().name;
    let oncommit = dispatch.reform(move |text: String| edit(key, text));
    let content = setting.field.clone();
    match key.param().kind {
        ParamKind::Choice(names) => {
            let choices: Vec<Choice> = names.iter().map(|name| Choice::new(name, name)).collect();
            html! { <Menu {label} value={setting.value.to_string()} {choices} onchoose={oncommit} /> }
        }
        ParamKind::Methods => method_checkboxes(setting, dispatch),
        ParamKind::Frequencies => html! { <Field {label} {content} {oncommit} /> },
        // Every other kind is a single number.
        _ => {
            let class = classes!("number", (content.text.len() > MAX_SHORT_NUMBER_CHARACTERS).then_some("long"));
            html! { <><Field {class} {label} {content} {oncommit} />{ slider(setting, dispatch) }</> }
        }
    }
}

/// Letters as Unicode's mathematical italics, which the maths font holds.
fn italic(symbol: &str) -> String {
    let slanted = |letter: char| {
        let (upright_start, italic_start) = match letter {
            'A'..='Z' => ('A', '𝐴'),
            'a'..='z' => ('a', '𝑎'),
            'α'..='ω' => ('α', '𝛼'),
            _ => return letter,
        };
        char::from_u32(italic_start as u32 + (letter as u32 - upright_start as u32)).unwrap_or(letter)
    };
    symbol.chars().map(slanted).collect()
}

fn method_checkboxes(setting: &Setting, dispatch: &Dispatch) -> Html {
    let Value::Methods(chosen) = &setting.value else { return Html::default() };
    let method_checkbox = |&(method, name): &(Method, &str)| {
        let action = edit(Key::Methods, Value::Methods(toggled(Method::ALL, chosen, method)));
        // The last method cannot be unticked.
        let is_only_one = *chosen == [method];
        checkbox(name, chosen.contains(&method), is_only_one, dispatcher(dispatch, action))
    };
    html! {
        <fieldset class="checks" aria-label="Methods">{ for setting.method_names.iter().map(method_checkbox) }</fieldset>
    }
}

fn slider(setting: &Rc<Setting>, dispatch: &Dispatch) -> Html {
    let Some(notch) = setting.notch() else { return Html::default() };
    let asks_for = |action: fn(SliderMove) -> Action| {
        let setting = setting.clone();
        dispatch.reform(move |index| {
            action(SliderMove { key: setting.key.into(), text: setting.value_at(index).to_string() })
        })
    };
    let matches = Callback::from({
        let setting = setting.clone();
        // While a move waits to be applied, the value is out of date, and must not pull the thumb back.
        move |index| setting.has_waiting_drag || setting.value_at(index) == setting.value
    });
    // Several notches may give one value. The thumb skips to the last of them, so that the key's own step changes it.
    let onarrow = Callback::from({
        let setting = setting.clone();
        move |arrow: Arrow| {
            let input: HtmlInputElement = arrow.event.target_unchecked_into();
            input.set_value_as_number(setting.furthest_alike(input.value_as_number() as u32, arrow.is_up).into());
        }
    });
    html! {
        <Range
            label={format!("{} slider", setting.key.param().name)}
            text={setting.value.to_string()}
            notch={notch.index}
            last_notch={notch.last}
            {matches}
            ondrag={asks_for(Action::Drag)}
            onrelease={asks_for(Action::Release)}
            {onarrow}
        />
    }
}
