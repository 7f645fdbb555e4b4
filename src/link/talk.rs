//! A list of slides, each a link. The tour is one too.

use std::rc::Rc;

use super::pasted::TALK;
use super::query::Query;
use super::viewing::Mode;
use crate::content::{Step, TOUR};
use crate::experiment::{Refusal, whole};
use crate::text::count;

const MOST_SLIDES: usize = 100;

/// A talk, at one of its slides.
#[derive(Clone, Debug, PartialEq)]
pub struct Talk {
    /// The links as they were given, so that a broken one spoils no other.
    pub slides: Rc<[String]>,
    /// From 0.
    pub index: usize,
    /// Whether a reader wrote it, so that its link must hold the slides.
    is_own: bool,
}

impl Talk {
    /// A reader's own talk, at its start.
    pub fn new(slides: &[String]) -> Result<Self, Refusal> {
        match slides.len() {
            1..=MOST_SLIDES => Ok(Self { slides: slides.into(), index: 0, is_own: true }),
            length => {
                Err(Refusal::not_allowed("A talk", &count(length as u64), format!("1 to {MOST_SLIDES} slides long")))
            }
        }
    }

    pub(super) fn tour(step: &Step) -> Self {
        Self {
            slides: TOUR.iter().map(|step| format!("#/tour/{}", step.id)).collect(),
            index: step.index(),
            is_own: false,
        }
    }

    /// Reads the keys of a talk's link. A fault in the number or the mode is noted, and leaves the default.
    pub(super) fn parse(query: &Query, refusals: &mut Vec<Refusal>) -> Result<(Self, Mode), Refusal> {
        let talk = Self::new(&Vec::from_iter(query.texts("slide").map(|slide| slide.trim().to_owned())))?;
        let number = query.get("number", |text| whole("number", text, [1, talk.slides.len() as u32]));
        let number = number.map_err(|refusal| refusals.push(refusal)).ok().flatten().unwrap_or(1);
        let mode = query.get("mode", Mode::parse).map_err(|refusal| refusals.push(refusal)).ok().flatten();
        Ok((Self { index: number as usize - 1, ..talk }, mode.unwrap_or(Mode::Present)))
    }

    /// The same at the slide that is this many places on, if there is one.
    pub fn turned(&self, by: isize) -> Option<Self> {
        let index = self.index.checked_add_signed(by).filter(|index| *index < self.slides.len())?;
        Some(Self { index, ..self.clone() })
    }

    /// The link of its present slide, or of what that has `now` been changed to.
    pub fn link(&self, mode: Mode, now: Option<String>) -> String {
        let mut query = Query::default();
        if !self.is_own {
            return format!("{}?mode={}", self.slides[self.index], mode.id());
        }
        self.slides.iter().for_each(|slide| query.push("slide", slide.clone()));
        let number = (self.index > 0).then(|| (self.index + 1).to_string());
        let others = [("number", number), ("now", now), ("mode", (mode != Mode::Present).then(|| mode.id().into()))];
        others.into_iter().filter_map(|(key, text)| Some((key, text?))).for_each(|(key, text)| query.push(key, text));
        format!("#/{TALK}?{query}")
    }
}
