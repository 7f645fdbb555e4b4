//! Form elements that follow the link without disturbing what the user is doing in them.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    /// A refused text stays, to be mended.
    pub is_refused: bool,
    pub oncommit: Callback<String>,
    #[prop_or_default]
    pub class: Classes,
}

/// A text field that commits on Enter, or when it is left.
#[component]
pub fn Field(props: &FieldProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.value.clone(), props.is_refused), |(node, value, is_refused)| {
        if let Some(input) = node.cast::<HtmlInputElement>().filter(|input| !is_refused || input.value().is_empty()) {
            input.set_value(value);
        }
    });
    let onchange = props.oncommit.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <input
            ref={node}
            type="text"
            class={props.class.clone()}
            aria-label={&props.label}
            aria-invalid={props.is_refused.to_string()}
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            {onchange}
        />
    }
}

#[derive(PartialEq, Properties)]
pub struct RangeProps {
    pub label: AttrValue,
    /// The value in words.
    pub text: AttrValue,
    pub notches: u32,
    pub notch: u32,
    /// Whether a notch gives the present value. Several may, and the thumb must be able to pass through them.
    pub matches: Callback<u32, bool>,
    pub ondrag: Callback<u32>,
    pub onrelease: Callback<u32>,
    #[prop_or_default]
    pub onkeydown: Option<Callback<KeyboardEvent>>,
}

/// A slider over whole notches.
#[component]
pub fn Range(props: &RangeProps) -> Html {
    let (node, is_held, is_new) = (use_node_ref(), use_mut_ref(|| false), use_mut_ref(|| true));
    use_effect({
        let (node, is_held, notch, matches) = (node.clone(), is_held.clone(), props.notch, props.matches.clone());
        move || {
            let Some(input) = node.cast::<HtmlInputElement>() else { return };
            if is_new.replace(false) || !*is_held.borrow() && !matches.emit(input.value_as_number() as u32) {
                input.set_value_as_number(notch.into());
            }
        }
    });
    let notch_of = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32;
    let hold = |held: bool| {
        let is_held = is_held.clone();
        Callback::from(move |_: PointerEvent| *is_held.borrow_mut() = held)
    };
    html! {
        <input
            ref={node}
            type="range"
            min="0"
            max={props.notches.to_string()}
            aria-label={&props.label}
            aria-valuetext={&props.text}
            oninput={props.ondrag.reform(move |event: InputEvent| notch_of(&event))}
            onchange={props.onrelease.reform(move |event| notch_of(&event))}
            onpointerdown={hold(true)}
            onpointerup={hold(false)}
            onpointercancel={hold(false)}
            onkeydown={props.onkeydown.clone()}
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

/// A drop-down menu, which goes back to its value if a choice is refused.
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
    html! {
        <select
            ref={node}
            aria-label={&props.label}
            onchange={props.onchoose.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value())}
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
    html! {
        <label class="check">
            <input type="checkbox" {checked} {disabled} onchange={ontoggle.reform(|_| ())} />
            { label }
        </label>
    }
}
