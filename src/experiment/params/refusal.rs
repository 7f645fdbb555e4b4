//! The validation errors for a typed value or a link (a URL that encodes an experiment), and their messages.
//!
//! A *key* is a name in a link, such as `eta` in `eta=0.1`. Most are parameters. The keys `x`, `y` and `panels` define
//! a *sweep*, which is a grid of settings whose points are *cells*. A *talk* is a slide deck written as one link.

use thiserror::Error;

use super::table::Key;
use crate::text::{excerpt, listed, readable};

/// Training squares magnitudes in single precision, where the square of one smaller than this is close to underflow.
const MIN_MAGNITUDE: f64 = 1e-15;
/// The keys that the training time on photos grows with.
const TRAINING_TIME_KEYS: [&str; 3] = ["steps", "batch", "m"];
/// The keys that define a sweep.
const SWEEP_KEYS: [&str; 3] = ["panels", "x", "y"];

/// A validation error. Its message gives the key's name on the page and in links, and says what the key allows.
#[derive(Clone, Debug, PartialEq, Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Refusal {
    #[error("{} must be {allowed}, not “{}”.", label(.key), excerpt(.text))]
    NotAllowed { key: &'static str, text: String, allowed: String },

    #[error(
        "{}: “{}” is ambiguous, as it could mean {first_reading} or {second_reading}. Type the one you mean.",
        label(.key),
        excerpt(.text)
    )]
    Ambiguous { key: &'static str, text: String, first_reading: String, second_reading: String },

    #[error("{} is given twice, as “{}” and as “{}”. Keep one.", label(.key), excerpt(.first), excerpt(.second))]
    Repeated { key: &'static str, first: String, second: String },

    #[error(
        "{} must be 0 or at least {MIN_MAGNITUDE:e}, since training would lose a smaller value to rounding. \
         Here it is {value:e}.",
        label(.key)
    )]
    TooSmall { key: &'static str, value: f64 },

    #[error(
        "{} must be less than Patches, so that a patch is left: at most {} here, not {cut}.",
        label("cut"),
        .patches - 1
    )]
    CutsEverything { cut: usize, patches: usize },

    #[error(
        "{} must be at least {features} to hold the {features} features that {} asks for, not {d}.",
        label("d"),
        label("frequencies")
    )]
    NoRoomForFeatures { d: f64, features: usize },

    #[error(
        "These settings need about {} MB for one run, and the limit is {limit} MB. Lower {}.",
        readable(*.needed, 2),
        labels(.keys, "or")
    )]
    TooMuchMemory { needed: f64, limit: f64, keys: &'static [&'static str] },

    #[error("{} must be at most {most} for photos, not {value}.", label(.key))]
    TooManyForPhotos { key: &'static str, value: usize, most: usize },

    #[error("{} must be a plain number for photos, which have no d.", label(.key))]
    NoDimension { key: &'static str },

    /// The hours are rounded up, so that 1.01 does not print as the limit itself.
    #[error(
        "One network would train for about {} hours, and the limit is one. Lower {}.",
        readable((*.hours * 10.0).ceil() / 10.0, 2),
        labels(&TRAINING_TIME_KEYS, "or")
    )]
    TooMuchWork { hours: f64 },

    #[error(
        "The axes and panels may make at most {} cells together, not {}.",
        readable(*.limit as f64, 6),
        readable(*.cells as f64, 6)
    )]
    TooManyCells { cells: usize, limit: usize },

    /// `earlier` and `later` are two of `x`, `y` and `panels`, and `swept` is the parameter that both name.
    #[error(
        "{} and {} both sweep {}. Choose a different parameter for one of them.",
        label(.earlier),
        label(.later),
        label(.swept)
    )]
    SweptTwice { earlier: &'static str, later: &'static str, swept: &'static str },

    /// A part of one key's text is invalid, such as the end of an axis.
    #[error("{}: {cause}", label(.key))]
    Within { key: &'static str, cause: Box<Refusal> },

    #[error("This talk's link has no whole slide. If it came in a message, it was probably cut short.")]
    NoWholeSlide,
    #[error("Slide {number}: {cause}")]
    InSlide { number: usize, cause: Box<Refusal> },

    /// One cell of a sweep is invalid. `cell` gives its swept values in words.
    #[error("Where {cell}: {cause}")]
    InCell { cell: String, cause: Box<Refusal> },
}

/// A key as messages name it: its name on the page, and the key itself where that differs, as in "Dimension (d)".
pub fn label(key: &str) -> String {
    let name = match key {
        "x" => "Horizontal axis",
        "y" => "Vertical axis",
        "panels" => "Panels",
        _ => Key::ALL.iter().find(|known| known.id() == key).map_or(key, |known| known.param().name),
    };
    if name.eq_ignore_ascii_case(key) { name.into() } else { format!("{name} ({key})") }
}

fn labels(keys: &[&str], conjunction: &str) -> String {
    listed(keys.iter().map(|key| label(key)), conjunction)
}

impl Refusal {
    /// `allowed` says what the key allows, in words that follow "must be".
    pub(crate) fn not_allowed(key: &'static str, text: &str, allowed: impl Into<String>) -> Self {
        Self::NotAllowed { key, text: text.trim().into(), allowed: allowed.into() }
    }

    pub(crate) fn ambiguous(key: &'static str, text: &str, first_reading: String, second_reading: String) -> Self {
        Self::Ambiguous { key, text: text.trim().into(), first_reading, second_reading }
    }

    /// Rejects a magnitude that is above 0, and too small to train with.
    pub(crate) fn unless_representable(key: &'static str, value: f64) -> Result<(), Self> {
        if value > 0.0 && value < MIN_MAGNITUDE { Err(Self::TooSmall { key, value }) } else { Ok(()) }
    }

    /// Wraps this error with the key whose text held the invalid part.
    pub(crate) fn within(self, key: &'static str) -> Self {
        Self::Within { key, cause: Box::new(self) }
    }

    /// The keys whose values could be at fault, the likeliest first.
    pub fn keys(&self) -> Vec<&'static str> {
        match self {
            Self::NotAllowed { key, .. }
            | Self::Ambiguous { key, .. }
            | Self::Repeated { key, .. }
            | Self::TooSmall { key, .. }
            | Self::TooManyForPhotos { key, .. }
            | Self::NoDimension { key }
            | Self::Within { key, .. } => vec![key],
            Self::CutsEverything { .. } => vec!["cut", "patches"],
            Self::NoRoomForFeatures { .. } => vec!["d", "frequencies"],
            Self::TooMuchMemory { keys, .. } => keys.to_vec(),
            Self::TooMuchWork { .. } => TRAINING_TIME_KEYS.into(),
            Self::TooManyCells { .. } => SWEEP_KEYS.into(),
            Self::SweptTwice { earlier, later, .. } => vec![later, earlier],
            Self::NoWholeSlide => Vec::new(),
            Self::InSlide { cause, .. } => cause.keys(),
            Self::InCell { cause, .. } => [cause.keys(), SWEEP_KEYS.into()].concat(),
        }
    }
}
