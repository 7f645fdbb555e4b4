//! Parses a URL into a [`Location`], with all its warnings and *refusals* (validation errors).
//!
//! A location is a [`Link`] (what to train, and how to show it) with the *talk* (slide deck) that it is a slide of, if
//! any. A *key* is a name in the URL's query.
//!
//! Parsing never fails outright. Invalid keys are dropped, so that the page can keep the valid ones.

use super::key::LinkKey;
use super::location::Location;
use super::page::Page;
use super::pasted::{Pasted, TALK_PATH, unpunctuated};
use super::preset_choice::PresetChoice;
use super::query::Query;
use super::repair::{drop_refused_keys, likeliest_key};
use super::talk::{MAX_SLIDES, Talk};
use super::typed::Link;
use super::viewing::Mode;
use super::warning::Warning;
use crate::experiment::{Key, Refusal, parse_integer};
use crate::text::count;

/// This and the limit for talks are measured in bytes, which are characters once a URL is percent-encoded.
const MAX_CHARACTERS: usize = 8000;
const MAX_TALK_CHARACTERS: usize = 200_000;

/// The result of parsing a URL.
#[derive(Clone, Debug, PartialEq)]
pub struct Parsed {
    /// Where the URL leads. After a refusal, this is the nearest valid location.
    pub location: Location,
    /// What the URL contained that was ignored, or lost by truncation.
    pub warnings: Vec<Warning>,
    /// The URL's validation errors.
    pub refusals: Vec<Refusal>,
    /// The keys that were dropped as invalid, with their raw values, so that the page's fields can still show them.
    pub withheld: Query,
}

impl Parsed {
    /// The location, or the first refusal if the URL is invalid.
    pub fn accepted(self) -> Result<Location, Refusal> {
        match self.refusals.into_iter().next() {
            Some(refusal) => Err(refusal),
            None => Ok(self.location),
        }
    }

    /// The home page, for a URL of which nothing can be used.
    fn refused(refusal: Refusal) -> Self {
        Self { refusals: vec![refusal], ..parse_link(Pasted::default()) }
    }
}

impl Link {
    /// The link that a URL shows, or its first refusal. [`parse`] also returns the warnings and a repaired link.
    pub fn parse(address: &str) -> Result<Self, Refusal> {
        Ok(Self::clone(&parse(address).accepted()?.link))
    }
}

/// Parses a URL, whole or from its `?` or `#` on.
pub fn parse(address: &str) -> Parsed {
    let as_given = parse_exactly(address);
    if as_given.refusals.is_empty() {
        return as_given;
    }
    // The only fault may be trailing punctuation from the sentence that the URL was copied out of.
    let bare = parse_exactly(unpunctuated(address));
    if bare.refusals.len() < as_given.refusals.len() { bare } else { as_given }
}

/// Parses one slide of a talk. It must name a page with figures, so neither another talk nor a page of text.
pub fn parse_slide(text: &str) -> Parsed {
    match Pasted::new(text).page_name().as_str() {
        "" | TALK_PATH | "papers" | "method" => {
            Parsed::refused(Refusal::not_allowed("A slide", text, "the link of a figure"))
        }
        _ => parse(text),
    }
}

/// Parses a URL with any trailing punctuation left in place.
fn parse_exactly(address: &str) -> Parsed {
    let pasted = Pasted::new(address);
    let is_talk = pasted.page_name() == TALK_PATH;
    let limit = if is_talk { MAX_TALK_CHARACTERS } else { MAX_CHARACTERS };
    if address.len() > limit {
        let allowed = format!("at most {} characters long", count(limit as u64));
        Parsed::refused(Refusal::not_allowed("The link", address, allowed))
    } else if is_talk {
        parse_talk(pasted)
    } else {
        parse_link(pasted)
    }
}

