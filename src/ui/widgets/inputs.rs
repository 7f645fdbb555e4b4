//! Form elements that follow the link without disturbing what the user is doing in them.

use web_sys::{HtmlInputElement, HtmlSelectElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use crate::ui::state::Typed;

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub label: AttrValue,
    pub typed: Typed,
    pub oncommit: Callback<String>,
    #[prop_or_default]
    pub class: Classes,
}

/// A text field that commits on Enter, or when it is left. Escape returns it to its last accepted text.
#[component]
pub fn Field(FieldProps { label, typed, oncommit, class }: &FieldProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), typed.clone()), |(node, typed)| {
        let Some(input) = node.cast::<HtmlInputElement>() else { return };
        input.set_value(&typed.text);
        // Its message takes the top or the bottom of the window.
        if typed.is_refused && input.matches(":focus") == Ok(true) {
            let nearest = ScrollIntoViewOptions::new();
            nearest.set_block(ScrollLogicalPosition::Nearest);
            input.scroll_into_view_with_scroll_into_view_options(&nearest);
        }
    });
    let shown = typed.text.clone();
    let onchange = oncommit.reform(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let text = input.value();
        input.set_value(&shown);
        text
    });
    let own = typed.clone();
    let onkeydown = oncommit.filter_reform(move |event: KeyboardEvent| {
        (event.key() == "Escape").then(|| event.target_unchecked_into::<HtmlInputElement>().set_value(&own.text))?;
        own.is_refused.then(|| own.accepted.clone())
    });
    html! {
        <input
            ref={node}
            type="text"
            class={class.clone()}
            aria-label={label}
            aria-invalid={typed.is_refused.to_string()}
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            {onchange}
            onkeydown={move |event| { onkeydown.emit(event); }}
        />
    }
}

/// An option's value and text.
pub type Choice = (String, String);

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: AttrValue,
    pub value: AttrValue,
    /// Options under their headings; those under an empty one stand alone.
    pub groups: Vec<(&'static str, Vec<Choice>)>,
    pub onchoose: Callback<String>,
}

/// A drop-down menu that only the state behind it can change.
#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let node = use_node_ref();
    use_effect({
        let (node, value) = (node.clone(), props.value.clone());
        move || node.cast::<HtmlSelectElement>().into_iter().for_each(|select| select.set_value(&value))
    });
    let options = |choices: &[Choice]| {
        html! {
            for (value, text) in choices { <option value={value.clone()}>{ text }</option> }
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
            for (heading, choices) in &props.groups {
                if heading.is_empty() {
                    { options(choices) }
                } else {
                    <optgroup label={*heading}>{ options(choices) }</optgroup>
                }
            }
        </select>
    }
}

/// A menu under its name.
pub fn named_menu(
    label: &'static str,
    value: impl ToString,
    groups: Vec<(&'static str, Vec<Choice>)>,
    onchoose: Callback<String>,
) -> Html {
    html! { <><span class="name">{ label }</span><Menu {label} value={value.to_string()} {groups} {onchoose} /></> }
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
