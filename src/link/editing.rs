//! Applies what was typed into the page's fields to a link.

use super::key::LinkKey;
use super::query::Query;
use super::repair::{drop_refused_keys, likeliest_key};
use super::typed::Link;
use crate::experiment::{DataKind, Key, PanelAxis, Refusal};

/// A link with as many edits as keep the rules together.
pub struct Amended {
    /// The link.
    pub link: Link,
    /// Why the other edits were refused.
    pub refusals: Vec<Refusal>,
    /// Those edits, which may keep the rules after later ones.
    pub withheld: Query,
}

/// A link with all of these edits, or their first refusal. Hidden settings and choices of what to show give way to an
/// edit that outdates them.
pub fn apply(link: &Link, edits: &Query) -> Result<Link, Refusal> {
    let mut query = link.query();
    let mut outdated = Vec::new();
    for (key, text) in edits.pairs() {
        if LinkKey::SWEEP.contains(key) {
            PanelAxis::check_typed(key.id(), text, link.values())?;
        }
        if *key == Key::Data.into()
            && DataKind::named(text).is_some_and(|data| !data.has_same_network(link.values().data))
        {
            forget_network(&mut query);
        }
        query.set(*key, text);
        outdated.extend(dependent_keys(link, *key).into_iter().filter(|&dependent| !edits.has(dependent)));
    }

    let blame = |refusal: &Refusal, query: &Query| {
        let at_fault = match refusal {
            // A sweep that only breaks a limit is the reader's to mend.
            Refusal::TooManyCells { .. } => Vec::new(),
            Refusal::InCell { cause, .. } => LinkKey::blamed_for(cause),
            _ => LinkKey::blamed_for(refusal),
        };
        at_fault.into_iter().find(|&key| outdated.contains(&key) && query.has(key))
    };
    drop_refused_keys(&mut query, |query| Link::build(link.page, query), blame).outcome
}

/// A link with those of the edits that keep the rules. A fault in a field that the others then hide is forgotten.
pub fn amend(link: &Link, mut edits: Query) -> Amended {
    let repair = drop_refused_keys(&mut edits, |edits| apply(link, edits), likeliest_key);
    let edited = repair.outcome.unwrap_or_else(|_| link.clone());
    let mut amended = Amended { link: edited, refusals: Vec::new(), withheld: Query::default() };
    for dropped in repair.dropped {
        let has_been_hidden = has_field(link, dropped.key) && !has_field(&amended.link, dropped.key);
        if !has_been_hidden {
            amended.refusals.push(dropped.refusal);
            amended.withheld.set(dropped.key, dropped.text);
        }
    }
    amended
}

/// Whether a link's controls have a field for a key.
pub fn has_field(link: &Link, key: LinkKey) -> bool {
    match key {
        LinkKey::Parameter(parameter) => link.plan.is_adjustable(parameter),
        _ => link.plan.sweep().is_some() && LinkKey::SWEEP.contains(&key),
    }
}

/// The keys whose values an edit of another can make invalid, and which are then dropped and not refused.
fn dependent_keys(link: &Link, edited: LinkKey) -> Vec<LinkKey> {
    match edited {
        LinkKey::Parameter(Key::Data) => vec![LinkKey::X, LinkKey::Y, LinkKey::Panels, LinkKey::Metric],
        LinkKey::Parameter(Key::Frequencies) => vec![LinkKey::Metric],
        LinkKey::Parameter(Key::Methods) if link.values().has_effect(Key::Cut) => vec![LinkKey::Diff],
        LinkKey::Parameter(Key::Methods) => vec![LinkKey::Diff, Key::Cut.into()],
        LinkKey::X | LinkKey::Y => vec![LinkKey::Panels],
        _ => Vec::new(),
    }
}

/// Drops the settings of one kind of network, which make no sense for another.
fn forget_network(query: &mut Query) {
    for &key in Key::ALL.iter().filter(|&&key| key != Key::Seed) {
        query.remove(key.into());
    }
    for &key in LinkKey::SWEEP.iter().chain(&[LinkKey::Diff, LinkKey::Sliders, LinkKey::At]) {
        query.remove(key);
    }
}