fn parse_link(mut pasted: Pasted) -> Parsed {
    let mut refusals = Vec::new();
    let page = ok_or_collect(Page::parse(&pasted.path), &mut refusals).unwrap_or(Page::HOME);
    let repair = drop_refused_keys(&mut pasted.query, |query| Link::build(page, query), likeliest_key);
    let link = repair.outcome.expect("a page without any keys is a preset, which keeps every rule");

    let mut withheld = Query::default();
    for dropped in repair.dropped {
        withheld.set(dropped.key, dropped.text);
        if !refusals.contains(&dropped.refusal) {
            refusals.push(dropped.refusal);
        }
    }
    Parsed { warnings: warnings(pasted, &link), location: link.into(), refusals, withheld }
}

/// Parses a talk. Only the current slide is validated, so that an invalid slide does not break the rest.
fn parse_talk(pasted: Pasted) -> Parsed {
    let query = pasted.query;
    if !query.has(LinkKey::Slide) {
        return Parsed::refused(Refusal::NoWholeSlide);
    }
    let mut talk = match Talk::new(query.texts(LinkKey::Slide).map(|slide| slide.trim().into()).collect()) {
        Ok(talk) => talk,
        Err(refusal) => return Parsed::refused(refusal),
    };
    let mut refusals = Vec::new();
    let count = query.get(LinkKey::Count, |text| parse_integer("count", text, 1..=MAX_SLIDES as u32));
    let count = ok_or_collect(count, &mut refusals).flatten().unwrap_or_default() as usize;
    talk.missing = count.saturating_sub(talk.slides.len());
    let number = query.get(LinkKey::Number, |text| parse_integer("number", text, 1..=talk.slides.len() as u32));
    let number = ok_or_collect(number, &mut refusals).flatten().unwrap_or(1) as usize;
    let mode = ok_or_collect(query.get(LinkKey::Mode, Mode::parse), &mut refusals).flatten().unwrap_or(Mode::Present);
    talk.index = number - 1;

    // `now` is the current slide with the reader's unsaved changes.
    let slide = parse_slide(query.text(LinkKey::Now).unwrap_or(talk.slide()));
    refusals.extend(slide.refusals.into_iter().map(|cause| Refusal::InSlide { number, cause: Box::new(cause) }));
    let mut warnings = slide.warnings;
    if pasted.is_cut || talk.missing > 0 {
        warnings.insert(0, Warning::TalkCut { whole: talk.slides.len(), missing: talk.missing });
    }
    if !pasted.unknown.is_empty() {
        warnings.push(Warning::UnknownKeys(pasted.unknown));
    }
    let mut link = Link::clone(&slide.location.link);
    link.viewing.mode = mode;
    Parsed { location: Location { link: link.into(), talk: Some(talk) }, warnings, refusals, withheld: slide.withheld }
}

/// Converts a `Result` to an `Option`, pushing any error onto `refusals`.
fn ok_or_collect<T>(outcome: Result<T, Refusal>, refusals: &mut Vec<Refusal>) -> Option<T> {
    outcome.map_err(|refusal| refusals.push(refusal)).ok()
}

/// Warnings about the ignored keys of a link and of its `pin`, the nested link of a run kept for comparison.
fn warnings(pasted: Pasted, link: &Link) -> Vec<Warning> {
    let pin = Pasted::pin(pasted.query.text(LinkKey::Pin).unwrap_or_default());
    let mut warnings = Vec::new();
    for choice in [PresetChoice::of(link.page, &pasted.query), PresetChoice::of(Page::HOME, &pin.query)] {
        if let Ok(PresetChoice { named: Some(named), used }) = choice
            && named != used
        {
            warnings.push(Warning::PresetSetAside { named, used });
        }
    }

    let unknown = [pasted.unknown, pin.unknown].concat();
    if !unknown.is_empty() {
        warnings.push(Warning::UnknownKeys(unknown));
    }
    let is_for_other_data = |&key: &Key| pasted.query.has(key.into()) && !link.values().fits_data(key);
    let unused: Vec<Key> = Key::ALL.iter().copied().filter(is_for_other_data).collect();
    if !unused.is_empty() {
        warnings.push(Warning::UnusedKeys { keys: unused, data: link.values().data });
    }
    if !pasted.misplaced.is_empty() {
        warnings.push(Warning::MisplacedKeys(pasted.misplaced));
    }
    warnings
}
