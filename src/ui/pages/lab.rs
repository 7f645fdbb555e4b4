//! The ordinary page: the controls beside every figure of a run.

use std::rc::Rc;

use yew::prelude::*;

use super::controls::Controls;
use super::intro::{lede, source};
use crate::content::FigureId;
use crate::link::Link;
use crate::ui::state::{Form, Picture, Reach};
use crate::ui::widgets::figure;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Rc<Link>,
    pub form: Rc<Form>,
    pub picture: Picture,
    pub reach: Reach,
}

#[component]
pub fn Lab(Props { link, form, picture, reach }: &Props) -> Html {
    let shown = &picture.link;
    let lead = shown.figure();
    let part = |id| match id {
        FigureId::Claims => Some("Theory beside the run"),
        FigureId::Data if shown.plan.sweep().is_none() => Some("Inside the network"),
        _ => None,
    };
    let rest = FigureId::of(&shown.plan).into_iter().filter(|&id| id != lead).flat_map(|id| {
        part(id).map(|title| html! { <h2 class="part" key={title}>{ title }</h2> }).into_iter().chain([figure(
            picture,
            id,
            reach.includes(id),
        )])
    });
    html! {
        <div class="lab">
            <div class="intro">
                <p class="kicker">{ source(link) }</p>
                <h1>{ link.title() }</h1>
                { lede(link) }
            </div>
            <div class="lead">{ figure(picture, lead, true) }</div>
            <Controls form={form.clone()} />
            <div class="rest">{ for rest }</div>
        </div>
    }
}
