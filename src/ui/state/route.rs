//! Where the reader has been: the way back from an aside, and the unsaved changes to visited slides.
//!
//! An *aside* is a detour to a run, opened from a note or from a heatmap's cell. It needs its own back stack, since a
//! presentation clicker or an iframe has no Back button.
//!
//! A *location* is a page with its settings. Two are the same *place* if they have the same page, preset and slide.

use crate::link::{Link, Location};

/// How one location follows another.
#[derive(Clone, PartialEq)]
pub enum Move {
    /// Any ordinary move. If it goes to another place, the open asides are forgotten.
    Onward,
    IntoAside,
    OutOfAside,
    /// By the browser's history or the address bar, to an entry with this back stack.
    InHistory(Vec<Location>),
}

#[derive(Default)]
pub struct Route {
    /// The back stack: the locations that the open asides were opened from, the innermost last.
    origins: Vec<Location>,
    /// The visited slides of the open talk or the tour, with their unsaved changes.
    visited_slides: Vec<Location>,
}

impl Route {
    pub fn origins(&self) -> &[Location] {
        &self.origins
    }

    /// Records a move, and returns whether it goes to another place rather than only changing settings.
    pub fn on_move(&mut self, from: &Location, to: &Location, how: Move) -> bool {
        let depth = self.origins.len();
        let is_same_place = from.is_same_place(to);
        match how {
            Move::Onward if is_same_place => {}
            Move::Onward => self.origins.clear(),
            Move::IntoAside => self.origins.push(from.clone()),
            Move::OutOfAside => self.origins.truncate(depth.saturating_sub(1)),
            Move::InHistory(origins) => self.origins = origins,
        }
        let is_elsewhere = !is_same_place || self.origins.len() != depth;
        if is_elsewhere {
            self.on_leaving(from);
        }
        is_elsewhere
    }

    /// Remembers a slide's changes, and forgets those of any other talk's slides.
    pub fn on_leaving(&mut self, location: &Location) {
        if !location.is_slide() {
            return;
        }
        let slides_of = |location: &Location| location.talk.as_ref().map(|talk| talk.slides.clone());
        self.visited_slides
            .retain(|visited| slides_of(visited) == slides_of(location) && !visited.is_same_place(location));
        self.visited_slides.push(location.clone());
    }

    /// A slide with its unsaved changes restored, in the mode that is asked for now.
    pub fn as_left(&self, slide: Location) -> Location {
        let Some(visited) = self.visited_slides.iter().find(|visited| visited.is_same_place(&slide)) else {
            return slide;
        };
        let mut link = Link::clone(&visited.link);
        link.viewing.mode = slide.link.viewing.mode;
        visited.with_link(link)
    }
}
