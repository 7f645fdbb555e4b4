//! The link, which is the page's whole state. `docs/links.md` gives its format.

use std::fmt;

use super::figure_id::FigureId;
use super::params::{Key, Use};
use super::plan::Plan;
use super::presets::{PRESETS, Preset};
use super::query::{Query, UnknownKey};
use super::refusal::Refusal;
use super::settings::Settings;
use super::sweep::{Axis, Panels, Sweep};
use super::tour::{Step, TOUR};
use super::value::one_of;
use super::viewing::Viewing;

const MOST_CHARACTERS: usize = 8000;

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
    fn parse(path: &str) -> Result<Self, Refusal> {
        let path = path.trim().trim_matches(['#', '/']);
        let (first, step) = path.split_once('/').unwrap_or((path, ""));
        let first = if first.is_empty() { "curves" } else { first };
        let pages = [Self::Curves, Self::Heatmaps, Self::Tour(&TOUR[0]), Self::Method];
        match (*one_of("The page", &pages, |page| page.name(), first)?, step) {
            (page, "") => Ok(page),
            (Self::Tour(_), _) => one_of("The tour's step", &TOUR, |step| step.id, step).map(Self::Tour),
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

    fn sweeps(self) -> bool {
        matches!(self, Self::Heatmaps) || matches!(self, Self::Tour(step) if step.figure == FigureId::Map)
    }

    fn default_preset(self) -> &'static str {
        match self {
            Self::Tour(step) => step.preset,
            Self::Heatmaps => "chen-2",
            Self::Curves | Self::Method => "oh-yun-1",
        }
    }
}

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
    /// Every key's text before the link's own were applied.
    inherited: Vec<(&'static str, String)>,
    /// The settings and the axes before the link's own were applied.
    pub(super) base: Settings,
    pub(super) base_sweep: Sweep,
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
                    Key::ALL.iter().copied().filter(|&key| query.has(key.id()) && !link.settings().fits_data(key));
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
    pub(super) fn pinned(text: &str) -> Result<Self, Refusal> {
        let mut query = Query::parse(text);
        Viewing::KEYS.into_iter().chain(["x", "y", "panels"]).for_each(|key| query.remove(key));
        query.unknown.clear();
        Self::build(Page::Curves, &query).map_err(|refusal| refusal.within("pin"))
    }

    /// Applies the preset's keys, then a tour step's, then the link's own.
    pub(super) fn build(page: Page, own: &Query) -> Result<Self, Refusal> {
        let find = |text: &str| one_of("preset", &PRESETS, |preset| preset.id, text);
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

        let read = |settings: &mut Settings, query: &Query| {
            Key::ALL.iter().try_for_each(|&key| {
                let value = query.get(key.id(), |text| settings.parse(key, text))?;
                value.into_iter().for_each(|value| settings.set(key, value));
                Ok::<(), Refusal>(())
            })
        };
        let (mut base, mut viewing) = (Settings::defaults()?, Viewing::plain());
        for layer in &layers {
            read(&mut base, layer)?;
            viewing.read(layer, &base)?;
        }
        let mut settings = base.clone();
        read(&mut settings, own)?;

        viewing.read(&Query::default(), &settings)?;
        let mut sweep = inherited_sweep(&layers, &settings)?;
        let inherited = texts(&base, &sweep, &viewing);
        let base_sweep = sweep.clone();
        read_sweep(&mut sweep, own, &settings)?;
        viewing.read(own, &settings)?;
        let plan = Plan::new(settings, page.sweeps().then(|| sweep.clone()))?;
        Ok(Self {
            page,
            preset,
            plan,
            sweep,
            viewing,
            unknown: own.unknown.clone(),
            unused: Vec::new(),
            inherited,
            base,
            base_sweep,
        })
    }

    /// The preset, and every key that differs from it.
    pub(super) fn query(&self) -> Query {
        let mut query = Query::default();
        if !matches!(self.page, Page::Tour(_) | Page::Method) || self.preset.id != self.page.default_preset() {
            query.set("preset", self.preset.id.into());
        }
        let own = texts(self.settings(), &self.sweep, &self.viewing);
        own.into_iter().filter(|pair| !self.inherited.contains(pair)).for_each(|(key, text)| query.set(key, text));
        // An axis that is left out gives way to one that takes its parameter, so the two go together.
        if query.has("x") || query.has("y") {
            query.set("x", self.sweep.x.to_string());
            query.set("y", self.sweep.y.to_string());
        }
        query
    }

    /// The settings before any sweep.
    pub fn settings(&self) -> &Settings {
        self.plan.settings()
    }

    /// The text that a key has when the link does not give it.
    pub fn inherited(&self, key: &str) -> &str {
        self.inherited.iter().find(|(known, _)| *known == key).map_or("", |(_, text)| text)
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
        write!(f, "#/{}", self.page.name())?;
        if let Page::Tour(step) = self.page {
            write!(f, "/{}", step.id)?;
        }
        let query = self.query().to_string();
        write!(f, "{}{query}", if query.is_empty() { "" } else { "?" })
    }
}

pub(super) fn texts(settings: &Settings, sweep: &Sweep, viewing: &Viewing) -> Vec<(&'static str, String)> {
    let values = Key::ALL.iter().map(|&key| (key.id(), settings.get(key).to_string()));
    let panels = sweep.panels.as_ref().map_or("none".into(), Panels::to_string);
    let axes = [("x", sweep.x.to_string()), ("y", sweep.y.to_string()), ("panels", panels)];
    values.chain(axes).chain(Viewing::KEYS.into_iter().zip(viewing.texts())).collect()
}

/// The data model's own axes, under those of the presets that suit it.
fn inherited_sweep(layers: &[Query], settings: &Settings) -> Result<Sweep, Refusal> {
    let [x, y] = if settings.has(Use::FeatureNoise) {
        ["sigma_d:0.03:0.48:9:log", "sigma_b:0.03:0.48:9:log"]
    } else {
        ["mu:0:10:21", "d:1000:20000:20"]
    };
    let mut sweep = Sweep { x: Axis::parse("x", x, settings)?, y: Axis::parse("y", y, settings)?, panels: None };
    for layer in layers {
        let mut layered = sweep.clone();
        if read_sweep(&mut layered, layer, settings).is_ok() {
            sweep = layered;
        }
    }
    Ok(sweep)
}

/// Applies a query's axes. One that takes the other's parameter swaps with it, and inherited panels give way.
fn read_sweep(sweep: &mut Sweep, query: &Query, settings: &Settings) -> Result<(), Refusal> {
    let [x, y] = ["x", "y"].map(|name| query.get(name, |text| Axis::parse(name, text, settings)));
    let (x, y) = (x?, y?);
    if x.as_ref().is_some_and(|x| x.key == sweep.y.key) || y.as_ref().is_some_and(|y| y.key == sweep.x.key) {
        std::mem::swap(&mut sweep.x, &mut sweep.y);
    }
    (sweep.x, sweep.y) = (x.unwrap_or(sweep.x.clone()), y.unwrap_or(sweep.y.clone()));
    sweep.panels.take_if(|panels| [sweep.x.key, sweep.y.key].contains(&panels.key));
    query.read("panels", &mut sweep.panels, |text| Panels::parse(text, settings))
}
