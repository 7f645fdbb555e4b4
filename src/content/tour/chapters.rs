//! The order of the tour's chapters, and each step's place among them.

use super::step::Step;
use super::{main_path, network, overfitting, photos, theorems};

/// Steps that belong together.
#[derive(Debug, PartialEq)]
pub struct Chapter {
    /// Its heading in the contents.
    pub title: &'static str,
    /// In order.
    pub steps: &'static [Step],
}

/// The first is the main path.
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

    /// Its place among them all, from 0.
    pub fn index(&self) -> usize {
        Self::all().iter().position(|step| step.id == self.id).unwrap_or_default()
    }

    /// Its chapter, and its place there from 0.
    pub fn place(&self) -> (&'static Chapter, usize) {
        let place_in =
            |chapter: &'static Chapter| Some((chapter, chapter.steps.iter().position(|step| step.id == self.id)?));
        CHAPTERS.iter().find_map(place_in).expect("every step is in a chapter")
    }
}
