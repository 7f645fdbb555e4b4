//! The printed handout: every slide of a talk or of the guided tour at once.
//!
//! The slides' results come from the *lookahead*, which trains the slides in the background. A [`Picture`] is no
//! image, but the results that a figure is drawn from. A *link* is one slide's settings, and a *location* is a link
//! with the talk that it belongs to, if any.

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
    /// The pages of the open talk or tour. `None` if neither is open, or if the lookahead holds other slides, as it
    /// does while the dialog lists the reader's own talk over another.
    pub fn all(state: &State) -> Option<Vec<Self>> {
        let deck = state.location.deck()?;
        let lookahead = state.session.lookahead().filter(|lookahead| lookahead.is_for(&deck))?;
        let mut pages = Vec::new();
        for (index, slide) in lookahead.slides.iter().enumerate() {
            let page = match &slide.location {
                // The current slide is printed as on screen, with its unsaved changes, unless a setting is invalid.
                _ if index == deck.index && state.refusals.is_empty() => {
                    let picture = state.picture();
                    // Its own results, and then those of any run that is pinned for comparison.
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
