//! Small pieces of markup that several components share.
//!
//! A button sends its [`Action`], which is what the reader asks for, to the page's state through `dispatch`.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::context::{Dispatch, dispatcher, link_dispatcher};
use crate::plot::{Swatch, Theme, swatch_svg};
use crate::ui::state::Action;

/// Icons, as SVG paths on a 20 × 20 grid.
pub mod icons {
    pub const PLAY: &str = "M6 4l10 6-10 6z";
    pub const PAUSE: &str = "M7 4v12M13 4v12";
    pub const START: &str = "M5 5v10M15 5l-7 5 7 5z";
    pub const BACK: &str = "M12 5l-5 5 5 5";
    pub const FORWARD: &str = "M8 5l5 5-5 5";
    pub const UP: &str = "M5 12l5-5 5 5";
    pub const DOWN: &str = "M5 8l5 5 5-5";
    pub const SLIDES: &str = "M3 4h14v9H3zM10 13v4M7 17h6";
    pub const MORE: &str = "M4 9.6v.8M10 9.6v.8M16 9.6v.8";
    pub const RESET: &str = "M4 10a6 6 0 1 0 2-4.5M5 2v4h4";
    pub const CLOSE: &str = "M5 5l10 10M15 5L5 15";
    pub const SHARE: &str = "M10 13V3M6.5 6L10 2.5 13.5 6M4 11v6h12v-6";
    pub const PRESENT: &str = "M3 8V3h5M17 8V3h-5M3 12v5h5M17 12v5h-5";
    pub const PRINT: &str = "M6 7V3h8v4M6 14H3V7h14v7h-3M6 11h8v6H6z";
    pub const THEME: &str = "M16.5 11.5A6.8 6.8 0 1 1 8.5 3.5a5.7 5.7 0 0 0 8 8z";
    pub const KEYS: &str = "M7 7a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M10 15.5v.1";
}

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d={path} /></svg> }
}

pub fn button(dispatch: &Dispatch, class: &'static str, label: &str, action: Action) -> Html {
    html! { <button type="button" {class} onclick={dispatcher(dispatch, action)}>{ label }</button> }
}

/// A read-only text area for copying manually, which selects all of its text on focus.
pub fn selectable(text: &str) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! { <textarea readonly=true rows="3" aria-label="Text to copy" value={text.to_owned()} {onfocus} /> }
}

/// A hyperlink to another view of this app. A plain click dispatches `action(href)`, such as `Action::Open`, without
/// leaving the page. The `href` is for opening it in a new tab, or copying it.
pub fn jump(dispatch: &Dispatch, label: &str, href: String, action: fn(String) -> Action) -> Html {
    html! { <a href={href.clone()} onclick={link_dispatcher(dispatch, action(href))}>{ label }</a> }
}

pub fn icon_button(dispatch: &Dispatch, class: &'static str, label: &str, path: &'static str, action: Action) -> Html {
    let label = AttrValue::from(label.to_owned());
    html! {
        <button
            type="button"
            class={classes!("square", class)}
            aria-label={&label}
            title={&label}
            onclick={dispatcher(dispatch, action)}
        >
            { icon(path) }
        </button>
    }
}

/// Text with subscripts and superscripts, as in "σ_d" and "d^−0.25".
///
/// `^` raises the number after it. `_` lowers one character, but only after a non-ASCII one, such as a Greek or a
/// mathematical italic letter, so that a name like "test_points" stays as it is.
pub fn typeset(text: &str) -> Html {
    let starts_script =
        |&(at, marker): &(usize, &str)| marker == "^" || text[..at].ends_with(|base: char| !base.is_ascii());
    let Some((at, marker)) = text.match_indices(['_', '^']).find(starts_script) else { return text.into() };
    let rest = &text[at + 1..];
    let (tag, length) = if marker == "^" {
        // The comma separates thousands, as in "1,000".
        let is_of_number = |character: char| character.is_ascii_digit() || "−.,".contains(character);
        ("sup", rest.find(|character| !is_of_number(character)).unwrap_or(rest.len()))
    } else {
        ("sub", rest.chars().next().map_or(0, char::len_utf8))
    };
    let (script, after) = rest.split_at(length);
    html! { <>{ &text[..at] }<@{tag}>{ script }</@>{ typeset(after) }</> }
}

/// A legend's sample, drawn as on the canvas.
pub fn swatch(swatch: Swatch, theme: Theme) -> Html {
    let svg = Html::from_html_unchecked(swatch_svg(swatch, theme).unwrap_or_default().into());
    html! { <span class="swatch" aria-hidden="true">{ svg }</span> }
}
