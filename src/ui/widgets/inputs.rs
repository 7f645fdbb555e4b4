//! Menus and checkboxes as controlled components: they show the application's state, and report changes by callbacks.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::experiment::Key;
use crate::link::{Link, navigation};

/// One option of a menu.
#[derive(Clone, PartialEq)]
pub struct Choice {
    /// The value that is emitted when this option is chosen.
    pub value: String,
    pub text: String,
    /// The `<optgroup>` label shared by adjacent options, or empty for no group.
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

/// A controlled `<select>`: its selection changes only when the `value` prop does.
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
        // The choice is undone here, and comes back through `value` if the state accepts it.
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

/// A menu with a visible label above it.
pub fn named_menu(label: &'static str, value: impl ToString, choices: Vec<Choice>, onchoose: Callback<String>) -> Html {
    html! { <><span class="name">{ label }</span><Menu {label} value={value.to_string()} {choices} {onchoose} /></> }
}

/// A controlled checkbox: its tick changes only when `checked` does.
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

/// A checkbox for each parameter whose slider can accompany a figure at the settings `link`. `onchange` receives the
/// whole new selection.
pub fn slider_checkboxes(label: &str, link: &Link, chosen: &[Key], onchange: Callback<Vec<Key>>) -> Html {
    let offered = navigation::possible_sliders(link);
    let slider_checkbox = |&key: &Key| {
        let after = toggled(&offered, chosen, key);
        checkbox(key.param().name, chosen.contains(&key), false, onchange.reform(move |()| after.clone()))
    };
    html! { <fieldset class="checks" aria-label={label.to_owned()}>{ for offered.iter().map(slider_checkbox) }</fieldset> }
}

/// The selection after `item` is toggled, in the order of `all`.
pub fn toggled<T: Copy + PartialEq>(all: &[T], chosen: &[T], item: T) -> Vec<T> {
    let is_chosen_after = |other: &T| if *other == item { !chosen.contains(other) } else { chosen.contains(other) };
    all.iter().copied().filter(is_chosen_after).collect()
}
