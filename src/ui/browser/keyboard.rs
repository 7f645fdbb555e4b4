//! The keyboard, and presentation clickers.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};
use yew::Callback;

use crate::ui::state::{Focus, Press};

const STEERED: &str = "input[type=range], canvas, .scroller";
/// Marks what got the focus from a pointer. A lecturer who lets go of a slider expects the clicker to work again.
const POINTED: &str = "data-pointed";

fn target_is(event: &Event, selector: &str) -> Option<HtmlElement> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()??.dyn_into().ok()
}

/// `on_key` hears of a key before whatever has the focus does.
pub fn listeners(on_key: Callback<(Press, KeyboardEvent)>) -> [EventListener; 4] {
    let first = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    [
        EventListener::new_with_options(&window(), "keydown", first, move |event| {
            let event: &KeyboardEvent = event.unchecked_ref();
            if !(event.ctrl_key() || event.meta_key() || event.alt_key()) {
                let press = Press { key: event.key(), focus: focus(event) };
                // What was typed must reach its own slide before that is turned.
                if ["Enter", "PageUp", "PageDown", "ArrowUp", "ArrowDown"].contains(&&*press.key) {
                    target_is(event, "main:not(.embed) .stage input[type=text]").map(|field| field.blur());
                }
                on_key.emit((press, event.clone()));
            }
        }),
        EventListener::new(&window(), "keydown", |event| {
            let event: &KeyboardEvent = event.unchecked_ref();
            if event.key() == "Escape" && !event.default_prevented() {
                target_is(event, "main :is(input, select, canvas, .scroller)").map(|control| control.blur());
            }
        }),
        EventListener::new(&window(), "pointerdown", |event| {
            target_is(event, &format!("{STEERED}, button")).map(|control| control.set_attribute(POINTED, ""));
        }),
        EventListener::new(&window(), "focusout", |event| {
            target_is(event, "*").map(|control| control.remove_attribute(POINTED));
        }),
    ]
}

fn focus(event: &Event) -> Focus {
    let kinds = [
        ("dialog[open]", Focus::Dialog),
        (&format!("[{POINTED}]"), Focus::Page),
        (STEERED, Focus::Steered),
        ("input[type=text], textarea", Focus::Text),
        ("select", Focus::Menu),
        ("button, summary, input", Focus::Button),
    ];
    kinds.into_iter().find(|(selector, _)| target_is(event, selector).is_some()).map_or(Focus::Page, |(_, focus)| focus)
}
