//! The print layout of a talk (a slide deck) or the guided tour: every slide with its text, figure, notes and settings.
//!
//! A slide's *link* is its settings, and its *picture* is the results that its figure is drawn from.

use yew::prelude::*;

use super::intro::settings_in_words;
use super::words::words;
use crate::ui::state::HandoutPage;
use crate::ui::widgets::{Dispatch, figure};

pub fn handout(pages: &[HandoutPage], dispatch: &Dispatch) -> Html {
    html! {
        <div class="handout">
            for (index, page) in pages.iter().enumerate() {
                <section>
                    <p class="help">{ format!("{} of {}", index + 1, pages.len()) }</p>
                    { slide(page, dispatch) }
                </section>
            }
        </div>
    }
}

fn slide(page: &HandoutPage, dispatch: &Dispatch) -> Html {
    let HandoutPage::Slide { location, picture } = page else {
        return html! { <p>{ "This slide's link is broken." }</p> };
    };
    let link = &location.link;
    html! {
        <>
            { words(location, picture.as_ref(), dispatch) }
            if let Some(picture) = picture {
                { figure(picture, link.figure()) }
            } else if !link.viewing.is_words_alone {
                <p class="note">{ "This slide was not trained yet. The page's own Print button waits for every slide." }</p>
            }
            if !link.viewing.is_words_alone {
                <p class="settings help">{ settings_in_words(link) }</p>
            }
        </>
    }
}
