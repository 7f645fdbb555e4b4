//! Where the reader has been: the way back from an aside, and the slides as they were left.
//!
//! An aside is a run that was opened from a note or from a heatmap's cell. It needs a way back of its own, since a
//! clicker or an iframe has no Back button.

use crate::link::{Link, Location};

/// How one location follows another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Onward,
    /// Into an aside.
    Aside,
    /// By the browser's history or an aside's way back, and so perhaps to where the reader has been.
    Back,
}

#[derive(Default)]
pub struct Route {
    /// What the present aside was opened from, last, and so on outwards.
    origins: Vec<Location>,
    /// The slides of the open talk or the tour that have been left, with their changes.
    left_slides: Vec<Location>,
}

impl Route {
    /// What the present aside was opened from.
    pub fn origin(&self) -> Option<&Location> {
        self.origins.last()
    }

    /// Follows a move, and tells whether it is to another place, and no mere change of settings.
    pub fn on_move(&mut self, from: &Location, to: &Location, how: Move) -> bool {
        let is_return = how == Move::Back && self.origin().is_some_and(|origin| origin.link.plan == to.link.plan);
        if how != Move::Aside && !is_return && from.is_same_place(to) {
            return false;
        }
        self.on_leaving(from);
        if how == Move::Aside {
            self.origins.push(from.clone());
        } else if is_return {
            self.origins.pop();
        } else {
            self.origins.clear();
        }
        true
    }

    /// Remembers a slide's changes, and forgets those of any other talk.
    pub fn on_leaving(&mut self, location: &Location) {
        if !location.is_slide() {
            return;
        }
        let slides_of = |location: &Location| location.talk.as_ref().map(|talk| talk.slides.clone());
        self.left_slides.retain(|left| slides_of(left) == slides_of(location) && !left.is_same_place(location));
        self.left_slides.push(location.clone());
    }

    /// A slide with the changes that it was left with, in the mode that is asked for now.
    pub fn as_left(&self, slide: Location) -> Location {
        let Some(left) = self.left_slides.iter().find(|left| left.is_same_place(&slide)) else { return slide };
        let mut link = Link::clone(&left.link);
        link.viewing.mode = slide.link.viewing.mode;
        left.with_link(link)
    }
}
