//! The list of the reader's own slides.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::link::{self, Mode};
use crate::ui::state::{Action, FieldText, SlideEdit, Slides};
use crate::ui::widgets::{Act, Field, button, icon_button, icons, use_act};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub slides: Slides,
    /// Whether the page shows a talk that is not this one.
    pub can_take: bool,
}

#[component]
pub fn SlideList(Props { slides, can_take }: &Props) -> Html {
    let act = &use_act();
    html! {
        <>
            <ol class="slides">{ for (0..slides.all().len()).map(|index| row(slides, index, act)) }</ol>
            <p class="help">{ "“Add slide”, above any figure, keeps it with its settings, step and sliders. This browser stores the list." }</p>
            <div class="choices">
                if let Some(link) = slides.link(0, Mode::Present) {
                    { button(act, "primary", "Present the talk", Action::OpenTalk(link.clone())) }
                    { button(act, "", "Copy the talk's link", Action::Share(Some(link))) }
                }
                if *can_take { { button(act, "", "Add the open talk's slides", Action::EditSlides(SlideEdit::AddOpenTalk)) } }
            </div>
        </>
    }
}

fn row(slides: &Slides, index: usize, act: &Act) -> Html {
    let slide = link::parse_slide(&slides.all()[index]);
    let number = index + 1;
    let last = slides.all().len() - 1;
    let text = slide.location.link.title().to_owned();
    let content = FieldText { accepted: text.clone(), text, is_refused: !slide.refusals.is_empty() };
    let oncommit = act.reform(move |title| Action::EditSlides(SlideEdit::Retitle(index, title)));
    let mover = |word: &'static str, path, target: usize| {
        // The focus goes with the slide, so that another press moves it further.
        let follows = act.reform(move |action| {
            let next = document().query_selector(&format!(".slides > :nth-child({}) .{word}", target + 1));
            next.ok().flatten().map(|button| button.unchecked_into::<HtmlElement>().focus());
            action
        });
        let swap = SlideEdit::SwapWithNext(if target == index { last } else { target.min(index) });
        icon_button(&follows, word, &format!("Move slide {number} {word}"), path, Action::EditSlides(swap))
    };
    html! {
        <li>
            <span>{ number }</span>
            <Field label={format!("Title of slide {number}")} {content} {oncommit} />
            { icon_button(act, "", &format!("Show slide {number}"), icons::PLAY, Action::OpenTalk(slides.link(index, Mode::Page).unwrap_or_default())) }
            { mover("up", icons::UP, index.saturating_sub(1)) }
            { mover("down", icons::DOWN, number.min(last)) }
            { icon_button(act, "", &format!("Remove slide {number}"), icons::CLOSE, Action::EditSlides(SlideEdit::Remove(index))) }
            if let Some(refusal) = slide.refusals.first() { <p class="help">{ refusal.to_string() }</p> }
        </li>
    }
}
