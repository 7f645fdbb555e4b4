//! Why a value or a link is refused.

use thiserror::Error;

use super::table::Key;
use crate::text::{excerpt, listed, readable};

/// Training squares magnitudes in single precision, which one smaller than this does not survive.
const LEAST_MAGNITUDE: f64 = 1e-15;
/// The keys that the time on photos grows with.
const WORK: [&str; 3] = ["steps", "batch", "m"];

/// A broken rule. Its message names the key, as the screen and as links do, and what the key allows.
#[derive(Clone, Debug, PartialEq, Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Refusal {
    #[error("{} must be {allowed}, not “{}”.", label(.key), excerpt(.text))]
    NotAllowed { key: &'static str, text: String, allowed: String },
    #[error("{}: “{}” is ambiguous, as it could mean {} or {}. Type the one you mean.", label(.key), excerpt(.text), .readings[0], .readings[1])]
    Ambiguous { key: &'static str, text: String, readings: [String; 2] },
    #[error("{} is given twice, as “{}” and as “{}”. Keep one.", label(.key), excerpt(.first), excerpt(.second))]
    Repeated { key: &'static str, first: String, second: String },
    #[error(
        "{} must be 0 or at least {LEAST_MAGNITUDE:e}, since training would lose a smaller value to rounding. Here it is {value:e}.",
        label(.key)
    )]
    TooSmall { key: &'static str, value: f64 },
    #[error("{} must be less than Patches, so that a patch is left: at most {} here, not {cut}.", label("cut"), .patches - 1)]
    CutsEverything { cut: usize, patches: usize },
    #[error(
        "{} must be at least {features} to hold the {features} features that {} asks for, not {d}.",
        label("d"),
        label("frequencies")
    )]
    NoRoomForFeatures { d: f64, features: usize },
    #[error("These settings need about {} MB for one run, and the limit is {limit} MB. Lower {}.", readable(*.needed, 2), listed(.keys.iter().map(|key| label(key)), "or"))]
    TooMuchMemory { needed: f64, limit: f64, keys: &'static [&'static str] },
    #[error("{} must be at most {most} for photos, not {value}.", label(.key))]
    TooManyForPhotos { key: &'static str, value: usize, most: usize },
    #[error("{} must be a plain number for photos, which have no d.", label(.key))]
    NoDimension { key: &'static str },
    #[error("One network would train for about {} hours, and the limit is one. Lower {}.", readable((*.hours * 10.0).ceil() / 10.0, 2), listed(WORK.map(label), "or"))]
    TooMuchWork { hours: f64 },
    #[error("The axes and panels may make at most {} cells together, not {}.", readable(*.limit as f64, 6), readable(*.cells as f64, 6))]
    TooManyCells { cells: usize, limit: usize },
    #[error("{} both sweep {}. Choose a different parameter for one of them.", listed(.keys.map(label), "and"), label(.swept))]
    SweptTwice { keys: [&'static str; 2], swept: &'static str },
    #[error("{}: {cause}", label(.key))]
    Within { key: &'static str, cause: Box<Refusal> },
    #[error("Slide {number}: {cause}")]
    InSlide { number: usize, cause: Box<Refusal> },
    #[error("Where {cell}: {cause}")]
    InCell { cell: String, cause: Box<Refusal> },
}

/// A key under its name on the screen.
pub fn label(key: &str) -> String {
    let name = match key {
        "x" => "Horizontal axis",
        "y" => "Vertical axis",
        "panels" => "Panels",
        _ => Key::ALL.iter().find(|known| known.id() == key).map_or(key, |known| known.param().name),
    };
    if name.eq_ignore_ascii_case(key) { name.into() } else { format!("{name} ({key})") }
}

impl Refusal {
    pub(crate) fn not_allowed(key: &'static str, text: &str, allowed: impl Into<String>) -> Self {
        Self::NotAllowed { key, text: text.trim().into(), allowed: allowed.into() }
    }

    /// Refuses a magnitude that is above 0, and too small to train with.
    pub(crate) fn unless_representable(key: &'static str, value: f64) -> Result<(), Self> {
        if value > 0.0 && value < LEAST_MAGNITUDE { Err(Self::TooSmall { key, value }) } else { Ok(()) }
    }

    pub(crate) fn within(self, key: &'static str) -> Self {
        Self::Within { key, cause: Box::new(self) }
    }

    /// The keys whose values could be at fault, the likeliest first.
    pub fn keys(&self) -> Vec<&'static str> {
        const SWEEPS: [&str; 3] = ["panels", "x", "y"];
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
            Self::TooMuchWork { .. } => WORK.into(),
            Self::TooManyCells { .. } => SWEEPS.into(),
            Self::SweptTwice { keys: [first, second], .. } => vec![second, first],
            Self::InSlide { cause, .. } => cause.keys(),
            Self::InCell { cause, .. } => [cause.keys(), SWEEPS.into()].concat(),
        }
    }
}
