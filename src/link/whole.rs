//! A whole link, read and written. `docs/links.md` gives its format.

use std::fmt;
use std::rc::Rc;

use super::keys;
use super::meaning::Meaning;
use super::page::Page;
use super::query::{Query, UnknownKey};
use super::viewing::{Pin, Viewing};
use crate::content::{PRESETS, Preset};
use crate::experiment::{Key, Plan, Refusal, Sweep, Values, one_of};

const MOST_CHARACTERS: usize = 8000;

/// A link that keeps every rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The page.
    pub page: Page,
    /// Where the values that are not given come from.
    pub preset: &'static Preset,
    /// What to train.
    pub plan: Plan,
    /// The axes, which curves keep for a return to heatmaps.
    pub sweep: Sweep,
    /// How to show it.
    pub viewing: Viewing,
    /// The keys that were ignored.
    pub unknown: Vec<UnknownKey>,
    /// The parameters that its text gave, although its data model has no use for them.
    pub unused: Vec<Key>,
    /// What it would mean without its own keys.
    pub(super) inherited: Meaning,
}

/// A link that breaks rules, with the nearest one that does not.
#[derive(Clone, Debug, PartialEq)]
pub struct Refused {
    /// What is wrong.
    pub refusals: Vec<Refusal>,
    /// The link without the keys at fault.
    pub repaired: Link,
}

impl Link {
    /// Reads what follows the `#` of an address.
    pub fn parse(fragment: &str) -> Result<Self, Box<Refused>> {
        let (path, text) = fragment.split_once(['?', '&']).unwrap_or((fragment, ""));
        let mut refusals = Vec::new();
        let mut page = Page::parse(path).map_err(|refusal| refusals.push(refusal)).unwrap_or(Page::Curves);
        let mut query = Query::default();
        if fragment.len() <= MOST_CHARACTERS {
            query = Query::parse(text);
        } else {
            refusals.push(Refusal::not_allowed(
                "The link",
                fragment,
                format!("at most {MOST_CHARACTERS} characters long"),
            ));
        }
        loop {
            let noting_unused = |link: Self| {
                let unused =
                    Key::ALL.iter().copied().filter(|&key| query.has(key.id()) && !link.values().fits_data(key));
                Self { unused: unused.collect(), ..link }
            };
            let refusal = match Self::build(page, &query).map(noting_unused) {
                Ok(link) if refusals.is_empty() => return Ok(link),
                Ok(repaired) => return Err(Box::new(Refused { refusals, repaired })),
                Err(refusal) => refusal,
            };
            match refusal.keys().into_iter().find(|key| query.has(key)).or(query.last_key()) {
                Some(key) => query.remove(key),
                None => page = Page::Curves,
            }
            if !refusals.contains(&refusal) {
                refusals.push(refusal);
            }
        }
    }

    /// A pinned run, from the query of its curves.
    pub(super) fn pinned(text: &str) -> Result<Rc<Pin>, Refusal> {
        let mut query = Query::parse(text);
        keys::VIEWING.into_iter().chain(keys::SWEEP).for_each(|key| query.remove(key));
        let link = Self::build(Page::Curves, &query).map_err(|refusal| refusal.within("pin"))?;
        Ok(Rc::new(Pin { query: link.query().to_string(), plan: link.plan }))
    }

    /// Applies the preset's keys, then a tour step's, then the link's own.
    pub(super) fn build(page: Page, own: &Query) -> Result<Self, Refusal> {
        let find = |text: &str| one_of("preset", PRESETS, |preset| preset.id, text);
        let preset = own.get("preset", find)?.map_or_else(|| find(page.default_preset()), Ok)?;
        let mut layers = Vec::from_iter(preset.layers.iter().map(|layer| Query::parse(layer)));
        if let Page::Tour(step) = page {
            layers.push(Query::parse(&format!(
                "figure={}&sliders={}&{}",
                step.figure.id(),
                step.slider.id(),
                step.query
            )));
        }

        let [inherited, Meaning { values, sweep, mut viewing }] = Meaning::read(&layers, own)?;
        viewing.pin = own.get("pin", Self::pinned)?;
        let plan = Plan::new(values, page.sweeps().then(|| sweep.clone()))?;
        Ok(Self { page, preset, plan, sweep, viewing, unknown: own.unknown.clone(), unused: Vec::new(), inherited })
    }

    /// The preset, and every key that differs from it.
    pub(super) fn query(&self) -> Query {
        let mut query = Query::default();
        if !matches!(self.page, Page::Tour(_) | Page::Method) || self.preset.id != self.page.default_preset() {
            query.set("preset", self.preset.id.into());
        }
        let (own, inherited) = (self.meaning().texts(), self.inherited.texts());
        own.into_iter().filter(|pair| !inherited.contains(pair)).for_each(|(key, text)| query.set(key, text));
        // An axis that is left out gives way to one that takes its parameter, so the two go together.
        if query.has("x") || query.has("y") {
            query.set("x", self.sweep.x.to_string());
            query.set("y", self.sweep.y.to_string());
        }
        query
    }

    pub(super) fn meaning(&self) -> Meaning {
        Meaning { values: self.values().clone(), sweep: self.sweep.clone(), viewing: self.viewing.clone() }
    }

    /// The parameters' values before any sweep.
    pub fn values(&self) -> &Values {
        self.plan.values()
    }

    /// The values that the parameters have when the link does not give them.
    pub fn inherited(&self) -> &Values {
        &self.inherited.values
    }

    /// This link with keys set to texts as typed. Choices of what to show give way to a change that outdates them.
    pub fn with(&self, changes: &[(&'static str, String)]) -> Result<Self, Refusal> {
        let (mut query, mut dependents) = (self.query(), Vec::new());
        for (key, text) in changes {
            query.set(key, text.clone());
            dependents.extend(match *key {
                "data" => &["x", "y", "panels", "metric"][..],
                "frequencies" => &["metric"],
                "methods" => &["diff"],
                "x" | "y" => &["panels"],
                _ => &[],
            });
        }
        loop {
            let built = Self::build(self.page, &query);
            // A sweep that only breaks a limit is the user's to mend.
            let outdated = built
                .as_ref()
                .err()
                .filter(|refusal| !matches!(refusal, Refusal::InCell { .. } | Refusal::TooManyCells { .. }));
            let faulty = outdated.map(Refusal::keys).unwrap_or_default();
            match faulty.iter().find(|key| dependents.contains(key) && query.has(key)) {
                Some(outdated) => query.remove(outdated),
                None => return built,
            }
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let query = self.query().to_string();
        write!(f, "{}{}{query}", self.page, if query.is_empty() { "" } else { "?" })
    }
}
