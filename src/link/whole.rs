//! A whole link, read and written. `docs/links.md` gives its format.

use std::fmt;
use std::rc::Rc;

use super::keys;
use super::meaning::Meaning;
use super::page::Page;
use super::pasted::{Pasted, TALK, unescaped, unpunctuated};
use super::preset_choice::PresetChoice;
use super::query::{Query, UnknownKey};
use super::talk::Talk;
use super::viewing::{Mode, Pin, Viewing};
use crate::content::Preset;
use crate::experiment::{Key, Plan, Refusal, Sweep, Values, View};
use crate::text::{count, normalised};

const MOST_CHARACTERS: usize = 8000;
const MOST_TALK_CHARACTERS: usize = 200_000;

/// Keys with their texts, as typed.
pub type Changes = Vec<(&'static str, String)>;

/// A link that keeps every rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The page.
    pub page: Page,
    /// Where the values that are not given come from.
    pub preset: &'static Preset,
    /// What to train.
    pub plan: Plan,
    /// The axes, which curves and lines keep for a return to heatmaps.
    pub sweep: Sweep,
    /// How to show it.
    pub viewing: Viewing,
    /// The reader's own talk that it is a slide of.
    pub talk: Option<Talk>,
    /// The keys that were ignored.
    pub unknown: Vec<UnknownKey>,
    /// The parameters that its text gave, although its data model has no use for them.
    pub unused: Vec<Key>,
    /// The keys that stood before its `#`, and gave way to those after.
    pub misplaced: Vec<&'static str>,
    /// The presets that its text or its pinned run named, although they do not suit the data that it chose.
    pub set_aside: Vec<PresetChoice>,
    /// What it would mean without its own keys.
    pub(super) inherited: Meaning,
}

/// A link that breaks rules, with the nearest one that does not.
#[derive(Clone, Debug, PartialEq)]
pub struct Refused {
    /// What is wrong.
    pub refusals: Vec<Refusal>,
    /// The keys at fault, with their texts.
    pub withheld: Changes,
    /// The link without them.
    pub repaired: Link,
}

impl Refused {
    /// The first thing that is wrong.
    pub fn first(mut self: Box<Self>) -> Refusal {
        self.refusals.remove(0)
    }
}

impl Link {
    /// Reads an address, whole or from its `?` or `#` on.
    pub fn parse(address: &str) -> Result<Self, Box<Refused>> {
        let read = |address: &str| {
            let pasted = Pasted::new(address);
            match if pasted.path == TALK { MOST_TALK_CHARACTERS } else { MOST_CHARACTERS } {
                most if address.len() > most => Self::refuse(Refusal::not_allowed(
                    "The link",
                    address,
                    format!("at most {} characters long", count(most as u64)),
                )),
                _ if pasted.path == TALK => Self::in_talk(&pasted.query),
                _ => Self::repair(pasted, Vec::new()),
            }
        };
        read(address).or_else(|refused| match read(unpunctuated(address)) {
            Err(bare) if bare.refusals.len() >= refused.refusals.len() => Err(refused),
            better => better,
        })
    }

    fn refuse(refusal: Refusal) -> Result<Self, Box<Refused>> {
        Self::repair(Pasted::new(""), vec![refusal])
    }

    /// One slide of a talk: the link of any figure.
    pub fn slide(text: &str) -> Result<Self, Box<Refused>> {
        match normalised(Pasted::new(text).path.trim_matches('/')).as_str() {
            "" | TALK | "method" => Self::refuse(Refusal::not_allowed("A slide", text, "the link of a figure")),
            _ => Self::parse(text),
        }
    }

    /// The slide that a talk stands at.
    fn in_talk(query: &Query) -> Result<Self, Box<Refused>> {
        let mut refusals = Vec::new();
        let (talk, mode) = match Talk::parse(query, &mut refusals) {
            Ok(read) => read,
            Err(refusal) => return Self::refuse(refusal),
        };
        let slide = Self::slide(query.texts("now").last().unwrap_or(&talk.slides[talk.index]));
        let (mut link, withheld) = slide.map(|link| (link, Changes::new())).unwrap_or_else(|refused| {
            let in_slide = |cause| Refusal::InSlide { number: talk.index + 1, cause: Box::new(cause) };
            refusals.extend(refused.refusals.into_iter().map(in_slide));
            (refused.repaired, refused.withheld)
        });
        link.unknown.extend(query.unknown.iter().cloned());
        (link.talk, link.viewing.mode) = (Some(talk), mode);
        if refusals.is_empty() { Ok(link) } else { Err(Box::new(Refused { refusals, withheld, repaired: link })) }
    }

