//! The printed handout: every slide of a talk or of the guided tour at once.

use super::page_state::State;
use super::picture::Picture;
use crate::experiment::SharedResults;
use crate::link::{Link, Location, Mode};

#[derive(PartialEq)]
pub enum HandoutPage {
    /// A valid slide. `picture` is `None` if the slide is text-only or not trained yet.
    Slide { location: Location, picture: Option<Picture> },
    /// A slide whose link is invalid.
    Broken,
}

impl HandoutPage {
    /// The pages of the open talk or tour, if there is one. The current slide includes its unsaved changes.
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
        // Page mode shows the slide's notes expanded.
        link.viewing.mode = Mode::Page;
        let location = Location::from(link);
        let picture = Picture::of_finished(&location.link, &results).filter(|_| !location.link.viewing.is_words_alone);
        Self::Slide { location, picture }
    }
}
