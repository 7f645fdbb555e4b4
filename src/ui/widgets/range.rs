//! A slider over whole notches, which follows the link unless a hand is on it.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// A finger that has moved this many pixels sideways is dragging, and not scrolling.
const LEAST_DRAG: i32 = 8;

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
    /// Hears of an arrow key, and whether it points up, before that moves the thumb.
    pub onarrow: Callback<(KeyboardEvent, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Free,
    /// A finger came down at this x. The thumb jumps there, although the finger may be about to scroll the page.
    Touched(i32),
    /// It did, and the slider is deaf until it is next used.
    Scrolled,
    Held,
    Dragged,
}

#[component]
pub fn Range(props: &RangeProps) -> Html {
    let (node, grip, is_new) = (use_node_ref(), use_memo((), |()| Cell::new(Grip::Free)), use_mut_ref(|| true));
    let notch = props.notch;
    use_effect({
        let (node, grip, matches) = (node.clone(), grip.clone(), props.matches.clone());
        move || {
            let Some(input) = node.cast::<HtmlInputElement>() else { return };
            let is_free = matches!(grip.get(), Grip::Free | Grip::Scrolled);
            if is_new.replace(false) || is_free && !matches.emit(input.value_as_number() as u32) {
                input.set_value_as_number(notch.into());
            }
        }
    });
    let (ondrag, onrelease, own) = (props.ondrag.clone(), props.onrelease.clone(), grip.clone());
    let handle = Callback::from(move |event: Event| {
        let (input, pointer) =
            (event.target_unchecked_into::<HtmlInputElement>(), || event.unchecked_ref::<PointerEvent>());
        let tell = |callback: &Callback<u32>| callback.emit(input.value_as_number() as u32);
        let (next, told) = match (event.type_().as_str(), own.get()) {
            ("pointerdown", _) if pointer().pointer_type() == "touch" => (Grip::Touched(pointer().client_x()), None),
            ("pointerdown", _) => (Grip::Held, None),
            ("pointermove", Grip::Touched(x)) if (pointer().client_x() - x).abs() >= LEAST_DRAG => {
                (Grip::Dragged, Some(&ondrag))
            }
            ("pointercancel", Grip::Touched(_)) | ("input" | "change", Grip::Scrolled) => {
                input.set_value_as_number(notch.into());
                (Grip::Scrolled, None)
            }
            ("input", Grip::Free) => (Grip::Free, Some(&ondrag)),
            ("input", Grip::Held | Grip::Dragged) => (Grip::Dragged, Some(&ondrag)),
            // A drag that ends on the notch where it began fires no change, yet the value has snapped to that notch.
            ("pointerup" | "pointercancel", Grip::Dragged) | ("change", _) => (Grip::Free, Some(&onrelease)),
            ("pointerup" | "pointercancel", _) => (Grip::Free, None),
            (_, same) => (same, None),
        };
        own.set(next);
        told.into_iter().for_each(tell);
    });
    let onarrow = props.onarrow.clone();
    let onkeydown = Callback::from(move |event: KeyboardEvent| {
        grip.set(Grip::Free);
        match event.key().as_str() {
            "ArrowLeft" | "ArrowDown" => onarrow.emit((event, false)),
            "ArrowRight" | "ArrowUp" => onarrow.emit((event, true)),
            _ => {}
        }
    });
    let onpointer = handle.reform(PointerEvent::unchecked_into);
    html! {
        <input
            ref={node}
            type="range"
            min="0"
            max={props.notches.to_string()}
            aria-label={&props.label}
            aria-valuetext={&props.text}
            oninput={handle.reform(InputEvent::unchecked_into)}
            onchange={&handle}
            onpointerdown={&onpointer}
            onpointermove={&onpointer}
            onpointerup={&onpointer}
            onpointercancel={&onpointer}
            {onkeydown}
        />
    }
}
