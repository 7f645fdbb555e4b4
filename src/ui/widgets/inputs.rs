//! Menus and checkboxes, which show the state and only ask for it to be changed.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::experiment::Key;
use crate::link::{Link, navigation};

/// One option of a menu.
#[derive(Clone, PartialEq)]
pub struct Choice {
    /// What choosing it gives.
    pub value: String,
    pub text: String,
    /// Neighbours with the same heading stand together under it, unless it is empty.
    pub heading: &'static str,
}

impl Choice {
    pub fn new(value: impl ToString, text: impl ToString) -> Self {
        Self { value: value.to_string(), text: text.to_string(), heading: "" }
    }
}

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: AttrValue,
    pub value: AttrValue,
    pub choices: Vec<Choice>,
    pub onchoose: Callback<String>,
}

/// A drop-down menu that only the state behind it can change.
#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let node = use_node_ref();
    use_effect({
        let node = node.clone();
        let value = props.value.clone();
        move || {
            if let Some(select) = node.cast::<HtmlSelectElement>() {
                select.set_value(&value);
            }
        }
    });
    let options = |choices: &[Choice]| {
        html! {
            for choice in choices { <option value={choice.value.clone()}>{ &choice.text }</option> }
        }
    };
    let shown = props.value.clone();
    let onchange = props.onchoose.reform(move |event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        let chosen = select.value();
        select.set_value(&shown);
        chosen
    });
    html! {
        <select
            ref={node}
            aria-label={&props.label}
            {onchange}
        >
            for group in props.choices.chunk_by(|first, second| first.heading == second.heading) {
                if group[0].heading.is_empty() {
                    { options(group) }
                } else {
                    <optgroup label={group[0].heading}>{ options(group) }</optgroup>
                }
            }
        </select>
    }
}

/// A menu under its name.
pub fn named_menu(label: &'static str, value: impl ToString, choices: Vec<Choice>, onchoose: Callback<String>) -> Html {
    html! { <><span class="name">{ label }</span><Menu {label} value={value.to_string()} {choices} {onchoose} /></> }
}

/// A checkbox that only the state behind it can change.
pub fn checkbox(label: &str, checked: bool, disabled: bool, ontoggle: Callback<()>) -> Html {
    let onchange =
        ontoggle.reform(move |event: Event| event.target_unchecked_into::<HtmlInputElement>().set_checked(checked));
    html! {
        <label class="check">
            <input type="checkbox" {checked} {disabled} {onchange} />
            { label }
        </label>
    }
}

/// A checkbox for each slider that can go with a link's figure. `onchange` is given all that are then chosen.
pub fn slider_checkboxes(label: &str, link: &Link, chosen: &[Key], onchange: Callback<Vec<Key>>) -> Html {
    let offered = navigation::possible_sliders(link);
    let slider_checkbox = |&key: &Key| {
        let after = toggled(&offered, chosen, key);
        checkbox(key.param().name, chosen.contains(&key), false, onchange.reform(move |()| after.clone()))
    };
    html! { <fieldset class="checks" aria-label={label.to_owned()}>{ for offered.iter().map(slider_checkbox) }</fieldset> }
}

/// What is chosen once one item is ticked or unticked, in the order of `all`.
pub fn toggled<T: Copy + PartialEq>(all: &[T], chosen: &[T], item: T) -> Vec<T> {
    let is_chosen_after = |other: &T| if *other == item { !chosen.contains(other) } else { chosen.contains(other) };
    all.iter().copied().filter(is_chosen_after).collect()
}
