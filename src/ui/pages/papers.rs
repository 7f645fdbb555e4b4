//! The Papers page: an index of Oh and Yun (2024) and Chen et al. (2023), to read with their PDFs open.
//!
//! An entry's [`Demo`] is the figure that illustrates it, if any. The figure opens as an *aside*: a run with a button
//! that leads back here.

use yew::prelude::*;

use crate::content::{Demo, Entry, INDEX};
use crate::link::navigation;
use crate::ui::state::Action;
use crate::ui::widgets::{Dispatch, jump};

pub fn papers(dispatch: &Dispatch) -> Html {
    html! {
        <article class="method papers">
            <h1>{ "The papers, picture by picture" }</h1>
            <p>
                { "Keep a paper open beside this page. Each of its numbered parts stands here in order, in a sentence that \
                   opens the matching picture." }
            </p>
            for index in &INDEX {
                <section>
                    <h2>{ index.paper.name() }</h2>
                    <p class="source"><a href={index.paper.address()} target="_blank" rel="noopener">{ index.title }</a></p>
                    <dl>{ for index.entries.iter().map(|listed| entry(listed, dispatch)) }</dl>
                </section>
            }
        </article>
    }
}

fn entry(entry: &Entry, dispatch: &Dispatch) -> Html {
    let remark = |opening: &'static str, text: &'static str| html! { <p><b>{ opening }</b>{ text }</p> };
    html! {
        <div>
            <dt>{ entry.name }</dt>
            <dd>
                if let Some(address) = navigation::of_entry(entry) {
                    { jump(dispatch, entry.sentence, address, Action::OpenAside) }
                } else {
                    { entry.sentence }
                }
                {
                    match entry.demo {
                        Demo::Picture { differs, .. } => differs.map(|text| remark("In the run. ", text)),
                        Demo::Missing(reason) => Some(remark("No picture. ", reason)),
                    }
                }
            </dd>
        </div>
    }
}
