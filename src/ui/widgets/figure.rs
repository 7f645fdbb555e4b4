//! One figure on the page: its heading and tools, its drawing or table, and the notes under it.
//!
//! A *picture* is what figures are drawn from: results, and their *link*, the settings as the URL encodes them. A
//! *pinned* run is one whose curves the reader has kept on the charts, for comparison with later runs.

use yew::prelude::*;

use super::claims;
use super::context::{Dispatch, use_surroundings};
use super::dropdown::{DropdownItem, dropdown};
use super::inputs::{Choice, Menu};
use super::panels::drawing;
use super::parts::{button, icon_button, icons, jump};
use crate::content::{CAVEATS, DataModelContent, FigureId};
use crate::experiment::Key;
use crate::experiment::export::Format;
use crate::figures;
use crate::link::{Departure, Link, LinkKey, Mode, Pin};
use crate::photos::CLASSES;
use crate::plot::{Figure, Medium, Paging, Swatch};
use crate::text::{abridged, listed};
use crate::ui::state::{Action, Dialog, Export, Picture, SlideEdit, edit};

/// A pinned run's further differences are counted, not listed.
const MAX_DIFFERENCES: usize = 4;

pub fn figure(picture: &Picture, id: FigureId) -> Html {
    html! {
        <figure key={id.id()} class={classes!("figure", id.precedes_training().then_some("prompt"))} data-figure={id.id()}>
            <FigureView {id} picture={picture.clone()} is_trained={picture.results.borrow().is_complete()} />
        </figure>
    }
}

#[derive(Properties)]
struct Props {
    id: FigureId,
    picture: Picture,
    /// Whether the results were complete when these were made. The picture cannot tell, since its results keep growing.
    is_trained: bool,
}

/// A figure that needs no training is not drawn again for each new picture of the same settings.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [&self.picture.link, &other.picture.link];
        // The end of training enables the CSV, which is in the figure's menu during the tour.
        let has_same_menu = self.is_trained == other.is_trained || own.page.step().is_none();
        let has_same_settings = || {
            own.plan == others.plan
                && has_same_menu
                && own.viewing.title == others.viewing.title
                && own.viewing.pin == others.viewing.pin
                && own.figure() == others.figure()
                && own.viewing.point == others.viewing.point
                && self.picture.photos.is_some() == other.picture.photos.is_some()
        };
        self.id == other.id && (self.picture == other.picture || (!self.id.needs_training() && has_same_settings()))
    }
}

#[component]
fn FigureView(Props { id, picture, .. }: &Props) -> Html {
    let surroundings = use_surroundings();
    let dispatch = &surroundings.dispatch;
    let link = &picture.link;
    // The claims are a table, and have no drawing.
    let figure = figures::figure(picture, *id);
    let title = figure.as_ref().map_or(claims::TITLE, |figure| &figure.title).to_owned();
    let header = html! {
        <header>
            <h2 class={(link.viewing.title == title).then_some("repeated")}>{ &title }</h2>
            <span class="result">{ result_name(link, *id) }</span>
            { figure.as_ref().and_then(|figure| figure.paging).map(|page| stepper(*id, page, dispatch)) }
            if *id == FigureId::Mixed && DataModelContent::of(link.values().data).has_class_menus {
                { pair_menus(link.viewing.pair, dispatch) }
            }
            { tools(picture, *id, &title, figure.is_some(), dispatch) }
        </header>
    };
    let pin_note = pin_note(link, *id, figure.as_ref(), dispatch);
    let body = match figure {
        Some(figure) => drawing(&surroundings, figure, link.page.step().map(|step| step.panel)),
        None => claims::view(picture, dispatch),
    };
    html! { <>{ header }{ body }{ pin_note }{ notes(link, *id, dispatch) }</> }
}

/// A citation of the part of the papers that a figure shows. A sweep's figure cites its preset's source, unless the
/// dataset has been changed.
fn result_name(link: &Link, id: FigureId) -> &'static str {
    match id.in_papers(link.values().data) {
        "" if link.values().data == link.preset.data => link.preset.source,
        name => name,
    }
}

