//! The slide editor in the "Your talk" dialog. A *talk* is a slide deck that the reader builds from figures. Here its
//! slides are edited, reordered and removed, and the talk is presented, shared, saved as a file or printed.
//!
//! A *link* is the URL of a slide's settings, or of the whole talk, and a *key* is one of its fields. A *refusal* is a
//! validation error.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::experiment::Key;
use crate::link::{self, Link, LinkKey, Mode};
use crate::ui::state::{Action, FieldText, SlideEdit, TalkList};
use crate::ui::widgets::{Dispatch, Field, button, icon, icon_button, icons, slider_checkboxes, use_dispatch};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub list: TalkList,
}

#[component]
pub fn SlideList(Props { list }: &Props) -> Html {
    let dispatch = &use_dispatch();
    let edit_button = |label: &str, edit| button(dispatch, "quiet", label, Action::EditSlides(edit));
    html! {
        <>
            if list.is_unstored {
                <p class="message fault" role="alert">
                    { "This browser will not store the talk. Save it as a file, or copy its link, before you leave." }
                </p>
            }
            if list.links.is_empty() {
                <p class="help">{ "“Add slide”, above any figure, keeps it here with its settings, step and sliders." }</p>
            }
            <ol class="slides">{ for (0..list.links.len()).map(|index| row(list, index, dispatch)) }</ol>
            <div class="choices edits">
                { edit_button("Add a slide of words", SlideEdit::AddWords) }
                if list.can_add_open_talk { { edit_button("Add the open talk's slides", SlideEdit::AddOpenTalk) } }
                if list.can_undo { { edit_button("Undo", SlideEdit::Undo) } }
            </div>
            if let Some(link) = list.link(0, Mode::Present) {
                <>
                    <p class="help readiness">{ &list.readiness }</p>
                    <div class="choices">
                        { button(dispatch, "primary", "Present the talk", Action::OpenTalk(link.clone())) }
                        { button(dispatch, "", "Copy the talk's link", Action::Share(Some(link))) }
                        { button(dispatch, "", "Save as a file", Action::SaveTalk) }
                        { button(dispatch, "", "Print", Action::PrintOwnTalk) }
                    </div>
                </>
            }
        </>
    }
}

fn row(list: &TalkList, index: usize, dispatch: &Dispatch) -> Html {
    let parsed = link::parse_slide(&list.links[index]);
    let link = &parsed.location.link;
    let number = index + 1;
    let title = FieldText { is_refused: !parsed.refusals.is_empty(), ..FieldText::accepted(link.title()) };
    let show = Action::OpenTalk(list.link(index, Mode::Page).unwrap_or_default());
    html! {
        <li>
            <span>{ number }</span>
            <Field label={format!("Title of slide {number}")} content={title} oncommit={slide_key_setter(index, LinkKey::Title, dispatch)} />
            { icon_button(dispatch, "", &format!("Show slide {number}"), icons::PLAY, show) }
            { move_button(list, index, Direction::Up, dispatch) }
            { move_button(list, index, Direction::Down, dispatch) }
            { remove_button(index, dispatch) }
            if let Some(refusal) = parsed.refusals.first() {
                <p class="help">{ refusal.to_string() }</p>
            } else {
                { words_and_sliders(link, index, dispatch) }
            }
            if list.changed_slide == Some(index) {
                { button(dispatch, "save", &format!("Save the changes to slide {number}"), Action::EditSlides(SlideEdit::SaveShown)) }
            }
        </li>
    }
}

fn slide_key_setter(index: usize, key: LinkKey, dispatch: &Dispatch) -> Callback<String> {
    dispatch.reform(move |text| Action::EditSlides(SlideEdit::Set { index, key, text }))
}

fn words_and_sliders(link: &Link, index: usize, dispatch: &Dispatch) -> Html {
    let number = index + 1;
    let on_sliders = slide_key_setter(index, LinkKey::Sliders, dispatch)
        .reform(|keys: Vec<Key>| keys.iter().map(|key| key.id()).collect::<Vec<_>>().join(","));
    html! {
        <>
            <Field
                label={format!("Text of slide {number}")}
                content={FieldText::accepted(&link.viewing.text)}
                placeholder={if link.page.step().is_some() { "Your words, in place of the tour's" } else { "Your words" }}
                is_multiline=true
                oncommit={slide_key_setter(index, LinkKey::Text, dispatch)}
            />
            if !link.viewing.is_words_alone {
                <details>
                    <summary aria-label={format!("Choose the sliders of slide {number}")}>{ "Sliders" }</summary>
                    { slider_checkboxes(&format!("Sliders of slide {number}"), link, &link.viewing.sliders, on_sliders) }
                </details>
            }
        </>
    }
}

enum Direction {
    Up,
    Down,
}

/// The button that moves a slide up or down. At either end of the list it does nothing, but stays enabled so that it
/// keeps the focus.
fn move_button(list: &TalkList, index: usize, direction: Direction, dispatch: &Dispatch) -> Html {
    let (direction, path, offset) = match direction {
        Direction::Up => ("up", icons::UP, -1),
        Direction::Down => ("down", icons::DOWN, 1),
    };
    let target = index.checked_add_signed(offset).filter(|&target| target < list.links.len());
    let dispatch = dispatch.clone();
    let moves = Callback::from(move |action| {
        let Some(target) = target else { return };
        // The focus goes with the slide, so that another press moves it further.
        if let Ok(Some(button)) =
            document().query_selector(&format!(".slides > :nth-child({}) .{direction}", target + 1))
        {
            button.unchecked_into::<HtmlElement>().focus().ok();
        }
        dispatch.emit(action);
    });
    // Moving up is swapping the slide above with this one.
    let swap = SlideEdit::SwapWithNext(index.min(target.unwrap_or(index)));
    icon_button(&moves, direction, &format!("Move slide {} {direction}", index + 1), path, Action::EditSlides(swap))
}

/// The second click of a double click would land on the next slide's button, and is ignored.
fn remove_button(index: usize, dispatch: &Dispatch) -> Html {
    let label = format!("Remove slide {}", index + 1);
    let dispatch = dispatch.clone();
    let onclick = move |event: MouseEvent| {
        if event.detail() <= 1 {
            dispatch.emit(Action::EditSlides(SlideEdit::Remove(index)));
        }
    };
    html! {
        <button type="button" class="square" aria-label={label.clone()} title={label} {onclick}>
            { icon(icons::CLOSE) }
        </button>
    }
}
