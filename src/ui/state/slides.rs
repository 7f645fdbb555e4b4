//! The reader's own talk, while it is put together. It is stored as its link.

use std::rc::Rc;

use super::action::SlideEdit;
use crate::experiment::Refusal;
use crate::link::{self, LinkKey, Location, Mode, Query, Talk, editing, navigation};

/// Each slide's link. Unlike a [`Talk`], it may have none.
#[derive(Clone, Default, PartialEq)]
pub struct Slides(Rc<[String]>);

impl Slides {
    /// Those of a talk's link.
    pub fn of(address: &str) -> Self {
        Self(link::parse(address).location.talk.map(|talk| talk.slides).unwrap_or_default())
    }

    pub fn all(&self) -> &[String] {
        &self.0
    }

    /// The link that shows them, from one of them on. There is none without slides.
    pub fn link(&self, index: usize, mode: Mode) -> Option<String> {
        let talk = Talk::new(self.0.to_vec()).ok()?;
        Some(talk.at(index)?.link(mode, None))
    }

    /// The slides after a change, unless they would make no link.
    pub fn edited(&self, edit: SlideEdit, shown: &Location) -> Result<Self, Refusal> {
        let mut slides = self.0.to_vec();
        match edit {
            SlideEdit::Add(figure, title) => slides.push(navigation::slide_of(&shown.link, figure, &title)),
            SlideEdit::AddOpenTalk => {
                let open = shown.talk.iter().flat_map(|talk| talk.slides.iter());
                slides.extend(open.filter(|slide| !self.0.contains(slide)).cloned());
            }
            SlideEdit::Retitle(index, title) if index < slides.len() => {
                let slide = link::parse_slide(&slides[index]).accepted()?.link;
                slides[index] = navigation::as_slide(&editing::apply(&slide, &Query::of(LinkKey::Title, title))?);
            }
            SlideEdit::Remove(index) if index < slides.len() => {
                slides.remove(index);
            }
            SlideEdit::SwapWithNext(index) if index + 1 < slides.len() => slides.swap(index, index + 1),
            // Another tab has shortened the list.
            SlideEdit::Retitle(..) | SlideEdit::Remove(_) | SlideEdit::SwapWithNext(_) => {}
        }
        if !slides.is_empty() {
            // A broken slide is the reader's to mend, but a link that is too long would lose them all.
            let parsed = link::parse(&Talk::new(slides.clone())?.link(Mode::Present, None));
            if parsed.location.talk.is_none() {
                parsed.accepted()?;
            }
        }
        Ok(Self(slides.into()))
    }
}
