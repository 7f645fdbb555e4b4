//! Where the reader is: a link, and the talk that it is a slide of. `turning.rs` writes it as the page's address.

use std::rc::Rc;

use super::page::Page;
use super::talk::Talk;
use super::typed::Link;
use super::viewing::Mode;
use crate::content::FigureId;

/// All that an address says.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// What is shown, with any changes that the reader has made to a slide.
    pub link: Rc<Link>,
    /// The talk that it is a slide of.
    pub talk: Option<Talk>,
}

impl Location {
    /// Another link in the same place of the same talk.
    pub fn with_link(&self, link: Link) -> Self {
        Self { link: Rc::new(link), talk: self.talk.clone() }
    }

    /// Whether it is a slide of a talk or a step of the tour.
    pub fn is_slide(&self) -> bool {
        self.talk.is_some() || self.link.page.step().is_some()
    }

    /// Whether it shows the controls and every figure, and not one figure on a stage.
    pub fn is_lab(&self) -> bool {
        matches!(self.link.page, Page::Lab(_)) && self.link.viewing.mode == Mode::Page && self.talk.is_none()
    }

    /// Whether it shows anything that is trained, as the Method page and a slide of words alone do not.
    pub fn has_figures(&self) -> bool {
        !self.link.page.is_text() && (self.is_lab() || !self.link.viewing.is_words_alone)
    }

    /// The figures that are on the screen.
    pub fn shown_figures(&self) -> Vec<FigureId> {
        if self.is_lab() { self.link.open_figures() } else { vec![self.link.figure()] }
    }

    /// Whether the two are one slide, or of one preset on one page, so that going between them is a change of settings.
    pub fn is_same_place(&self, other: &Self) -> bool {
        self.link.page == other.link.page && self.link.preset == other.link.preset && self.talk == other.talk
    }
}

impl From<Link> for Location {
    fn from(link: Link) -> Self {
        Self { link: Rc::new(link), talk: None }
    }
}
