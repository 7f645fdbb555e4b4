//! Where the reader is: a [`Link`] (what to train, and how to show it), and the *talk* (slide deck) that it is a slide
//! of, if any. `turning.rs` writes a location as the page's URL.

use std::rc::Rc;

use super::page::Page;
use super::talk::Talk;
use super::typed::Link;
use super::viewing::Mode;
use crate::content::FigureId;

/// Everything that the page's URL encodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// What is shown, with any changes that the reader has made to a slide.
    pub link: Rc<Link>,
    /// The talk that the link is a slide of.
    pub talk: Option<Talk>,
}

impl Location {
    /// This location with its link replaced, at the same slide of the same talk.
    pub fn with_link(&self, link: Link) -> Self {
        Self { link: Rc::new(link), talk: self.talk.clone() }
    }

    /// Whether this is a slide of a talk or a step of the guided tour.
    pub fn is_slide(&self) -> bool {
        self.talk.is_some() || self.link.page.step().is_some()
    }

    /// Whether this is the ordinary page, with the controls and every figure, rather than a single figure.
    pub fn is_lab(&self) -> bool {
        matches!(self.link.page, Page::Lab(_)) && self.link.viewing.mode == Mode::Page && self.talk.is_none()
    }

    /// Whether the page shows any figure. The Papers and Method pages and text-only slides do not.
    pub fn has_figures(&self) -> bool {
        !self.link.page.is_text() && (self.is_lab() || !self.link.viewing.is_words_alone)
    }

    /// The figures that are on the screen.
    pub fn shown_figures(&self) -> Vec<FigureId> {
        if self.is_lab() { self.link.open_figures() } else { vec![self.link.figure()] }
    }

    /// Whether two locations have the same page, preset and slide, so that they differ at most in their settings.
    pub fn is_same_place(&self, other: &Self) -> bool {
        self.link.page == other.link.page && self.link.preset == other.link.preset && self.talk == other.talk
    }
}

impl From<Link> for Location {
    fn from(link: Link) -> Self {
        Self { link: Rc::new(link), talk: None }
    }
}
