//! A link (the page's URL) as typed values: built from a page and a query, and serialised with only what it changes.
//!
//! A *key* is a name in the query, a *preset* is a named experiment, and a [`Refusal`] is a validation error. A link
//! opens one of three *views*: Curves (metrics over training), Lines (a sweep of one parameter) or Heatmaps (a sweep of
//! two).

use std::fmt;
use std::rc::Rc;

use super::configuration::{Configuration, Layered};
use super::key::LinkKey;
use super::page::Page;
use super::pasted::Pasted;
use super::preset_choice::PresetChoice;
use super::query::Query;
use super::viewing::{Pin, Viewing};
use crate::content::{FigureId, PageSection, Preset};
use crate::experiment::{Plan, Refusal, Sweep, Values, View};

/// A validated link: what to train, and how to show it.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The page that the URL's path names.
    pub page: Page,
    /// The named experiment that supplies the values that the link omits.
    pub preset: &'static Preset,
    /// What to train.
    pub plan: Plan,
    /// The swept axes. Those that the view does not use are kept, so that switching back to Heatmaps restores them.
    pub sweep: Sweep,
    /// How to show the results.
    pub viewing: Viewing,
    /// The configuration without the link's own keys: the defaults, overridden by the preset and any tour step.
    pub(super) inherited: Configuration,
}

impl Link {
    /// Applies the preset's keys, then a tour step's, then the link's `own`.
    pub(super) fn build(page: Page, own: &Query) -> Result<Self, Refusal> {
        let preset = PresetChoice::of(page, own)?.used;
        let mut layers: Vec<Query> = preset.layers.iter().map(|layer| Query::parse(layer)).collect();
        if page.view() == View::Lines {
            layers.push(Query::parse(preset.as_lines));
        }
        if let Some(step) = page.step() {
            let mut layer = Query::parse(step.query);
            layer.set(LinkKey::Figure, step.figure.id());
            layer.set(LinkKey::Sliders, step.slider.id());
            layers.push(layer);
        }

        let Layered { inherited, complete: Configuration { values, sweep, mut viewing } } =
            Configuration::layered(&layers, own)?;
        viewing.pin = own.get(LinkKey::Pin, |text| pin(Pasted::pin(text).query))?;
        let plan = Plan::new(values, sweep.in_view(page.view()))?;
        Ok(Self { page, preset, plan, sweep, viewing, inherited })
    }

    /// The query that rebuilds this link: the preset, and every key that differs from what is inherited. A tour step or
    /// a page of text leaves out its default preset.
    pub(super) fn query(&self) -> Query {
        let mut query = Query::default();
        if matches!(self.page, Page::Lab(_)) || self.preset.id != self.page.default_preset() {
            query.set(LinkKey::Preset, self.preset.id);
        }
        let inherited = self.inherited.texts();
        for (key, text) in self.configuration().texts().into_iter().filter(|pair| !inherited.contains(pair)) {
            query.set(key, text);
        }
        // An omitted axis can change when the URL is parsed, so the two are written together. For example, `chen-2`
        // has `mu` on x and `d` on y, so `#/heatmaps?preset=chen-2&x=d:1000:2000:2` also moves `mu` to y. The Lines
        // view shows no y, so there x may stand alone.
        if query.has(LinkKey::Y) || (query.has(LinkKey::X) && self.page.view() != View::Lines) {
            for (key, axis) in [LinkKey::X, LinkKey::Y].into_iter().zip(self.sweep.axes()) {
                query.set(key, axis.to_string());
            }
        }
        query
    }

    pub(super) fn configuration(&self) -> Configuration {
        Configuration { values: self.values().clone(), sweep: self.sweep.clone(), viewing: self.viewing.clone() }
    }

    /// The parameters' values before any sweep.
    pub fn values(&self) -> &Values {
        self.plan.values()
    }

    /// The values that the parameters have when the link does not give them.
    pub fn inherited(&self) -> &Values {
        &self.inherited.values
    }

    /// The pinned run (an earlier run kept for comparison), if it is drawn. Only the Curves view draws it.
    pub fn drawn_pin(&self) -> Option<&Rc<Pin>> {
        self.viewing.pin.as_ref().filter(|_| self.plan.sweep().is_none())
    }

    /// The page's heading.
    pub fn title(&self) -> &str {
        match self.page {
            Page::Papers => "Papers",
            Page::Method => "Method",
            _ if !self.viewing.title.is_empty() => &self.viewing.title,
            Page::Tour(step) => step.title,
            // The preset's title asks about its own data.
            Page::Lab(_) if self.values().data != self.inherited().data => {
                "What does each method learn from this data?"
            }
            Page::Lab(_) => self.preset.title,
        }
    }

    /// The figure to show where only one fits, as on a slide: the named one if this run has it, or else the main one.
    pub fn figure(&self) -> FigureId {
        let named = self.viewing.figure.filter(|figure| FigureId::of(&self.plan).contains(figure));
        named.unwrap_or_else(|| FigureId::main(&self.plan))
    }

    /// The open section of the page: the named figure's, even if an edit has removed that figure. Falls back to Results
    /// if no figure is named or its section is empty.
    pub fn section(&self) -> PageSection {
        let named = self.viewing.figure.map(FigureId::section);
        named.filter(|section| !section.figures(&self.plan).is_empty()).unwrap_or(PageSection::Results)
    }

    /// The open section's figures, with [`Self::figure`] moved to the front.
    ///
    /// If that is the run's main figure, it is left in place, so that introductory figures such as the data come first.
    /// But a title that the link sets is about that figure, so then it moves too.
    pub fn open_figures(&self) -> Vec<FigureId> {
        let mut figures = self.section().figures(&self.plan);
        if self.figure() != FigureId::main(&self.plan) || !self.viewing.title.is_empty() {
            figures.sort_by_key(|&figure| figure != self.figure());
        }
        figures
    }
}

/// Builds a pinned run from a query, as a link in the Curves view. Display and sweep keys are ignored.
pub(super) fn pin(mut query: Query) -> Result<Rc<Pin>, Refusal> {
    for &key in LinkKey::VIEWING.iter().chain(LinkKey::SWEEP) {
        query.remove(key);
    }
    let curves = Link::build(Page::Lab(View::Curves), &query).map_err(|refusal| refusal.within(LinkKey::Pin.id()))?;
    Ok(Rc::new(Pin { query: curves.query().to_string(), plan: curves.plan }))
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let query = self.query().to_string();
        if query.is_empty() { write!(f, "{}", self.page) } else { write!(f, "{}?{query}", self.page) }
    }
}
