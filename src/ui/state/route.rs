//! Where the reader has been: the way back from an aside, and the slides as they were left.

use std::rc::Rc;

use crate::link::Link;

/// How one link follows another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    On,
    /// With a way back.
    Aside,
    /// Perhaps to where the reader has been.
    Back,
}

#[derive(Default)]
pub struct Route {
    /// What the present aside was opened from, and so on outwards. A clicker or an iframe has no Back button.
    origins: Vec<Rc<Link>>,
    slides: Vec<Rc<Link>>,
}

impl Route {
    pub fn origin(&self) -> Option<&Rc<Link>> {
        self.origins.last()
    }

    /// Tells whether the move is to another place, and no mere change of settings. It ends the asides that it leaves.
    pub fn note_move(&mut self, from: &Rc<Link>, to: &Link, how: Move) -> bool {
        let is_return = how == Move::Back && self.origin().is_some_and(|origin| origin.plan == to.plan);
        if how != Move::Aside && !is_return && from.is_same_place(to) {
            return false;
        }
        self.note_leaving(from);
        match how {
            Move::Aside => self.origins.push(from.clone()),
            _ if is_return => drop(self.origins.pop()),
            _ => self.origins.clear(),
        }
        true
    }

    pub fn note_leaving(&mut self, link: &Rc<Link>) {
        if let Some(deck) = link.deck() {
            self.slides.retain(|slide| {
                !slide.is_same_place(link) && slide.deck().is_some_and(|own| own.slides == deck.slides)
            });
            self.slides.push(link.clone());
        }
    }

    /// A slide with the changes that it was left with.
    pub fn as_left(&self, slide: Link) -> Link {
        let mut left = self.slides.iter().find(|left| left.is_same_place(&slide)).map_or(&slide, |left| left).clone();
        left.viewing.mode = slide.viewing.mode;
        left
    }
}
