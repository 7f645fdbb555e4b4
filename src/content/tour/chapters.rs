//! The order of the guided tour's chapters, and each step's position in them.

use super::step::Step;
use super::{main_path, network, overfitting, photos, theorems};

/// Steps that belong together.
#[derive(Debug, PartialEq)]
pub struct Chapter {
    /// The chapter's heading in the table of contents.
    pub title: &'static str,
    /// The chapter's steps, in order.
    pub steps: &'static [Step],
}

/// Every chapter. The first is the main path, and the later ones go deeper.
pub static CHAPTERS: &[Chapter] = &[
    Chapter { title: "The five-minute tour", steps: main_path::STEPS },
    Chapter { title: "Inside the network", steps: network::STEPS },
    Chapter { title: "Oh and Yun's theorems", steps: theorems::STEPS },
    Chapter { title: "SAM and benign overfitting", steps: overfitting::STEPS },
    Chapter { title: "Real images", steps: photos::STEPS },
];

impl Step {
    /// Every step, chapter after chapter.
    pub fn all() -> Vec<&'static Self> {
        CHAPTERS.iter().flat_map(|chapter| chapter.steps).collect()
    }

    /// This step's index in the whole tour, from 0.
    pub fn index(&self) -> usize {
        Self::all().iter().position(|step| step.id == self.id).unwrap_or_default()
    }

    /// This step's chapter, and its index in that chapter from 0.
    pub fn place(&self) -> (&'static Chapter, usize) {
        let place_in =
            |chapter: &'static Chapter| Some((chapter, chapter.steps.iter().position(|step| step.id == self.id)?));
        CHAPTERS.iter().find_map(place_in).expect("every step is in a chapter")
    }
}
