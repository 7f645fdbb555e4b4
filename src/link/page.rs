//! The part of a link before its question mark.

use std::fmt;

use crate::content::{FigureId, Step, TOUR};
use crate::experiment::{Refusal, one_of};

/// What the path before the question mark names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    /// The methods over training.
    Curves,
    /// A sweep of two parameters.
    Heatmaps,
    /// One step of the tour.
    Tour(&'static Step),
    /// The mathematics.
    Method,
}

impl Page {
    pub(super) fn parse(path: &str) -> Result<Self, Refusal> {
        let path = path.trim().trim_matches(['#', '/']);
        let (first, step) = path.split_once('/').unwrap_or((path, ""));
        let first = if first.is_empty() { "curves" } else { first };
        let pages = [Self::Curves, Self::Heatmaps, Self::Tour(&TOUR[0]), Self::Method];
        match (*one_of("The page", &pages, |page| page.name(), first)?, step) {
            (page, "") => Ok(page),
            (Self::Tour(_), _) => one_of("The tour's step", TOUR, |step| step.id, step).map(Self::Tour),
            _ => Err(Refusal::not_allowed("The page", path, first)),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Curves => "curves",
            Self::Heatmaps => "heatmaps",
            Self::Tour(_) => "tour",
            Self::Method => "method",
        }
    }

    pub(super) fn sweeps(self) -> bool {
        matches!(self, Self::Heatmaps) || matches!(self, Self::Tour(step) if step.figure == FigureId::Map)
    }

    pub(super) fn default_preset(self) -> &'static str {
        match self {
            Self::Tour(step) => step.preset,
            Self::Heatmaps => "chen-2",
            Self::Curves | Self::Method => "oh-yun-1",
        }
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tour(step) => write!(f, "#/{}/{}", self.name(), step.id),
            _ => write!(f, "#/{}", self.name()),
        }
    }
}
