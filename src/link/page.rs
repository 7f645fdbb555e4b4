//! The path of a link (the site's URL), such as `#/heatmaps` or `#/tour/cutout`, which names a page.

use std::fmt;

use crate::content::{CHAPTERS, FigureId, Step};
use crate::experiment::{Refusal, View, one_of};
use crate::text::named;

/// A page of the site.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    /// The controls and figures, in one view: Curves (over training), Lines (a 1-D sweep) or Heatmaps (a 2-D sweep).
    Lab(View),
    /// One step of the guided tour.
    Tour(&'static Step),
    /// The index of both papers.
    Papers,
    /// The mathematics, typeset from `docs/method.md`.
    Method,
}

impl Page {
    /// What an empty path opens.
    pub(super) const HOME: Self = Self::Lab(View::Curves);

    /// Reads a path such as `/heatmaps` or `/tour/cutout`.
    pub(super) fn parse(path: &str) -> Result<Self, Refusal> {
        let path = path.trim().trim_matches(['#', '/']);
        if path.is_empty() {
            return Ok(Self::HOME);
        }
        let (name, step) = path.split_once('/').unwrap_or((path, ""));
        // A bare `/tour` opens the first step.
        let tour = Self::Tour(&CHAPTERS[0].steps[0]);
        let pages = [Self::HOME, Self::Lab(View::Lines), Self::Lab(View::Heatmaps), tour, Self::Papers, Self::Method];
        let page = *one_of("The page", &pages, |page| page.name(), name)?;
        match page {
            _ if step.is_empty() => Ok(page),
            Self::Tour(_) => match named(&Step::all(), |known| known.id, step) {
                Some(step) => Ok(Self::Tour(step)),
                None => Err(Refusal::not_allowed("The tour's step", step, "one of those in the tour's contents")),
            },
            Self::Lab(_) | Self::Papers | Self::Method => Err(Refusal::not_allowed("The page", path, name)),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Lab(view) => view.id(),
            Self::Tour(_) => "tour",
            Self::Papers => "papers",
            Self::Method => "method",
        }
    }

    /// Whether the page is only for reading, and trains nothing.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Papers | Self::Method)
    }

    /// The tour step that this page shows, if any.
    pub fn step(self) -> Option<&'static Step> {
        if let Self::Tour(step) = self { Some(step) } else { None }
    }

    /// The page's view, which sets how many parameters are swept. A tour step has the view that its figure needs.
    pub(super) fn view(self) -> View {
        match self {
            Self::Lab(view) => view,
            Self::Tour(Step { figure: FigureId::Map, .. }) => View::Heatmaps,
            Self::Tour(Step { figure: FigureId::Lines, .. }) => View::Lines,
            Self::Tour(_) | Self::Papers | Self::Method => View::Curves,
        }
    }

    /// The id of the preset (a named experiment) that a link starts from if it names none: Chen et al.'s Figure 2,
    /// which is a sweep, or Oh and Yun's Figure 1, which is curves.
    pub(super) fn default_preset(self) -> &'static str {
        match self {
            Self::Tour(step) => step.preset,
            Self::Lab(View::Lines | View::Heatmaps) => "chen-2",
            Self::Lab(View::Curves) | Self::Papers | Self::Method => "oh-yun-1",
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
