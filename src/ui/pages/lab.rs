//! The ordinary page: the controls beside every figure of a run.

use std::rc::Rc;

use yew::prelude::*;

use super::controls::Controls;
use super::intro::{lede, settings_in_words, source, way_back};
use crate::content::FigureId;
use crate::link::Link;
use crate::ui::state::{Form, Picture, Reach};
use crate::ui::widgets::{figure, use_act};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Rc<Link>,
    pub form: Rc<Form>,
    pub picture: Picture,
    pub reach: Reach,
    /// What this was opened from, as an aside.
    pub origin: Option<Rc<Link>>,
}

#[component]
pub fn Lab(Props { link, form, picture, reach, origin }: &Props) -> Html {
    let (act, shown) = (use_act(), &picture.link);
    // A reader meets the data and the filters before any curve about them.
    let opening = match shown.figure() {
        FigureId::Features => vec![FigureId::Data, FigureId::Weights, FigureId::Features],
        FigureId::Errors if shown.values().has_photos() => vec![FigureId::Batch, FigureId::Errors],
        lead => vec![lead],
    };
    let (mut rest, mut part) = (Vec::new(), None);
    for id in FigureId::of(&shown.plan).into_iter().filter(|id| !opening.contains(id)) {
        let title = id.part().filter(|title| part.replace(*title) != Some(title));
        rest.extend(title.map(|title| html! { <h2 class="part" key={title}>{ title }</h2> }));
        rest.push(figure(picture, id, reach.includes(id)));
    }
    html! {
        <div class="lab">
            <div class="intro">
                { origin.as_ref().map(|origin| way_back(origin, &act)) }
                <p class="kicker">{ source(link) }</p>
                <h1>{ link.title() }</h1>
                { lede(link, &act) }
                    <p class="settings help">{ settings_in_words(form) }</p>
            </div>
            <div class={classes!("lead", (opening.len() > 1).then_some("opening"))}>
                { for opening.iter().map(|&id| figure(picture, id, true)) }
            </div>
            <Controls form={form.clone()} />
            <div class="rest">{ for rest }</div>
        </div>
    }
}
