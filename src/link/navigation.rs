//! The links that lead on from a link.

use super::meaning::Meaning;
use super::page::Page;
use super::query::Query;
use super::talk::Talk;
use super::viewing::Mode;
use super::whole::Link;
use crate::content::FigureId;
use crate::experiment::{Key, Refusal, View};

impl Link {
    /// The page's heading.
    pub fn title(&self) -> &str {
        match self.page {
            Page::Method => "Method",
            _ if !self.viewing.title.is_empty() => &self.viewing.title,
            Page::Tour(step) => step.title,
            Page::Lab(_) if self.values().data != self.inherited().data => {
                "What does each method learn from this data?"
            }
            Page::Lab(_) => self.preset.title,
        }
    }

    /// The talk or the tour that it is a slide of.
    pub fn deck(&self) -> Option<Talk> {
        self.talk.clone().or(if let Page::Tour(step) = self.page { Some(Talk::tour(step)) } else { None })
    }

    /// Whether it shows the controls and every figure, and not one figure on a stage.
    pub fn is_lab(&self) -> bool {
        matches!(self.page, Page::Lab(_)) && self.viewing.mode == Mode::Page && self.talk.is_none()
    }

    /// The figure that comes first or stands alone: the one named, if this run has it.
    pub fn figure(&self) -> FigureId {
        let figures = FigureId::of(&self.plan);
        self.viewing.figure.filter(|figure| figures.contains(figure)).unwrap_or(figures[0])
    }

    /// The place among the slides or else the figures, from 0, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        let figures = FigureId::of(&self.plan);
        let among_figures =
            (figures.iter().position(|&figure| figure == self.figure()).unwrap_or_default(), figures.len());
        self.deck().map_or(among_figures, |deck| (deck.index, deck.slides.len()))
    }

    /// The link of the slide or the figure that is this many places on, if there is one.
    pub fn turned(&self, by: isize) -> Option<String> {
        let Some(deck) = self.deck() else {
            let figure = *FigureId::of(&self.plan).get(self.place().0.checked_add_signed(by)?)?;
            return Some(self.with(&[("figure", figure.id().into())]).ok()?.to_string());
        };
        Some(deck.turned(by)?.link(self.viewing.mode, None))
    }

    /// Whether two links are one slide, or of one preset on one page, so that going between them is a change of settings.
    pub fn is_same_place(&self, other: &Self) -> bool {
        (self.page, self.preset, &self.talk) == (other.page, other.preset, &other.talk)
    }

    /// This link in another mode. Leaving a presentation puts the figures back in their order.
    pub fn in_mode(&self, mode: Mode) -> Result<Self, Refusal> {
        let mut query = self.query();
        query.set("mode", mode.id().into());
        if mode == Mode::Page && self.talk.is_none() {
            query.remove("figure");
        }
        self.rebuilt(&query)
    }

    /// The same settings in a view, on the ordinary page. Lines have axes of their own, until the reader chooses some.
    pub fn in_view(&self, view: View) -> Result<Self, Refusal> {
        let mut query = self.relocated(&self.meaning(), view);
        Self::build(Page::Lab(view), &query).or_else(|refusal| {
            // Lines may have panels of the parameter that heatmaps put on their second axis.
            query.set("panels", "none".into());
            matches!(refusal, Refusal::SweptTwice { .. })
                .then(|| Self::build(Page::Lab(view), &query))
                .ok_or(refusal)?
        })
    }

    /// The same settings in their own view, on the ordinary page.
    pub fn in_lab(&self) -> Result<Self, Refusal> {
        self.in_view(self.plan.view())
    }

    /// The curves of exactly one cell's runs.
    pub fn cell_curves(&self, cell: usize) -> Result<Self, Refusal> {
        let mut meaning = self.meaning();
        self.plan
            .sweep()
            .into_iter()
            .flat_map(|sweep| sweep.values(cell))
            .for_each(|(key, value)| meaning.values.set(key, value));
        (meaning.viewing.at, meaning.viewing.title) = Default::default();
        Ok(self.framing(Self::build(Page::Lab(View::Curves), &self.relocated(&meaning, View::Curves))?))
    }

    /// Another link, as it is reached from this one: with the pinned run, and in the same frame.
    pub fn leading_to(&self, mut other: Self) -> Self {
        if matches!(other.page, Page::Lab(_)) && other.talk.is_none() {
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

    /// The link of its preset or slide with nothing changed, in the same view.
    pub fn pristine(&self) -> String {
        self.deck()
            .map_or(format!("{}?preset={}", self.page, self.preset.id), |deck| deck.link(self.viewing.mode, None))
    }

    /// This link with its own run pinned, or with none.
    pub fn pinning(&self, wanted: bool) -> Result<Self, Refusal> {
        let mut link = self.clone();
        link.viewing.pin =
            if wanted { Some(Self::pinned(&self.in_view(View::Curves)?.query().to_string())?) } else { None };
        Ok(link)
    }

    /// One figure of this run, for an iframe.
    pub fn embedding(&self, figure: FigureId, sliders: Vec<Key>, is_dark: Option<bool>) -> Result<Self, Refusal> {
        let mut link = self.in_lab()?;
        link.viewing.is_dark = is_dark;
        (link.viewing.mode, link.viewing.figure, link.viewing.sliders) = (Mode::Embed, Some(figure), sliders);
        Ok(link)
    }

    /// One figure of this run as a slide, under this link's own title or else the given one.
    pub fn sliding(&self, figure: FigureId, title: &str) -> String {
        let mut link = self.clone();
        link.viewing.figure = Some(figure);
        if link.viewing.title.is_empty() {
            link.viewing.title = if figure == self.figure() { self.title() } else { title }.into();
        }
        link.as_slide()
    }

    fn relocated(&self, meaning: &Meaning, view: View) -> Query {
        let (mut query, [from, to]) = (Query::default(), [self.plan.view(), view].map(|view| view == View::Lines));
        query.set("preset", self.preset.id.into());
        let (own, texts) = (self.query(), meaning.texts());
        let is_kept = |key: &str| match key {
            "mode" | "figure" | "sliders" | "theme" => false,
            "x" | "y" | "panels" | "metric" | "diff" if from != to => own.has(key),
            "methods" if to && !from => own.has(key),
            _ => true,
        };
        texts
            .into_iter()
            .filter(|(key, text)| !text.is_empty() && is_kept(key))
            .for_each(|(key, text)| query.set(key, text));
        query
    }
}
