//! The part of a link before its question mark.

use std::fmt;

use crate::content::{FigureId, Step, TOUR};
use crate::experiment::{Refusal, View, one_of};

/// What the path before the question mark names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    /// The controls, beside every figure.
    Lab(View),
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
        let pages = [
            Self::Lab(View::Curves),
            Self::Lab(View::Lines),
            Self::Lab(View::Heatmaps),
            Self::Tour(&TOUR[0]),
            Self::Method,
        ];
        match (*one_of("The page", &pages, |page| page.name(), first)?, step) {
            (page, "") => Ok(page),
            (Self::Tour(_), _) => one_of("The tour's step", TOUR, |step| step.id, step).map(Self::Tour),
            _ => Err(Refusal::not_allowed("The page", path, first)),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Lab(view) => view.id(),
            Self::Tour(_) => "tour",
            Self::Method => "method",
        }
    }

    pub(super) fn view(self) -> View {
        match self {
            Self::Lab(view) => view,
            Self::Tour(Step { figure: FigureId::Map, .. }) => View::Heatmaps,
            Self::Tour(Step { figure: FigureId::Lines, .. }) => View::Lines,
            Self::Tour(_) | Self::Method => View::Curves,
        }
    }

    pub(super) fn default_preset(self) -> &'static str {
        match self {
            Self::Tour(step) => step.preset,
            Self::Lab(View::Lines | View::Heatmaps) => "chen-2",
            Self::Lab(View::Curves) | Self::Method => "oh-yun-1",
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
