//! Form elements that follow the link without disturbing what the user is doing in them.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::ui::state::Standing;

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    pub standing: Standing,
    pub oncommit: Callback<String>,
    #[prop_or_default]
    pub class: Classes,
}

/// A text field that commits on Enter, or when it is left.
#[component]
pub fn Field(props: &FieldProps) -> Html {
    let node = use_node_ref();
    let show = {
        let (node, value) = (node.clone(), props.value.clone());
        move || node.cast::<HtmlInputElement>().into_iter().for_each(|input| input.set_value(&value))
    };
    let on_new_value = show.clone();
    use_effect_with(props.value.clone(), move |_| on_new_value());
    use_effect_with(props.standing.is_held, move |is_held| (!is_held).then(show).unwrap_or_default());
    let onchange = props.oncommit.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <input
            ref={node}
            type="text"
            class={props.class.clone()}
            aria-label={&props.label}
            aria-invalid={props.standing.is_blamed.to_string()}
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

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Free,
    Held,
    Dragged,
}

/// A slider over whole notches.
#[component]
pub fn Range(props: &RangeProps) -> Html {
    let (node, grip, is_new) = (use_node_ref(), use_mut_ref(|| Grip::Free), use_mut_ref(|| true));
    use_effect({
        let (node, grip, notch, matches) = (node.clone(), grip.clone(), props.notch, props.matches.clone());
        move || {
            let Some(input) = node.cast::<HtmlInputElement>() else { return };
            if is_new.replace(false) || *grip.borrow() == Grip::Free && !matches.emit(input.value_as_number() as u32) {
                input.set_value_as_number(notch.into());
            }
        }
    });
    let notch_of = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32;
    let grab = Callback::from({
        let grip = grip.clone();
        move |_| *grip.borrow_mut() = Grip::Held
    });
    let ondrag = props.ondrag.reform({
        let grip = grip.clone();
        move |event: InputEvent| {
            grip.replace_with(|grip| if *grip == Grip::Free { Grip::Free } else { Grip::Dragged });
            notch_of(&event)
        }
    });
    // A drag that ends on the notch where it began fires no change, yet the value has snapped to that notch.
    let onrelease = props.onrelease.clone();
    let let_go = Callback::from(move |event: PointerEvent| {
        if grip.replace(Grip::Free) == Grip::Dragged {
            onrelease.emit(notch_of(&event));
        }
    });
    html! {
        <input
            ref={node}
            type="range"
            min="0"
            max={props.notches.to_string()}
            aria-label={&props.label}
            aria-valuetext={&props.text}
            oninput={ondrag}
            onchange={props.onrelease.reform(move |event| notch_of(&event))}
            onpointerdown={grab}
            onpointerup={&let_go}
            onpointercancel={&let_go}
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
