//! Why a value or a link is refused.

use thiserror::Error;

use crate::text::{excerpt, listed, readable};

/// Training squares magnitudes in single precision, which one smaller than this does not survive.
const LEAST_MAGNITUDE: f64 = 1e-15;

/// A broken rule. Its message names the key and what the key allows.
#[derive(Clone, Debug, PartialEq, Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Refusal {
    #[error("{key} must be {allowed}, not “{}”.", excerpt(.text))]
    NotAllowed { key: &'static str, text: String, allowed: String },
    #[error("{key}: “{}” is ambiguous, as it could mean {} or {}. Type the one you mean.", excerpt(.text), .readings[0], .readings[1])]
    Ambiguous { key: &'static str, text: String, readings: [String; 2] },
    #[error("{key} is given twice, as “{}” and as “{}”. Keep one.", excerpt(.first), excerpt(.second))]
    Repeated { key: &'static str, first: String, second: String },
    #[error(
        "{key} must be 0 or at least {LEAST_MAGNITUDE:e}, since training would lose a smaller value to rounding. Here it is {value:e}."
    )]
    TooSmall { key: &'static str, value: f64 },
    #[error("cut must be less than patches, so that a patch is left: at most {} here, not {cut}.", .patches - 1)]
    CutsEverything { cut: usize, patches: usize },
    #[error("d must be at least {features} to hold the {features} features that frequencies asks for, not {d}.")]
    NoRoomForFeatures { d: f64, features: usize },
    #[error("These settings need about {} MB for one run, and the limit is {limit} MB. Lower {}.", readable(*.needed, 2), listed(.keys.iter(), "or"))]
    TooMuchMemory { needed: f64, limit: f64, keys: &'static [&'static str] },
    #[error("x, y and panels may make at most {} cells together, not {}.", readable(*.limit as f64, 6), readable(*.cells as f64, 6))]
    TooManyCells { cells: usize, limit: usize },
    #[error("{} both sweep {swept}. Choose a different parameter for one of them.", listed(.keys, "and"))]
    SweptTwice { keys: [&'static str; 2], swept: &'static str },
    #[error("In {key}: {cause}")]
    Within { key: &'static str, cause: Box<Refusal> },
    #[error("In the heatmap's cell at {cell}: {cause}")]
    InCell { cell: String, cause: Box<Refusal> },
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
            | Self::Within { key, .. } => vec![key],
            Self::CutsEverything { .. } => vec!["cut", "patches"],
            Self::NoRoomForFeatures { .. } => vec!["d", "frequencies"],
            Self::TooMuchMemory { keys, .. } => keys.to_vec(),
            Self::TooManyCells { .. } => SWEEPS.into(),
            Self::SweptTwice { keys: [first, second], .. } => vec![second, first],
            Self::InCell { cause, .. } => [cause.keys(), SWEEPS.into()].concat(),
        }
    }
}
