//! The links that lead on from a link.

use super::meaning::Meaning;
use super::page::Page;
use super::query::Query;
use super::viewing::Mode;
use super::whole::Link;
use crate::content::{FigureId, TOUR};
use crate::experiment::{Key, Refusal};

impl Link {
    /// The page's heading.
    pub fn title(&self) -> &'static str {
        match self.page {
            Page::Tour(step) => step.title,
            Page::Method => "Method",
            Page::Curves | Page::Heatmaps if self.values().data != self.inherited().data => {
                "What does each method learn from this data?"
            }
            Page::Curves | Page::Heatmaps => self.preset.title,
        }
    }

    /// The figure that comes first or stands alone: the one named, if this run has it.
    pub fn figure(&self) -> FigureId {
        let figures = FigureId::of(&self.plan);
        self.viewing.figure.filter(|figure| figures.contains(figure)).unwrap_or(figures[0])
    }

    /// The place in the tour or among the figures, from 0, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        let figures = FigureId::of(&self.plan);
        match self.page {
            Page::Tour(step) => (step.index(), TOUR.len()),
            _ => (figures.iter().position(|&figure| figure == self.figure()).unwrap_or_default(), figures.len()),
        }
    }

    /// The tour's step or the figure that is this many places on, if there is one.
    pub fn turned(&self, by: isize) -> Option<Result<Self, Refusal>> {
        let index = self.place().0.checked_add_signed(by)?;
        let Page::Tour(_) = self.page else {
            return Some(self.with(&[("figure", FigureId::of(&self.plan).get(index)?.id().into())]));
        };
        Some(Self::build(Page::Tour(TOUR.get(index)?), &Query::parse(&format!("mode={}", self.viewing.mode.id()))))
    }

    /// Whether two links are of one preset on one page, so that going between them is a change of settings.
    pub fn is_same_place(&self, other: &Self) -> bool {
        (self.page, self.preset) == (other.page, other.preset)
    }

    /// This link in another mode. Leaving a presentation puts the figures back in their order.
    pub fn in_mode(&self, mode: Mode) -> Result<Self, Refusal> {
        let mut query = self.query();
        query.set("mode", mode.id().into());
        if mode == Mode::Page {
            query.remove("figure");
        }
        Self::build(self.page, &query)
    }

    /// The same settings as curves or heatmaps, on the ordinary page.
    pub fn on_page(&self, page: Page) -> Result<Self, Refusal> {
        self.relocated(page, &self.meaning())
    }

    /// The same settings in their own view, on the ordinary page.
    pub fn in_lab(&self) -> Result<Self, Refusal> {
        self.on_page(if self.plan.sweep().is_some() { Page::Heatmaps } else { Page::Curves })
    }

    /// The curves of exactly one cell's runs.
    pub fn cell_curves(&self, cell: usize) -> Result<Self, Refusal> {
        let mut meaning = self.meaning();
        self.plan
            .sweep()
            .into_iter()
            .flat_map(|sweep| sweep.values(cell))
            .for_each(|(key, value)| meaning.values.set(key, value));
        meaning.viewing.at = None;
        Ok(self.framing(self.relocated(Page::Curves, &meaning)?))
    }

    /// Another link, as it is reached from this one: with the pinned run, and in the same frame.
    pub fn leading_to(&self, mut other: Self) -> Self {
        if matches!(other.page, Page::Curves | Page::Heatmaps) {
            other.viewing.pin = other.viewing.pin.or(self.viewing.pin.clone());
        }
        self.framing(other)
    }

    /// Another link in this one's mode. An embed keeps its author's sliders and theme too.
    pub fn framing(&self, mut other: Self) -> Self {
        other.viewing.mode = self.viewing.mode;
        if self.viewing.mode == Mode::Embed {
            (other.viewing.sliders, other.viewing.is_dark) = (self.viewing.sliders.clone(), self.viewing.is_dark);
        }
        other
    }

    /// The link of its preset or step with nothing changed, in the same view.
    pub fn pristine(&self) -> String {
        format!("{}?preset={}", self.page, self.preset.id)
    }

    /// This link with its own run pinned, or with none.
    pub fn pinning(&self, wanted: bool) -> Result<Self, Refusal> {
        let mut link = self.clone();
        link.viewing.pin =
            if wanted { Some(Self::pinned(&self.on_page(Page::Curves)?.query().to_string())?) } else { None };
        Ok(link)
    }

    /// One figure of this run, for an iframe.
    pub fn embedding(&self, figure: FigureId, sliders: Vec<Key>, is_dark: Option<bool>) -> Result<Self, Refusal> {
        let mut link = self.in_lab()?;
        link.viewing.is_dark = is_dark;
        (link.viewing.mode, link.viewing.figure, link.viewing.sliders) = (Mode::Embed, Some(figure), sliders);
        Ok(link)
    }

    fn relocated(&self, page: Page, meaning: &Meaning) -> Result<Self, Refusal> {
        let mut query = Query::default();
        query.set("preset", self.preset.id.into());
        let kept = meaning.texts().into_iter();
        let kept = kept.filter(|(key, text)| !text.is_empty() && !["mode", "figure", "sliders", "theme"].contains(key));
        kept.for_each(|(key, text)| query.set(key, text));
        Self::build(page, &query)
    }
}
