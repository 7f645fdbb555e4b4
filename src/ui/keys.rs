//! The keyboard, and presentation clickers.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};
use yew::Callback;

use super::action::{Act, Action, Dialog, Transport};
use crate::experiment::{Link, Mode, Page};

/// The keys, with what they do.
pub const HELP: [(&[&str], &str); 6] = [
    (&["→", "↓", "Page Down"], "Next figure or tour step"),
    (&["←", "↑", "Page Up"], "Previous figure or tour step"),
    (&["Space"], "Play or pause the timeline"),
    (&["Escape"], "Leave a field or slider, then present mode"),
    (&["Tab", "arrows", "Enter"], "Read a chart's values, and open a heatmap's cell"),
    (&["?"], "List these keys"),
];

fn target_is(event: &web_sys::Event, selector: &str) -> Option<HtmlElement> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()??.dyn_into().ok()
}

pub fn listeners(act: &Act, on_key: Callback<KeyboardEvent>) -> Vec<EventListener> {
    let act = act.clone();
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

/// What a key asks for. The browser's own use of such a key is prevented.
pub fn action(event: &KeyboardEvent, link: &Link) -> Option<Action> {
    if event.default_prevented()
        || event.ctrl_key()
        || event.meta_key()
        || event.alt_key()
        || target_is(event, "dialog[open]").is_some()
    {
        return None;
    }
    if let Some(field) = target_is(event, "input, select, textarea") {
        (event.key() == "Escape").then(|| field.blur());
        return None;
    }
    let (is_presenting, is_touring) = (link.viewing.mode == Mode::Present, matches!(link.page, Page::Tour(_)));
    let action = match event.key().as_str() {
        "?" => Action::Dialog(Some(Dialog::Keys)),
        _ if !is_presenting && !is_touring => return None,
        "ArrowRight" | "PageDown" => Action::Turn(1),
        "ArrowLeft" | "PageUp" => Action::Turn(-1),
        // Outside present mode these scroll.
        _ if !is_presenting => return None,
        "ArrowDown" => Action::Turn(1),
        "ArrowUp" => Action::Turn(-1),
        "Escape" => Action::Mode(Mode::Page),
        " " if target_is(event, "button").is_some() => return None,
        " " if link.figure().follows_timeline(&link.plan) => Action::Timeline(Transport::Toggle),
        " " => Action::Turn(1),
        _ => return None,
    };
    event.prevent_default();
    Some(action)
}
