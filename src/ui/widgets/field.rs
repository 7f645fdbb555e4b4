//! A text field that stays in sync with the settings in the URL, without disturbing what is being typed into it.

use gloo::events::EventListener;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use crate::ui::state::FieldText;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub content: FieldText,
    pub oncommit: Callback<String>,
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    #[prop_or_default]
    pub is_multiline: bool,
}

/// A `textarea` has the same `value` as an `input`, so it is read and written as one.
fn input_of(node: &NodeRef) -> Option<HtmlInputElement> {
    Some(node.get()?.unchecked_into())
}

/// The field commits on blur, or on Enter if it has one line. Escape restores its last accepted text.
#[component]
pub fn Field(Props { label, content, oncommit, class, placeholder, is_multiline }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), content.clone()), |(node, content)| {
        let on_back = input_of(node).map(|input| {
            show(&input, content);
            // The browser's Back may leave this field's value unchanged, and must still discard any uncommitted text.
            let text = content.text.clone();
            EventListener::new(&window(), "popstate", move |_| input.set_value(&text))
        });
        move || drop(on_back)
    });

    let shown = content.text.clone();
    let keeps_typed = *is_multiline;
    let onchange = oncommit.reform(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let typed = input.value();
        // If the text changes nothing, no render follows, so the field is reset here. Multi-line text that was rejected
        // as too long stays, to be shortened.
        if !keeps_typed {
            input.set_value(&shown);
        }
        typed
    });
    let onkeydown = Callback::from({
        let content = content.clone();
        let oncommit = oncommit.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                take_back(&event, &content, &oncommit);
            }
        }
    });
    html! {
        if *is_multiline {
            <textarea ref={node} rows="2" aria-label={label} placeholder={placeholder} {onchange} {onkeydown} />
        } else {
            <input
                ref={node}
                type="text"
                class={class.clone()}
                aria-label={label}
                aria-invalid={content.is_refused.to_string()}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                {onchange}
                {onkeydown}
            />
        }
    }
}

fn show(input: &HtmlInputElement, content: &FieldText) {
    input.set_value(&content.text);
    // The error message for an invalid field covers the top or the bottom of the window, where the field may be.
    if content.is_refused && input.matches(":focus") == Ok(true) {
        let nearest = ScrollIntoViewOptions::new();
        nearest.set_block(ScrollLogicalPosition::Nearest);
        input.scroll_into_view_with_scroll_into_view_options(&nearest);
    }
}

/// Discards uncommitted typing. If the field holds an invalid value, the last valid one is committed in its place.
fn take_back(escape: &KeyboardEvent, content: &FieldText, oncommit: &Callback<String>) {
    let input: HtmlInputElement = escape.target_unchecked_into();
    input.set_value(&content.text);
    if content.is_refused {
        oncommit.emit(content.accepted.clone());
    }
    // In a dialog this Escape only leaves the field, and the next one closes the dialog.
    if let Ok(Some(dialog)) = input.closest("dialog") {
        escape.prevent_default();
        dialog.unchecked_into::<HtmlElement>().focus().ok();
    }
}
