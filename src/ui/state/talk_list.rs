//! What the dialog that lists the reader's own talk (slide deck) shows.
//!
//! A *link* is the URL of a slide or of the whole talk. The *lookahead* trains the slides in the background.

use std::rc::Rc;

use super::lookahead::Readiness;
use super::page_state::State;
use crate::link::{Mode, Talk};

#[derive(PartialEq)]
pub struct TalkList {
    /// Each slide's link.
    pub links: Rc<[String]>,
    /// The slide that the page shows, if it has been changed since it was saved.
    pub changed_slide: Option<usize>,
    /// Whether the page shows another talk, which has slides that this one lacks.
    pub can_add_open_talk: bool,
    pub can_undo: bool,
    /// Whether the browser refused to store the talk.
    pub is_unstored: bool,
    /// A sentence that says how many of the slides are trained.
    pub readiness: String,
}

impl TalkList {
    pub fn new(state: &State) -> Self {
        let links = state.slides.links().clone();
        let open_slides = state.location.talk.as_ref().map_or(&[][..], |talk| &talk.slides);
        Self {
            changed_slide: state.can_save_slide().then(|| state.location.position().index),
            can_add_open_talk: open_slides.iter().any(|slide| !links.contains(slide)),
            can_undo: state.slides.can_undo(),
            is_unstored: state.slides.is_unstored,
            readiness: readiness_in_words(state, links.len()),
            links,
        }
    }

    /// The talk's link, open at slide `index`, or `None` if there is no such slide.
    pub fn link(&self, index: usize, mode: Mode) -> Option<String> {
        Some(Talk::new(self.links.to_vec()).ok()?.at(index)?.link(mode, None))
    }
}

fn readiness_in_words(state: &State, slides: usize) -> String {
    let Some(lookahead) = state.session.lookahead().filter(|_| slides > 0) else { return String::new() };
    let broken = lookahead.slides.iter().filter(|slide| slide.location.is_none()).count();
    match lookahead.readiness() {
        Readiness::Underway(ready) if state.halt().is_some() => {
            format!("Training is stopped, with {ready} of {slides} slides ready.")
        }
        Readiness::Underway(ready) => format!("Training ahead: {ready} of {slides} slides are ready."),
        Readiness::Failed => {
            "Some slides could not be trained ahead. Check the connection, and open this list again.".into()
        }
        Readiness::MemoryFull(ready) => {
            format!("{ready} of {slides} slides fit in memory at once. The others are trained ahead as you go.")
        }
        Readiness::All if broken > 0 => "Every slide that works is trained. The others say what is wrong.".into(),
        Readiness::All if state.is_kept_offline => {
            "Ready: every slide is trained in this tab, and works offline.".into()
        }
        Readiness::All => "Every slide is trained in this tab. The page is not stored for use offline.".into(),
    }
}
