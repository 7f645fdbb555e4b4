//! A slider over integer positions, or *notches*. It follows its props except while it is held, and a finger that
//! scrolls the page across it changes nothing.
//!
//! The caller maps notches to values. A typed value may lie between two notches, and several notches may give one
//! value, as where a logarithmic scale is rounded to integers.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// A finger that has moved this many pixels sideways is dragging, and not scrolling.
const MIN_DRAG: i32 = 8;

#[derive(PartialEq, Properties)]
pub struct RangeProps {
    pub label: AttrValue,
    /// The value as text, for screen readers.
    pub text: AttrValue,
    pub last_notch: u32,
    /// The notch nearest to the present value.
    pub notch: u32,
    /// Whether a notch gives the present value. The thumb is left on any that does, so that it can pass through them.
    pub matches: Callback<u32, bool>,
    /// Called with each notch that the thumb moves to.
    pub ondrag: Callback<u32>,
    /// Called with the last notch, when the move is over.
    pub onrelease: Callback<u32>,
    /// Called before an arrow key moves the thumb, so that the caller can skip notches that would change nothing.
    pub onarrow: Callback<Arrow>,
}

/// A press of an arrow key.
pub struct Arrow {
    pub event: KeyboardEvent,
    /// Whether the arrow points to higher values.
    pub is_up: bool,
}

/// The state of the pointer's interaction with the slider.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// No pointer is down. The keyboard may be in use.
    Free,
    /// A finger came down at this x. The thumb jumps there, although the finger may be about to scroll the page.
    Touched(i32),
    /// The finger scrolled the page, so the slider ignores its moves until it is next used.
    Scrolled,
    /// A mouse button is down, and has not moved the thumb.
    Held,
    Dragged,
}

/// The effect of an event on the slider.
enum Outcome {
    Nothing,
    /// The thumb has moved by accident, and is reset to the `notch` prop.
    PutBack,
    Drag,
    Release,
}

impl Grip {
    /// The next grip after a pointer, input or change event.
    fn after(self, event: &Event) -> (Self, Outcome) {
        let pointer = || event.unchecked_ref::<PointerEvent>();
        match (event.type_().as_str(), self) {
            ("pointerdown", _) if pointer().pointer_type() == "touch" => {
                (Self::Touched(pointer().client_x()), Outcome::Nothing)
            }
            ("pointerdown", _) => (Self::Held, Outcome::Nothing),
            ("pointermove", Self::Touched(x)) if (pointer().client_x() - x).abs() >= MIN_DRAG => {
                (Self::Dragged, Outcome::Drag)
            }
            ("pointercancel", Self::Touched(_)) | ("input" | "change", Self::Scrolled) => {
                (Self::Scrolled, Outcome::PutBack)
            }
            ("input", Self::Free) => (Self::Free, Outcome::Drag),
            ("input", Self::Held | Self::Dragged) => (Self::Dragged, Outcome::Drag),
            // A drag back to its first notch fires no change, but must still end. The value may have begun off that notch.
            ("pointerup" | "pointercancel", Self::Dragged) | ("change", _) => (Self::Free, Outcome::Release),
            ("pointerup" | "pointercancel", _) => (Self::Free, Outcome::Nothing),
            _ => (self, Outcome::Nothing),
        }
    }
}

#[component]
pub fn Range(props: &RangeProps) -> Html {
    let node = use_node_ref();
    let grip = use_memo((), |()| Cell::new(Grip::Free));
    let is_first_render = use_mut_ref(|| true);
    let notch = props.notch;
    // The thumb starts at `notch`. After later renders it moves there unless it is in use or already gives the value.
    use_effect({
        let node = node.clone();
        let grip = grip.clone();
        let matches = props.matches.clone();
        move || {
            let Some(input) = node.cast::<HtmlInputElement>() else { return };
            let is_free = matches!(grip.get(), Grip::Free | Grip::Scrolled);
            if is_first_render.replace(false) || (is_free && !matches.emit(input.value_as_number() as u32)) {
                input.set_value_as_number(notch.into());
            }
        }
    });
    let handle = Callback::from({
        let grip = grip.clone();
        let ondrag = props.ondrag.clone();
        let onrelease = props.onrelease.clone();
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let (next, outcome) = grip.get().after(&event);
            grip.set(next);
            match outcome {
                Outcome::Nothing => {}
                Outcome::PutBack => input.set_value_as_number(notch.into()),
                Outcome::Drag => ondrag.emit(input.value_as_number() as u32),
                Outcome::Release => onrelease.emit(input.value_as_number() as u32),
            }
        }
    });
    let onarrow = props.onarrow.clone();
    let onkeydown = Callback::from(move |event: KeyboardEvent| {
        grip.set(Grip::Free);
        match event.key().as_str() {
            "ArrowLeft" | "ArrowDown" => onarrow.emit(Arrow { event, is_up: false }),
            "ArrowRight" | "ArrowUp" => onarrow.emit(Arrow { event, is_up: true }),
            _ => {}
        }
    });
    let onpointer = handle.reform(PointerEvent::unchecked_into);
    html! {
        <input
            ref={node}
            type="range"
            min="0"
            max={props.last_notch.to_string()}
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
