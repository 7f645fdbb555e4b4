//! Trains the slides of a talk or of the guided tour in the background, so that changing slide needs no waiting.
//!
//! Slides are trained in the order in which they will be shown, and kept while they fit the cache of recent results.
//!
//! A *deck* is the list of slides, each a *link*: the URL of its settings. A *plan* is what a link trains.

use std::rc::Rc;

use crate::experiment::{Asset, Plan, Recent, SharedResults};
use crate::link::{self, Deck, Location};

/// One slide, without the reader's unsaved changes.
pub struct PreparedSlide {
    /// `None` if the slide's link is invalid.
    pub location: Option<Location>,
    /// The slide's run, and then any run pinned for comparison. Empty for a text-only slide.
    plans: Vec<Plan>,
    /// The results of those `plans` that have been started. Holding them keeps [`Recent`] from evicting them.
    pub results: Vec<SharedResults>,
}

pub struct Lookahead {
    /// Each slide's link, by which the same deck is recognised.
    links: Rc<[String]>,
    pub slides: Vec<PreparedSlide>,
    /// The slide that is shown.
    shown: usize,
    /// Whether every slide is wanted at once, as for printing, whatever memory that takes.
    holds_all: bool,
    /// Why training ahead ended, or `None` while it goes on.
    outcome: Option<Readiness>,
}

/// How far the slides are trained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    /// This many slides are trained, and more will follow.
    Underway(usize),
    All,
    /// This many slides are trained, and no more fit in memory together.
    MemoryFull(usize),
    /// The photos failed to download, or a worker failed.
    Failed,
}

impl PreparedSlide {
    fn new(text: &str) -> Self {
        let location = link::parse_slide(text).accepted().ok();
        let mut plans = Vec::new();
        if let Some(link) = location.as_ref().map(|location| &location.link).filter(|link| !link.viewing.is_words_alone)
        {
            plans.push(link.plan.clone());
            plans.extend(link.drawn_pin().map(|pin| pin.plan.clone()));
        }
        Self { location, plans, results: Vec::new() }
    }

    pub fn is_ready(&self) -> bool {
        self.results.len() == self.plans.len() && self.results.iter().all(|results| results.borrow().is_complete())
    }

    /// The slide's first unfinished results. They are created lazily, to reuse the tasks that earlier slides finished.
    fn unfinished(&mut self, recent: &mut Recent) -> Option<SharedResults> {
        for (index, plan) in self.plans.iter().enumerate() {
            if index == self.results.len() {
                self.results.push(recent.results_of(plan));
            }
            if !self.results[index].borrow().is_complete() {
                return Some(self.results[index].clone());
            }
        }
        None
    }
}

impl Lookahead {
    /// The lookahead for a deck, which is the `earlier` one if that has the same slides.
    pub fn following(earlier: Option<Self>, deck: Deck, holds_all: bool) -> Self {
        let mut lookahead = earlier.filter(|earlier| earlier.is_for(&deck)).unwrap_or_else(|| Self {
            slides: deck.links.iter().map(|text| PreparedSlide::new(text)).collect(),
            links: deck.links,
            shown: deck.index,
            holds_all,
            outcome: None,
        });
        // From another slide a different set may fit in memory, and a failure is worth retrying.
        if lookahead.shown != deck.index || lookahead.holds_all != holds_all {
            lookahead.shown = deck.index;
            lookahead.holds_all = holds_all;
            lookahead.outcome = None;
        }
        lookahead
    }

    pub fn is_for(&self, deck: &Deck) -> bool {
        self.links == deck.links
    }

    pub fn readiness(&self) -> Readiness {
        self.outcome.unwrap_or_else(|| Readiness::Underway(self.ready_slides()))
    }

    pub fn ready_slides(&self) -> usize {
        self.slides.iter().filter(|slide| slide.is_ready()).count()
    }

    pub fn has_ended(&self) -> bool {
        self.outcome.is_some()
    }

    pub fn give_up(&mut self) {
        self.outcome = Some(Readiness::Failed);
    }

    /// Lets training go on after a failure.
    pub fn retry(&mut self) {
        self.outcome.take_if(|outcome| *outcome == Readiness::Failed);
    }

    pub fn needs(&self, asset: Asset) -> bool {
        self.slides.iter().flat_map(|slide| &slide.plans).any(|plan| plan.values().needs(asset))
    }

    /// The next results to train: from the shown slide on to the last, and then from the first.
    pub fn next_unfinished(&mut self, recent: &mut Recent) -> Option<SharedResults> {
        let mut held: Vec<SharedResults> = Vec::new();
        let mut held_bytes = 0;
        for offset in 0..self.slides.len() {
            let index = (self.shown + offset) % self.slides.len();
            let slide = &mut self.slides[index];
            if held_bytes > Recent::MAX_BYTES && !self.holds_all {
                slide.results.clear();
                continue;
            }
            if let Some(results) = slide.unfinished(recent) {
                return Some(results);
            }
            // Slides that show different figures of one run share its results.
            for results in &slide.results {
                if !held.iter().any(|other| Rc::ptr_eq(other, results)) {
                    held_bytes += results.borrow().bytes();
                    held.push(results.clone());
                }
            }
        }
        let ready = self.ready_slides();
        self.outcome = Some(if ready == self.slides.len() { Readiness::All } else { Readiness::MemoryFull(ready) });
        None
    }
}
