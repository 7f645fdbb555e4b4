//! The ordinary page: the controls beside every figure of a run.

use std::rc::Rc;

use yew::prelude::*;

use super::controls::Controls;
use super::intro::{lede, settings_in_words, source, way_back};
use crate::content::FigureId;
use crate::link::{Link, Location};
use crate::ui::state::{Form, Picture, Refresh};
use crate::ui::widgets::{figure, use_act};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub link: Rc<Link>,
    pub form: Rc<Form>,
    pub picture: Picture,
    /// Which figures are drawn while out of sight.
    pub refresh: Refresh,
    /// What this was opened from, as an aside.
    pub origin: Option<Location>,
}

#[component]
pub fn Lab(Props { link, form, picture, refresh, origin }: &Props) -> Html {
    let act = use_act();
    let opening = picture.link.figure().with_lead_in(picture.link.values().data);
    let mut rest = Vec::new();
    let mut section = None;
    for id in FigureId::of(&picture.link.plan).into_iter().filter(|id| !opening.contains(id)) {
        if let Some(title) = id.section().heading()
            && section != Some(title)
        {
            rest.push(html! { <h2 class="part" key={title}>{ title }</h2> });
            section = Some(title);
        }
        rest.push(figure(picture, id, refresh.includes(id)));
    }
    html! {
        <div class="lab">
            <div class="intro">
                { origin.as_ref().map(|origin| way_back(origin, &act)).unwrap_or_default() }
                <p class="kicker">{ source(link) }</p>
                <h1>{ link.title() }</h1>
                { lede(link, &act) }
                <p class="settings help">{ settings_in_words(link) }</p>
            </div>
            <div class={classes!("lead", (opening.len() > 1).then_some("opening"))}>
                { for opening.iter().map(|&id| figure(picture, id, true)) }
            </div>
            <Controls form={form.clone()} />
            <div class="rest">{ for rest }</div>
        </div>
    }
}
