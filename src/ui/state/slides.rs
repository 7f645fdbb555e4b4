//! The reader's own talk (slide deck), with its editing and undo history. It is stored as one link.
//!
//! There is only one such talk: an open presentation of it, and any earlier version reached by Back, follow every edit.
//!
//! A *link* is a URL from its `#` on: a slide's holds its settings, and the talk's holds every slide's. A *location* is
//! the settings that the page shows, with the talk that they are a slide of. A *refusal* is a validation error.

use std::rc::Rc;

use super::action::SlideEdit;
use crate::experiment::Refusal;
use crate::link::{self, Link, LinkKey, Location, Mode, Query, Talk, editing, navigation};

/// How many earlier versions are kept, for Undo and for recognising outdated history entries.
const MAX_VERSIONS: usize = 100;

/// Each slide's link. Unlike a [`Talk`], the list may be empty.
type SlideLinks = Rc<[String]>;

#[derive(Default)]
pub struct Slides {
    links: SlideLinks,
    /// The versions that Undo goes back through, the latest last.
    undoable: Vec<SlideLinks>,
    /// The versions that the current one has replaced, including those undone.
    superseded: Vec<SlideLinks>,
    /// Whether the browser refused to store the present version.
    pub is_unstored: bool,
}

impl Slides {
    pub fn links(&self) -> &SlideLinks {
        &self.links
    }

    pub fn can_undo(&self) -> bool {
        !self.undoable.is_empty()
    }

    /// Loads the stored talk's link, unless the current version failed to be stored and so is newer.
    pub fn load(&mut self, address: &str) {
        if !self.is_unstored {
            self.replace(link::parse(address).location.talk.map(|talk| talk.slides).unwrap_or_default());
        }
    }

    /// The talk's link, open at slide `index`, or `None` if there is no such slide.
    pub fn link(&self, index: usize, mode: Mode) -> Option<String> {
        let talk = Talk::new(self.links.to_vec()).ok()?;
        Some(talk.at(index)?.link(mode, None))
    }

    /// Whether a location is a slide of this talk.
    pub fn is_shown_at(&self, location: &Location) -> bool {
        location.talk.as_ref().is_some_and(|talk| talk.slides == self.links)
    }

    /// Moves a location in an earlier version of this talk to the current version. Other locations are unchanged.
    pub fn brought_up_to_date(&self, location: Location) -> Location {
        let is_outdated = |talk: &&Talk| talk.slides != self.links && self.superseded.contains(&talk.slides);
        let Some(old) = location.talk.as_ref().filter(is_outdated) else { return location };
        let Ok(talk) = Talk::new(self.links.to_vec()) else { return Location { talk: None, ..location } };

        // A slide that still exists keeps its unsaved changes.
        let copies = (0..self.links.len()).filter(|&index| self.links[index] == old.slide());
        if let Some(index) = copies.min_by_key(|index| index.abs_diff(old.index)) {
            return Location { talk: talk.at(index), ..location };
        }
        // The slide was edited or removed, so the one now at its position is shown.
        let index = old.index.min(self.links.len() - 1);
        let mut link = Link::clone(&link::parse_slide(&self.links[index]).location.link);
        link.viewing.mode = location.link.viewing.mode;
        Location { link: Rc::new(link), talk: talk.at(index) }
    }

    /// Applies an edit, unless the result would be invalid or too long. `shown` is what the page shows.
    pub fn apply(&mut self, edit: SlideEdit, shown: &Location) -> Result<(), Refusal> {
        let mut links = self.links.to_vec();
        let mut merged_talk = None;
        match edit {
            SlideEdit::Undo => {
                if let Some(earlier) = self.undoable.pop() {
                    self.replace(earlier);
                }
                return Ok(());
            }
            SlideEdit::AddFigure(figure, title) => links.push(navigation::slide_of(&shown.link, figure, &title)),
            SlideEdit::AddWords => links.push(WORDS_ALONE.into()),
            SlideEdit::AddOpenTalk => {
                merged_talk = shown.talk.as_ref().map(|talk| talk.slides.clone());
                let open = merged_talk.iter().flat_map(|slides| slides.iter());
                links.extend(open.filter(|slide| !self.links.contains(slide)).cloned());
            }
            SlideEdit::SaveShown if self.is_shown_at(shown) => {
                links[shown.position().index] = navigation::as_slide(&shown.link);
            }
            SlideEdit::Set { index, key, text } if index < links.len() => {
                links[index] = with_key(&links[index], key, text)?
            }
            SlideEdit::Remove(index) if index < links.len() => {
                links.remove(index);
            }
            SlideEdit::SwapWithNext(index) if index + 1 < links.len() => links.swap(index, index + 1),
            // Another tab has changed the list.
            SlideEdit::SaveShown | SlideEdit::Set { .. } | SlideEdit::Remove(_) | SlideEdit::SwapWithNext(_) => {}
        }
        check_length(&links)?;
        // The open talk now counts as an earlier version, so the page moves over to the reader's own.
        if let Some(talk) = merged_talk {
            push_bounded(&mut self.superseded, talk);
        }
        if *links != *self.links {
            push_bounded(&mut self.undoable, self.links.clone());
            self.replace(links.into());
        }
        Ok(())
    }

    fn replace(&mut self, links: SlideLinks) {
        if links != self.links {
            push_bounded(&mut self.superseded, std::mem::replace(&mut self.links, links));
        }
    }
}

/// A new slide without a figure.
const WORDS_ALONE: &str = "#/curves?figure=none&title=A+slide+of+words";

/// A slide's link with one key set, unless that makes the link invalid or too long to parse.
fn with_key(slide: &str, key: LinkKey, text: String) -> Result<String, Refusal> {
    let link = link::parse_slide(slide).accepted()?.link;
    let changed = navigation::as_slide(&editing::apply(&link, &Query::of(key, text))?);
    link::parse_slide(&changed).accepted()?;
    Ok(changed)
}

/// Checks that the talk's link can be parsed back. An invalid slide can be fixed, but an overlong link loses them all.
fn check_length(links: &[String]) -> Result<(), Refusal> {
    if !links.is_empty() {
        let parsed = link::parse(&Talk::new(links.to_vec())?.link(Mode::Present, None));
        if parsed.location.talk.is_none() {
            parsed.accepted()?;
        }
    }
    Ok(())
}

fn push_bounded(versions: &mut Vec<SlideLinks>, version: SlideLinks) {
    versions.push(version);
    if versions.len() > MAX_VERSIONS {
        versions.remove(0);
    }
}
