//! Listens to the keyboard and to presentation clickers, and finds out what has the focus.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};
use yew::Callback;

use super::render::render_now;
use crate::ui::state::{Focus, KeyPress, PRINT_KEYS};

/// The selector of the elements that use the arrow keys while focused.
const SLIDER_OR_CHART: &str = "input[type=range], canvas, .scroller";
/// The attribute of a control focused by pointer. A lecturer who releases a slider expects the clicker to work again.
const POINTED: &str = "data-pointed";
/// The keys that end the typing in a slide's field.
const FIELD_ENDING_KEYS: [&str; 5] = ["Enter", "PageUp", "PageDown", "ArrowUp", "ArrowDown"];

/// Installs the listeners. `on_key` runs in the capture phase, before the focused element gets the key.
///
/// A component that takes a key must prevent its default action, such as scrolling, before the event ends. So its
/// message is handled at once.
pub fn listeners(on_key: Callback<(KeyPress, KeyboardEvent)>) -> [EventListener; 4] {
    let before_others = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let after_others = EventListenerOptions { phase: EventListenerPhase::Bubble, passive: false };
    [
        EventListener::new_with_options(&window(), "keydown", before_others, move |event| {
            report_key(event.unchecked_ref(), &on_key);
            render_now();
        }),
        EventListener::new_with_options(&window(), "keydown", after_others, |event| {
            render_now();
            leave_control_on_escape(event.unchecked_ref());
        }),
        EventListener::new(&window(), "pointerdown", |event| {
            if let Some(control) = target_within(event, &format!("{SLIDER_OR_CHART}, button")) {
                control.set_attribute(POINTED, "").ok();
            }
        }),
        EventListener::new(&window(), "focusout", |event| {
            if let Some(control) = target_within(event, "*") {
                control.remove_attribute(POINTED).ok();
            }
        }),
    ]
}

fn report_key(event: &KeyboardEvent, on_key: &Callback<(KeyPress, KeyboardEvent)>) {
    let has_command_key = event.ctrl_key() || event.meta_key();
    if event.alt_key() || (has_command_key && event.key() != "p") {
        return;
    }
    let press = KeyPress { key: if has_command_key { PRINT_KEYS.into() } else { event.key() }, focus: focus(event) };
    // Blurring a field commits it, and what was typed must be applied before the slide changes.
    if FIELD_ENDING_KEYS.contains(&press.key.as_str())
        && let Some(field) = target_within(event, "main:not(.embed) .stage input[type=text]")
    {
        field.blur().ok();
    }
    on_key.emit((press, event.clone()));
}

fn leave_control_on_escape(event: &KeyboardEvent) {
    if event.key() == "Escape"
        && !event.default_prevented()
        && let Some(control) = target_within(event, "main :is(input, select, canvas, .scroller)")
    {
        control.blur().ok();
    }
}

/// The kind of element that a key was pressed on. The first selector that matches wins.
fn focus(event: &Event) -> Focus {
    let by_selector = [
        ("dialog[open]", Focus::Dialog),
        (&format!("[{POINTED}]"), Focus::Page),
        (SLIDER_OR_CHART, Focus::SliderOrChart),
        ("input[type=text], textarea", Focus::Text),
        ("select", Focus::Menu),
        ("button, summary, input", Focus::Button),
    ];
    let first_match = by_selector.into_iter().find(|(selector, _)| target_within(event, selector).is_some());
    first_match.map_or(Focus::Page, |(_, focus)| focus)
}

/// The event's target or its nearest ancestor that matches a selector.
fn target_within(event: &Event, selector: &str) -> Option<HtmlElement> {
    let target: Element = event.target()?.dyn_into().ok()?;
    target.closest(selector).ok()??.dyn_into().ok()
}
