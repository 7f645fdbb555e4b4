//! The reader's own talk, while it is put together. It is stored as its link.

use std::rc::Rc;

use super::action::Revision;
use crate::experiment::Refusal;
use crate::link::{Link, Mode, Refused, Talk};

#[derive(Clone, Default, PartialEq)]
pub struct Slides(Rc<[String]>);

impl Slides {
    pub fn of(link: &str) -> Self {
        let link = Link::parse(link).unwrap_or_else(|refused| refused.repaired);
        Self(link.talk.map(|talk| talk.slides).unwrap_or_default())
    }

    pub fn all(&self) -> &[String] {
        &self.0
    }

    /// The link that presents them, from one of them on. There is none without slides.
    pub fn link(&self, index: usize, mode: Mode) -> Option<String> {
        Some(Talk::new(&self.0).ok()?.turned(index as isize)?.link(mode, None))
    }

    /// The slides after a change, unless they would make no link.
    pub fn revised(&self, revision: Revision, shown: &Link) -> Result<Self, Refusal> {
        let mut slides = self.0.to_vec();
        match revision {
            Revision::Add(figure, title) => slides.push(shown.sliding(figure, &title)),
            Revision::Take => slides.extend(
                shown.talk.iter().flat_map(|talk| talk.slides.to_vec()).filter(|slide| !self.0.contains(slide)),
            ),
            Revision::Retitle(index, _) | Revision::Remove(index) if index >= slides.len() => {}
            Revision::Retitle(index, title) => {
                slides[index] =
                    Link::slide(&slides[index]).map_err(Refused::first)?.with(&[("title", title)])?.as_slide();
            }
            Revision::Remove(index) => drop(slides.remove(index)),
            Revision::Swap(index) => slides.get_mut(index..=index + 1).into_iter().for_each(<[_]>::reverse),
        }
        if !slides.is_empty() {
            // A broken slide is the reader's to mend, but a link that is too long would lose them all.
            let link = Link::parse(&Talk::new(&slides)?.link(Mode::Present, None));
            link.err().filter(|refused| refused.repaired.talk.is_none()).map(Refused::first).map_or(Ok(()), Err)?;
        }
        Ok(Self(slides.into()))
    }
}
