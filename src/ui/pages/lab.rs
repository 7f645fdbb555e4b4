//! The main page, or *lab*: the controls beside one section of a run's figures. In print, every section is shown.

use std::rc::Rc;

use strum::VariantArray;
use yew::prelude::*;

use super::controls::Controls;
use super::intro::{heading, lede, settings_in_words, source, way_back};
use crate::content::{FigureId, PageSection};
use crate::link::{Link, LinkKey, Location};
use crate::ui::state::{Action, Form, Pictures, edit};
use crate::ui::widgets::{Dispatch, dispatcher, figure, link_dispatcher, use_surroundings};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The requested configuration. `pictures`, which the figures are drawn from, lags it while new settings are
    /// trained.
    pub link: Rc<Link>,
    pub form: Rc<Form>,
    pub pictures: Pictures,
    /// The page that this run was opened from, by a note's link or a heatmap's cell. The back button returns there.
    pub origin: Option<Location>,
}

#[component]
pub fn Lab(Props { link, form, pictures, origin }: &Props) -> Html {
    let surroundings = use_surroundings();
    let dispatch = &surroundings.dispatch;
    let mut content = Vec::new();
    for &section in PageSection::VARIANTS {
        let is_open = section == link.section();
        let mut ids = if is_open { link.open_figures() } else { section.figures(&link.plan) };
        // Earlier settings may lack a figure that the new ones have.
        ids.retain(|&id| FigureId::of(&pictures.for_figure(id).link.plan).contains(&id));
        if surroundings.screen.is_print && !ids.is_empty() {
            content.push(html! { <h2 class="part" key={section.heading()}>{ section.heading() }</h2> });
        }
        if surroundings.screen.is_print || is_open {
            content.extend(ids.into_iter().map(|id| figure(pictures.for_figure(id), id)));
        }
    }
    html! {
        <div class="lab">
            <div class="intro">
                { origin.as_ref().map_or_else(|| invitation(dispatch), |origin| way_back(origin, dispatch)) }
                <p class="kicker">{ source(link) }</p>
                { heading(link) }
                { lede(link, dispatch) }
                <p class="settings help">{ settings_in_words(link) }</p>
            </div>
            <div class="results">
                <div class="sections" role="group" aria-label="Sections">
                    { for PageSection::VARIANTS.iter().map(|&section| section_button(section, link, dispatch)) }
                </div>
                <div class="figures">{ for content }</div>
            </div>
            <Controls form={form.clone()} />
        </div>
    }
}

fn invitation(dispatch: &Dispatch) -> Html {
    const TOUR: &str = "#/tour";
    html! {
        <a class="invitation" href={TOUR} onclick={link_dispatcher(dispatch, Action::Open(TOUR.into()))}>
            { "New here? Take the 5-minute tour" }
        </a>
    }
}

/// A section without figures has no button.
fn section_button(section: PageSection, link: &Link, dispatch: &Dispatch) -> Html {
    let Some(first) = section.figures(&link.plan).into_iter().next() else { return Html::default() };
    // A section is opened by naming one of its figures in the URL. A named figure moves to the front, so this names the
    // first. Results names its main figure, which is the default.
    let opener = if section == PageSection::Results { FigureId::main(&link.plan) } else { first };
    html! {
        <button
            type="button"
            aria-pressed={(section == link.section()).to_string()}
            onclick={dispatcher(dispatch, edit(LinkKey::Figure, opener.id()))}
        >
            { section.heading() }
        </button>
    }
}
