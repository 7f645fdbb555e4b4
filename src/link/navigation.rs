//! Derives one [`Link`] from another: in another view or mode, for one cell of a sweep, or as an embed or a slide.
//!
//! A link is the page's URL as typed values, and its *preset* is the named experiment that supplies those that it
//! omits. A [`Refusal`] is a validation error.
//!
//! The *views* are Curves (metrics over training), Lines (a sweep of one parameter) and Heatmaps (a sweep of two). The
//! *modes* are the ordinary page, a presentation, and an embed in an iframe. The *lab* is the ordinary page with all
//! its controls, as opposed to a step of the guided tour or a slide of a *talk* (a reader's slide deck).

use super::key::LinkKey;
use super::location::Location;
use super::page::Page;
use super::query::Query;
use super::repair::drop_refused_keys;
use super::typed::{Link, pin};
use super::viewing::{Mode, ThemeChoice};
use crate::content::{Demo, Entry, FigureId, PageSection};
use crate::experiment::{Key, Refusal, View};

/// The same location in another mode. Presenting starts at the first open figure, and leaving a presentation opens the
/// section of the figure that it reached.
pub fn in_mode(location: &Location, mode: Mode) -> Result<Location, Refusal> {
    let link = &location.link;
    let mut query = link.query();
    query.set(LinkKey::Mode, mode.id());
    if location.is_lab() {
        query.set(LinkKey::Figure, link.open_figures()[0].id());
    } else if mode == Mode::Page && !location.is_slide() {
        // The URL needs no `figure` if its preset opens the same section anyway.
        let presets_section = link.inherited.viewing.figure.map_or(PageSection::Results, FigureId::section);
        if link.section() == presets_section {
            query.remove(LinkKey::Figure);
        }
    }
    Ok(location.with_link(Link::build(link.page, &query)?))
}

/// The URL of the figure for an entry in the index of the papers, with the entry's sentence as its heading.
pub fn of_entry(entry: &Entry) -> Option<String> {
    let Demo::Picture { link, reading, .. } = entry.demo else { return None };
    let mut words = Query::of(LinkKey::Title, entry.sentence);
    words.set(LinkKey::Text, format!("{}. {reading}", entry.name));
    Some(format!("{link}&{words}"))
}

/// The link in another view of the lab. A preset has different axes in the Lines view, and may have different methods,
/// so only the settings that differ from the preset carry over.
pub fn in_view(link: &Link, view: View) -> Result<Link, Refusal> {
    // Two settings can be invalid in the new view, and are then dropped. The Lines view hides the y axis, so its
    // parameter may by now be swept by x or the panels too. And `diff` may compare a method that the new view does not
    // train.
    let is_outdated = |refusal: &Refusal, query: &Query| match refusal {
        Refusal::SweptTwice { .. } => LinkKey::blamed_for(refusal).into_iter().find(|&key| query.has(key)),
        _ => LinkKey::blamed_for(refusal).into_iter().find(|&key| key == LinkKey::Diff),
    };
    drop_refused_keys(&mut in_lab(link)?.query(), |query| Link::build(Page::Lab(view), query), is_outdated).outcome
}

/// The same settings and view in the lab, without the choices that set up a slide or an embed.
pub fn in_lab(link: &Link) -> Result<Link, Refusal> {
    let mut query = Query::of(LinkKey::Preset, link.preset.id);
    for (key, text) in link.configuration().texts() {
        let is_for_slide_or_embed = matches!(key, LinkKey::Mode | LinkKey::Figure | LinkKey::Sliders | LinkKey::Theme);
        if !text.is_empty() && !is_for_slide_or_embed {
            query.set(key, text);
        }
    }
    Link::build(Page::Lab(link.plan.view()), &query)
}

/// A link without its own title and text, which describe one figure at one setting.
pub fn without_words(mut link: Link) -> Link {
    link.viewing.title.clear();
    link.viewing.text.clear();
    link
}

/// The Curves view of one cell of a sweep (one setting of the swept parameters), in the same mode.
pub fn cell_curves(link: &Link, cell: usize) -> Result<Link, Refusal> {
    let mut query = without_words(in_lab(link)?).query();
    // A sweep shows the end of training, so its cell opens there too.
    query.remove(LinkKey::At);
    // Every value is spelled out, since a preset's values can differ between the Lines and Curves views.
    let swept = link.plan.sweep().into_iter().flat_map(|sweep| sweep.values(cell));
    for (key, value) in Key::ALL.iter().map(|&key| (key, link.values().get(key))).chain(swept) {
        query.set(key.into(), value.to_string());
    }
    Ok(in_frame_of(link, Link::build(Page::Lab(View::Curves), &query)?))
}

/// Where following an internal link leads: `to`, in the mode of `from`. The pinned run (kept for comparison) carries
/// over, unless `to` has its own or is a slide or a text page.
pub fn followed(from: &Link, to: &Location) -> Location {
    let mut link = Link::clone(&to.link);
    if !to.is_slide() && !link.page.is_text() && link.viewing.pin.is_none() {
        link.viewing.pin = from.viewing.pin.clone();
    }
    to.with_link(in_frame_of(from, link))
}

/// `link` in the mode of `frame`. If `frame` is an embed, its author's sliders and theme carry over too.
pub fn in_frame_of(frame: &Link, mut link: Link) -> Link {
    link.viewing.mode = frame.viewing.mode;
    if frame.viewing.mode == Mode::Embed {
        link.viewing.sliders = frame.viewing.sliders.clone();
        link.viewing.theme = frame.viewing.theme;
    }
    link
}

/// If `is_pinned`, the link with its own run kept on the charts for comparison. Otherwise, the link with no such run.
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

/// A link as a string without its mode, as talks and exports store it.
pub fn as_slide(link: &Link) -> String {
    let mut slide = link.clone();
    slide.viewing.mode = Mode::Page;
    slide.to_string()
}

/// One figure of a run as a slide. The link's own figure keeps its title and text; any other gets `figure_title`.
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