    /// Leaves out the keys at fault, one by one, until every rule holds.
    fn repair(Pasted { path, mut query, misplaced }: Pasted, mut refusals: Vec<Refusal>) -> Result<Self, Box<Refused>> {
        let mut page = Page::parse(&path).map_err(|refusal| refusals.push(refusal)).unwrap_or(Page::Lab(View::Curves));
        let mut withheld = Changes::new();
        let link = loop {
            let refusal = match Self::build(page, &query) {
                Ok(link) => break link,
                Err(refusal) => refusal,
            };
            match refusal.keys().into_iter().find(|key| query.has(key)).or(query.keys().last()) {
                Some(key) => {
                    withheld.extend(query.texts(key).last().map(|text| (key, text.into())));
                    query.remove(key);
                }
                None => page = Page::Lab(View::Curves),
            }
            if !refusals.contains(&refusal) {
                refusals.push(refusal);
            }
        };
        let unused = Key::ALL.iter().copied().filter(|&key| query.has(key.id()) && !link.values().fits_data(key));
        let pin_query = Self::pin_query(query.texts("pin").last().unwrap_or_default());
        let choices = [PresetChoice::of(page, &query), PresetChoice::of(Page::Lab(View::Curves), &pin_query)];
        let set_aside = choices.into_iter().flatten().filter(PresetChoice::sets_one_aside).collect();
        let repaired = Self { unused: unused.collect(), misplaced, set_aside, ..link };
        if refusals.is_empty() { Ok(repaired) } else { Err(Box::new(Refused { refusals, withheld, repaired })) }
    }

    /// A pinned run, from its curves' link or query.
    pub(super) fn pinned(text: &str) -> Result<Rc<Pin>, Refusal> {
        let mut query = Self::pin_query(text);
        keys::VIEWING.into_iter().chain(keys::SWEEP).for_each(|key| query.remove(key));
        let link = Self::build(Page::Lab(View::Curves), &query).map_err(|refusal| refusal.within("pin"))?;
        Ok(Rc::new(Pin { query: link.query().to_string(), plan: link.plan }))
    }

    fn pin_query(text: &str) -> Query {
        Query::parse(unescaped(text).rsplit('?').next().unwrap_or_default())
    }

    /// Applies the preset's keys, then a tour step's, then the link's own.
    pub(super) fn build(page: Page, own: &Query) -> Result<Self, Refusal> {
        let preset = PresetChoice::of(page, own)?.used;
        let mut layers = Vec::from_iter(preset.layers.iter().map(|layer| Query::parse(layer)));
        layers.extend((page.view() == View::Lines).then(|| Query::parse(preset.as_lines)));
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
        let plan = Plan::new(values, sweep.in_view(page.view()))?;
        let unknown =
            [own.unknown.clone(), Self::pin_query(own.texts("pin").last().unwrap_or_default()).unknown].concat();
        Ok(Self {
            page,
            preset,
            plan,
            sweep,
            viewing,
            talk: None,
            unknown,
            unused: Vec::new(),
            misplaced: Vec::new(),
            set_aside: Vec::new(),
            inherited,
        })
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
        if query.has("y") || query.has("x") && self.page.view() != View::Lines {
            keys::SWEEP.into_iter().zip(self.sweep.axes()).for_each(|(key, axis)| query.set(key, axis.to_string()));
        }
        query
    }

    /// Its own link, without the talk or the mode that it is shown in.
    pub fn as_slide(&self) -> String {
        Self { talk: None, viewing: Viewing { mode: Mode::Page, ..self.viewing.clone() }, ..self.clone() }.to_string()
    }

    /// Another query on the same page, in the same talk.
    pub(super) fn rebuilt(&self, query: &Query) -> Result<Self, Refusal> {
        Ok(Self { talk: self.talk.clone(), ..Self::build(self.page, query)? })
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
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(talk) = &self.talk else {
            let query = self.query().to_string();
            return write!(f, "{}{}{query}", self.page, if query.is_empty() { "" } else { "?" });
        };
        let now = self.as_slide();
        let is_as_written = Self::slide(&talk.slides[talk.index]).is_ok_and(|written| written.as_slide() == now);
        f.write_str(&talk.link(self.viewing.mode, (!is_as_written).then_some(now)))
    }
}
