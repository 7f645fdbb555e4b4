//! The URL of a [`Location`] (where the reader is), and the URLs that the Previous and Next buttons lead to.
//!
//! The buttons step through the slides of a *talk* (a reader's slide deck), the steps of the guided tour, or else the
//! figures of one run. A slide has *unsaved changes* once the reader has, say, moved a slider on it.

use std::fmt;
use std::rc::Rc;

use super::editing;
use super::key::LinkKey;
use super::location::Location;
use super::navigation::as_slide;
use super::page::Page;
use super::parser::parse_slide;
use super::query::Query;
use super::typed::Link;
use crate::content::{FigureId, Step};

/// A position in the sequence that Previous and Next step through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// From 0.
    pub index: usize,
    /// The length of the sequence.
    pub count: usize,
}

/// The slides of a talk or the steps of the tour, at one of them.
pub struct Deck {
    /// Each slide's link, without the reader's unsaved changes.
    pub links: Rc<[String]>,
    /// The current slide, from 0.
    pub index: usize,
}

impl Location {
    /// The talk or the tour that this location is a slide of.
    pub fn deck(&self) -> Option<Deck> {
        thread_local! {
            static TOUR_LINKS: Rc<[String]> = Step::all().into_iter().map(|step| Page::Tour(step).to_string()).collect();
        }
        match &self.talk {
            Some(talk) => Some(Deck { links: talk.slides.clone(), index: talk.index }),
            None => Some(Deck { index: self.link.page.step()?.index(), links: TOUR_LINKS.with(Rc::clone) }),
        }
    }

    /// Whether this is a slide of a talk that is not shown as it was written: it has unsaved changes, or is invalid and
    /// was repaired.
    pub fn is_changed_slide(&self) -> bool {
        self.talk.is_some() && self.written_slide().is_none_or(|written| as_slide(&written) != as_slide(&self.link))
    }

    /// This location's position among the slides, the steps or the figures.
    pub fn position(&self) -> Position {
        if let Some(deck) = self.deck() {
            return Position { index: deck.index, count: deck.links.len() };
        }
        let figures = FigureId::of(&self.link.plan);
        let index = figures.iter().position(|&figure| figure == self.link.figure()).unwrap_or_default();
        Position { index, count: figures.len() }
    }

    /// The URL `by` positions further on, if there is one. A slide or a step comes without unsaved changes.
    pub fn turned(&self, by: isize) -> Option<String> {
        let index = self.position().index.checked_add_signed(by)?;
        let mode = self.link.viewing.mode;
        if let Some(talk) = &self.talk {
            return Some(talk.at(index)?.link(mode, None));
        }
        if self.link.page.step().is_some() {
            return Some(format!("{}?mode={}", Page::Tour(Step::all().get(index)?), mode.id()));
        }
        let figure = *FigureId::of(&self.link.plan).get(index)?;
        let link = editing::apply(&self.link, &Query::of(LinkKey::Figure, figure.id()));
        Some(link.ok()?.to_string())
    }

    /// The URL of this location's slide or preset without the reader's changes, in the same view.
    pub fn without_changes(&self) -> String {
        // Turning by 0 gives this slide as it was written.
        let as_written = if self.is_slide() { self.turned(0) } else { None };
        as_written.unwrap_or_else(|| format!("{}?preset={}", self.link.page, self.link.preset.id))
    }

    /// The talk's current slide without unsaved changes, or `None` if it is invalid or there is no talk.
    pub fn written_slide(&self) -> Option<Rc<Link>> {
        let written = parse_slide(self.talk.as_ref()?.slide()).accepted().ok()?;
        Some(written.link)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(talk) = &self.talk else { return self.link.fmt(f) };
        let now = self.is_changed_slide().then(|| as_slide(&self.link));
        f.write_str(&talk.link(self.link.viewing.mode, now))
    }
}
