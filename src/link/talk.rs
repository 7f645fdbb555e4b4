//! A reader's own talk: a list of links, written as one link.
//!
//! Chat programs cut long links short. So the link starts with the number of its slides and closes with `end=1`, and
//! whatever is left of it tells what is missing.

use std::rc::Rc;

use super::key::LinkKey;
use super::pasted::TALK_PATH;
use super::query::Query;
use super::viewing::Mode;
use crate::experiment::Refusal;
use crate::text::count;

pub(super) const MAX_SLIDES: usize = 100;

/// A talk, at one of its slides.
#[derive(Clone, Debug, PartialEq)]
pub struct Talk {
    /// Each slide's link as it was given, so that a broken one is kept for its author to mend.
    pub slides: Rc<[String]>,
    /// The slide that it stands at, from 0.
    pub index: usize,
    /// How many more slides it had before its link was cut short.
    pub missing: usize,
}

impl Talk {
    /// A talk at its start.
    pub fn new(slides: Vec<String>) -> Result<Self, Refusal> {
        if !(1..=MAX_SLIDES).contains(&slides.len()) {
            let length = count(slides.len() as u64);
            return Err(Refusal::not_allowed("A talk", &length, format!("1 to {MAX_SLIDES} slides long")));
        }
        Ok(Self { slides: slides.into(), index: 0, missing: 0 })
    }

    /// The link of the slide that it stands at.
    pub fn slide(&self) -> &str {
        &self.slides[self.index]
    }

    /// The same at another slide, if it has that.
    pub fn at(&self, index: usize) -> Option<Self> {
        (index < self.slides.len()).then(|| Self { index, ..self.clone() })
    }

    /// Its link. `now` is the present slide's, if that has been changed from what was written.
    pub fn link(&self, mode: Mode, now: Option<String>) -> String {
        let mut query = Query::of(LinkKey::Count, self.slides.len() + self.missing);
        for slide in self.slides.iter() {
            query.push(LinkKey::Slide, slide);
        }
        if self.index > 0 {
            query.push(LinkKey::Number, (self.index + 1).to_string());
        }
        if let Some(now) = now {
            query.push(LinkKey::Now, now);
        }
        if mode != Mode::Present {
            query.push(LinkKey::Mode, mode.id());
        }
        query.push(LinkKey::End, "1");
        format!("#/{TALK_PATH}?{query}")
    }
}
