//! The keyboard, and presentation clickers.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};
use yew::Callback;

use crate::link::Mode;
use crate::ui::state::{Action, Press};

fn target_is(event: &web_sys::Event, selector: &str) -> Option<HtmlElement> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()??.dyn_into().ok()
}

pub fn listeners(act: Callback<Action>, on_key: Callback<KeyboardEvent>) -> Vec<EventListener> {
    vec![
        EventListener::new_with_options(
            &window(),
            "keydown",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                on_key.emit(event.clone().unchecked_into());
            },
        ),
        // Browsers keep Escape for themselves in full screen.
        EventListener::new(&document(), "fullscreenchange", move |_| {
            if document().fullscreen_element().is_none() {
                act.emit(Action::Mode(Mode::Page));
            }
        }),
        // A lecturer who lets go of a slider expects the clicker to turn the page again.
        EventListener::new(&window(), "click", |event| {
            if event.unchecked_ref::<web_sys::MouseEvent>().detail() > 0 {
                target_is(event, ".present :is(input[type=range], button, canvas)").map(|control| control.blur());
            }
        }),
    ]
}

/// The press behind an event, unless it is the browser's, a dialog's or a field's. Escape leaves a field.
pub fn press(event: &KeyboardEvent) -> Option<Press> {
    let has_modifier = event.ctrl_key() || event.meta_key() || event.alt_key();
    if event.default_prevented() || has_modifier || target_is(event, "dialog[open]").is_some() {
        return None;
    }
    if let Some(field) = target_is(event, "input, select, textarea") {
        (event.key() == "Escape").then(|| field.blur());
        return None;
    }
    Some(Press { key: event.key(), is_on_button: target_is(event, "button").is_some() })
}
