//! Every slide of a talk or of the tour at once, for printing.

use super::page_state::State;
use super::picture::Picture;
use crate::experiment::SharedResults;
use crate::link::{Link, Location, Mode};

#[derive(PartialEq)]
pub enum HandoutPage {
    /// Its picture is missing if it is words alone, or is not trained yet.
    Slide { location: Location, picture: Option<Picture> },
    /// Its link breaks a rule.
    Broken,
}

impl HandoutPage {
    /// Those of the talk or the tour that is shown, if one is. The slide on the screen has any changes made to it.
    pub fn all(state: &State) -> Option<Vec<Self>> {
        let shown = state.location.deck()?;
        let lookahead = state.session.lookahead().filter(|lookahead| lookahead.is_for(&shown))?;
        let mut pages = Vec::new();
        for (index, slide) in lookahead.slides.iter().enumerate() {
            let page = match &slide.location {
                _ if index == shown.index && state.refusals.is_empty() => {
                    let picture = state.picture();
                    let results = [picture.results.clone()].into_iter().chain(picture.pinned.clone());
                    Self::new(&state.location.link, results.collect())
                }
                Some(location) => Self::new(&location.link, slide.results.clone()),
                None => Self::Broken,
            };
            pages.push(page);
        }
        Some(pages)
    }

    fn new(link: &Link, results: Vec<SharedResults>) -> Self {
        let mut link = link.clone();
        // As on the ordinary page, its notes are unfolded.
        link.viewing.mode = Mode::Page;
        let location = Location::from(link);
        let picture = Picture::of_finished(&location.link, &results).filter(|_| !location.link.viewing.is_words_alone);
        Self::Slide { location, picture }
    }
}
