//! The links that lead on from a link: to another view or mode, to one cell, to an embed or to a slide.

use super::configuration::Configuration;
use super::key::LinkKey;
use super::location::Location;
use super::page::Page;
use super::query::Query;
use super::typed::{Link, pin};
use super::viewing::{Mode, ThemeChoice};
use crate::content::FigureId;
use crate::experiment::{Key, Refusal, View};

/// The same place in another mode. Leaving a presentation of a run puts its figures back in their order.
pub fn in_mode(location: &Location, mode: Mode) -> Result<Location, Refusal> {
    let mut query = location.link.query();
    query.set(LinkKey::Mode, mode.id());
    if mode == Mode::Page && location.talk.is_none() {
        query.remove(LinkKey::Figure);
    }
    Ok(location.with_link(Link::build(location.link.page, &query)?))
}

/// The same settings in a view, on the ordinary page.
pub fn in_view(link: &Link, view: View) -> Result<Link, Refusal> {
    let mut query = query_for_view(link, &link.configuration(), view);
    match Link::build(Page::Lab(view), &query) {
        // Lines may have panels of the parameter that heatmaps put on their second axis.
        Err(Refusal::SweptTwice { .. }) => {
            query.set(LinkKey::Panels, "none");
            Link::build(Page::Lab(view), &query)
        }
        outcome => outcome,
    }
}

/// The same settings in their own view, on the ordinary page.
pub fn in_lab(link: &Link) -> Result<Link, Refusal> {
    in_view(link, link.plan.view())
}

/// The curves of exactly one cell's runs, in the same mode.
pub fn cell_curves(link: &Link, cell: usize) -> Result<Link, Refusal> {
    let mut configuration = link.configuration();
    for (key, value) in link.plan.sweep().into_iter().flat_map(|sweep| sweep.values(cell)) {
        configuration.values.set(key, value);
    }
    configuration.viewing.at = None;
    configuration.viewing.title.clear();
    let curves = Link::build(Page::Lab(View::Curves), &query_for_view(link, &configuration, View::Curves))?;
    Ok(in_frame_of(link, curves))
}

/// One of the page's own links as it is reached `from` another: with the pinned run, and in the same frame.
pub fn followed(from: &Link, to: &Location) -> Location {
    let mut link = Link::clone(&to.link);
    if !to.is_slide() && link.page != Page::Method && link.viewing.pin.is_none() {
        link.viewing.pin = from.viewing.pin.clone();
    }
    to.with_link(in_frame_of(from, link))
}

/// A link in another's mode. An embed keeps its author's sliders and theme too.
pub fn in_frame_of(frame: &Link, mut link: Link) -> Link {
    link.viewing.mode = frame.viewing.mode;
    if frame.viewing.mode == Mode::Embed {
        link.viewing.sliders = frame.viewing.sliders.clone();
        link.viewing.theme = frame.viewing.theme;
    }
    link
}

/// A link with its own run pinned, or with none.
pub fn with_pin(link: &Link, is_pinned: bool) -> Result<Link, Refusal> {
    let mut changed = link.clone();
    changed.viewing.pin = if is_pinned { Some(pin(in_view(link, View::Curves)?.query())?) } else { None };
    Ok(changed)
}

/// The parameters whose sliders an embed or a slide of this link can have.
pub fn possible_sliders(link: &Link) -> Vec<Key> {
    let has_slider = |key: Key| key.param().kind.range().is_some();
    Key::ALL.iter().copied().filter(|&key| has_slider(key) && link.plan.is_adjustable(key)).collect()
}

/// One figure of a run, for an iframe.
pub fn embed(link: &Link, figure: FigureId, sliders: Vec<Key>, theme: ThemeChoice) -> Result<Link, Refusal> {
    let mut embed = in_lab(link)?;
    embed.viewing.mode = Mode::Embed;
    embed.viewing.figure = Some(figure);
    embed.viewing.sliders = sliders;
    embed.viewing.theme = theme;
    Ok(embed)
}

/// A link's text without the mode that it is shown in, as talks and exports keep it.
pub fn as_slide(link: &Link) -> String {
    let mut slide = link.clone();
    slide.viewing.mode = Mode::Page;
    slide.to_string()
}

/// One figure of a run as a slide. It takes the link's title if it is the link's own figure, and else `figure_title`.
pub fn slide_of(link: &Link, figure: FigureId, figure_title: &str) -> String {
    let mut slide = link.clone();
    slide.viewing.figure = Some(figure);
    if slide.viewing.title.is_empty() {
        slide.viewing.title = if figure == link.figure() { link.title() } else { figure_title }.into();
    }
    as_slide(&slide)
}

/// The query that gives a link's `configuration` in a view of the ordinary page.
fn query_for_view(link: &Link, configuration: &Configuration, view: View) -> Query {
    let was_lines = link.plan.view() == View::Lines;
    let is_lines = view == View::Lines;
    let readers_own = link.query();
    let is_kept = |key: LinkKey| match key {
        LinkKey::Mode | LinkKey::Figure | LinkKey::Sliders | LinkKey::Theme => false,
        // A preset has other axes as lines, and may have other methods. Only the reader's own choices carry over.
        LinkKey::X | LinkKey::Y | LinkKey::Panels | LinkKey::Metric | LinkKey::Diff if was_lines != is_lines => {
            readers_own.has(key)
        }
        LinkKey::Parameter(Key::Methods) if is_lines && !was_lines => readers_own.has(key),
        _ => true,
    };
    let mut query = Query::of(LinkKey::Preset, link.preset.id);
    for (key, text) in configuration.texts() {
        if !text.is_empty() && is_kept(key) {
            query.set(key, text);
        }
    }
    query
}
