//! The links that lead on from a link: to another view or mode, to one cell, to an embed or to a slide.

use super::key::LinkKey;
use super::location::Location;
use super::page::Page;
use super::query::Query;
use super::repair::drop_refused_keys;
use super::typed::{Link, pin};
use super::viewing::{Mode, ThemeChoice};
use crate::content::{Entry, FigureId, PageSection, Sight};
use crate::experiment::{Key, Refusal, View};

/// The same place in another mode. A presentation of a run starts at the figure that was first, and ends in the section
/// that it has reached.
pub fn in_mode(location: &Location, mode: Mode) -> Result<Location, Refusal> {
    let link = &location.link;
    let mut query = link.query();
    query.set(LinkKey::Mode, mode.id());
    if location.is_lab() {
        query.set(LinkKey::Figure, link.open_figures()[0].id());
    } else if mode == Mode::Page && !location.is_slide() {
        let presets_section = link.inherited.viewing.figure.map_or(PageSection::Results, FigureId::section);
        if link.section() == presets_section {
            query.remove(LinkKey::Figure);
        }
    }
    Ok(location.with_link(Link::build(link.page, &query)?))
}

/// The address of a picture in the index of the papers, with its entry's sentence as its heading.
pub fn of_entry(entry: &Entry) -> Option<String> {
    let Sight::Picture { link, reading, .. } = entry.sight else { return None };
    let mut words = Query::of(LinkKey::Title, entry.sentence);
    words.set(LinkKey::Text, format!("{}. {reading}", entry.name));
    Some(format!("{link}&{words}"))
}

/// The reader's own changes to the preset, in another view of the ordinary page. A preset has other axes as lines, and
/// may have other methods, so only what the reader chose carries over.
pub fn in_view(link: &Link, view: View) -> Result<Link, Refusal> {
    // Lines hide the second axis, which may since have lost its parameter to the first axis or to the panels.
    let is_outdated = |refusal: &Refusal, query: &Query| match refusal {
        Refusal::SweptTwice { .. } => LinkKey::blamed_for(refusal).into_iter().find(|&key| query.has(key)),
        _ => LinkKey::blamed_for(refusal).into_iter().find(|&key| key == LinkKey::Diff),
    };
    drop_refused_keys(&mut in_lab(link)?.query(), |query| Link::build(Page::Lab(view), query), is_outdated).outcome
}

/// The same settings in their own view, on the ordinary page.
pub fn in_lab(link: &Link) -> Result<Link, Refusal> {
    let mut query = Query::of(LinkKey::Preset, link.preset.id);
    for (key, text) in link.configuration().texts() {
        let is_about_the_stage = matches!(key, LinkKey::Mode | LinkKey::Figure | LinkKey::Sliders | LinkKey::Theme);
        if !text.is_empty() && !is_about_the_stage {
            query.set(key, text);
        }
    }
    Link::build(Page::Lab(link.plan.view()), &query)
}

/// A link without its own title and text, which were about one figure at one setting.
pub fn without_words(mut link: Link) -> Link {
    link.viewing.title.clear();
    link.viewing.text.clear();
    link
}

/// The curves of exactly one cell's runs, in the same mode.
pub fn cell_curves(link: &Link, cell: usize) -> Result<Link, Refusal> {
    let mut query = without_words(in_lab(link)?).query();
    query.remove(LinkKey::At);
    let swept = link.plan.sweep().into_iter().flat_map(|sweep| sweep.values(cell));
    for (key, value) in Key::ALL.iter().map(|&key| (key, link.values().get(key))).chain(swept) {
        query.set(key.into(), value.to_string());
    }
    Ok(in_frame_of(link, Link::build(Page::Lab(View::Curves), &query)?))
}

/// One of the page's own links as it is reached `from` another: with the pinned run, and in the same frame.
pub fn followed(from: &Link, to: &Location) -> Location {
    let mut link = Link::clone(&to.link);
    if !to.is_slide() && !link.page.is_text() && link.viewing.pin.is_none() {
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

/// One figure of a run as a slide. The link's own figure takes its words, and any other takes `figure_title`.
pub fn slide_of(link: &Link, figure: FigureId, figure_title: &str) -> String {
    let mut slide = link.clone();
    slide.viewing.figure = Some(figure);
    slide.viewing.is_words_alone = false;
    if figure == link.figure() {
        slide.viewing.title = link.title().into();
    } else {
        slide = without_words(slide);
        slide.viewing.title = figure_title.into();
    }
    as_slide(&slide)
}
