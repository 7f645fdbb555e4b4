//! The guided tour's table of contents, with a link to every step.

use yew::prelude::*;

use crate::content::{CHAPTERS, Step};
use crate::link::{Link, Page};
use crate::ui::state::Action;
use crate::ui::widgets::{Dispatch, link_dispatcher};

pub fn contents(link: &Link, dispatch: &Dispatch) -> Html {
    let item = |step: &'static Step| {
        let href = Page::Tour(step).to_string();
        let onclick = link_dispatcher(dispatch, Action::Open(href.clone()));
        let is_shown = link.page == Page::Tour(step);
        html! { <li><a {href} {onclick} aria-current={is_shown.then_some("step")}>{ step.title }</a></li> }
    };
    html! {
        <div class="contents">
            for chapter in CHAPTERS {
                <section>
                    <h3>{ chapter.title }</h3>
                    <ol>{ for chapter.steps.iter().map(item) }</ol>
                </section>
            }
        </div>
    }
}