/// The figure's export menu: add it as a slide, embed it, or download it.
fn tools(picture: &Picture, id: FigureId, title: &str, is_drawing: bool, dispatch: &Dispatch) -> Html {
    let is_trained = picture.results.borrow().is_complete();
    let is_final = is_trained || !id.needs_training();
    let download = |label, export| DropdownItem { label, action: Action::Download(export), is_enabled: is_final };
    let always = |label, action| DropdownItem { label, action, is_enabled: true };
    let mut items = vec![
        always("Add slide", Action::EditSlides(SlideEdit::AddFigure(id, title.into()))),
        always("Embed in a web page", Action::ShowDialog(Some(Dialog::Embed(id)))),
    ];
    if is_drawing {
        items.push(download("Save as SVG", Export::Svg(id, Medium::Slide)));
        items.push(download("Save as PNG", Export::Png(id, Medium::Slide)));
        items.push(download("SVG at a paper's text width", Export::Svg(id, Medium::Paper)));
        items.push(download("PNG at a paper's text width", Export::Png(id, Medium::Paper)));
    }
    // During the tour, the dock has no CSV button.
    if picture.link.page.step().is_some() {
        items.push(DropdownItem { is_enabled: is_trained, ..download("Download CSV", Export::Table(Format::Csv)) });
    }
    html! { <div class="tools">{ dropdown(dispatch, id.id(), &format!("Save or share “{title}”"), icons::MORE, items) }</div> }
}

/// Buttons that step through the training points, or the batches, wrapping from the last to the first.
fn stepper(id: FigureId, Paging { index, count }: Paging, dispatch: &Dispatch) -> Html {
    let name = if id == FigureId::Batch { "Batch" } else { "Point" };
    let noun = name.to_ascii_lowercase();
    // The URL counts from 1.
    let go_on_by = |places: usize| edit(LinkKey::Point, (index + places) % count + 1);
    html! {
        <div class="stepper" role="group" aria-label={format!("Training {noun}")}>
            { icon_button(dispatch, "quiet", &format!("Previous {noun}"), icons::BACK, go_on_by(count - 1)) }
            <span>{ format!("{name} {} of {count}", index + 1) }</span>
            { icon_button(dispatch, "quiet", &format!("Next {noun}"), icons::FORWARD, go_on_by(1)) }
        </div>
    }
}

/// The menus for the two Fashion-MNIST classes that are mixed. Choosing the other menu's class swaps them.
fn pair_menus(pair: [usize; 2], dispatch: &Dispatch) -> Html {
    let names = pair.map(|class| CLASSES[class]);
    let menu = |side: usize, label: &'static str| {
        let onchoose = dispatch.reform(move |name: String| {
            let mut chosen = names;
            if name == names[1 - side] {
                chosen.reverse();
            }
            chosen[side] = &name;
            edit(LinkKey::Pair, chosen.join(","))
        });
        let choices = CLASSES.map(|name| Choice::new(name, name)).to_vec();
        html! { <Menu {label} value={names[side]} {choices} {onchoose} /> }
    };
    html! { <div class="stepper pair">{ menu(0, "First class") }{ "with" }{ menu(1, "Pasted class") }</div> }
}

/// The note that describes the pinned run, under the figure that the link selects. In the single-figure layout (the
/// tour, present mode and embeds), it appears only if that figure has training curves.
fn pin_note(link: &Link, id: FigureId, figure: Option<&Figure>, dispatch: &Dispatch) -> Option<Html> {
    let pin = link.drawn_pin().filter(|_| id == link.figure())?;
    let is_only_figure = link.viewing.mode != Mode::Page || link.page.step().is_some();
    if is_only_figure && !id.has_curves() {
        return None;
    }
    // Only a pinned run's lines are ringed, so the legend tells whether this figure draws it.
    let is_drawn =
        figure.iter().flat_map(|figure| &figure.legend).any(|entry| matches!(entry.swatch, Swatch::Ringed(_)));
    Some(html! {
        <div class="note pinned">
            <p>{ pin_in_words(pin, link, is_drawn) }</p>
            { button(dispatch, "", "Unpin", Action::Pin(false)) }
        </div>
    })
}

fn pin_in_words(pin: &Pin, link: &Link, is_drawn_here: bool) -> String {
    let then = pin.plan.values();
    let now = link.values();
    let change = |key: Key| format!("{} {} (now {})", key.name_in_sentence(), then.get(key), now.get(key));
    let changes = abridged(pin.differences(now).into_iter().map(change), MAX_DIFFERENCES, "differences");
    let place = if is_drawn_here { "" } else { " in other figures" };
    if changes.is_empty() {
        format!("This run is pinned. Change a setting, and it stays as ringed lines{place}.")
    } else {
        format!("The pinned run, in ringed lines{place}, has {}.", listed(changes, "and"))
    }
}

/// The figure's caveats, and its preset's notes while the settings are still the preset's.
fn notes(link: &Link, id: FigureId, dispatch: &Dispatch) -> Html {
    let preset_notes = if Departure::of(link).is_as_preset() { link.preset.notes } else { &[] };
    html! {
        for note in CAVEATS.iter().chain(preset_notes).filter(|note| note.figures.contains(&id)) {
            <details class="note" open={link.viewing.mode == Mode::Page}>
                <summary>{ note.heading }</summary>
                <p>{ note.text }{ " " }{ jump(dispatch, note.evidence.label, note.evidence.link.into(), Action::OpenAside) }</p>
            </details>
        }
    }
}
