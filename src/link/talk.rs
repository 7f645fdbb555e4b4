//! A talk: a slide deck made by a reader, whose slides are links (URLs of the page) and which is itself one link.
//!
//! Chat programs truncate long links. So a talk's link starts with its number of slides and closes with `end=1`, which
//! lets the parser detect truncation and say how many slides are missing.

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
    /// Each slide's link as it was given, so that an invalid one is kept for its author to fix.
    pub slides: Rc<[String]>,
    /// The current slide, from 0.
    pub index: usize,
    /// How many slides were lost when the talk's link was truncated.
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

    /// The current slide's link.
    pub fn slide(&self) -> &str {
        &self.slides[self.index]
    }

    /// The same talk at another slide, or `None` if `index` is out of range.
    pub fn at(&self, index: usize) -> Option<Self> {
        (index < self.slides.len()).then(|| Self { index, ..self.clone() })
    }

    /// The whole talk as one link. `now` is the current slide's link, if that has unsaved changes.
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
        // A talk opens as a presentation by default.
        if mode != Mode::Present {
            query.push(LinkKey::Mode, mode.id());
        }
        query.push(LinkKey::End, "1");
        format!("#/{TALK_PATH}?{query}")
    }
}
