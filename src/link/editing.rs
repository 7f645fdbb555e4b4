//! Applies what was typed into the page's fields to a [`Link`], the validated settings that the page's URL holds.
//!
//! An *edit* is a key of the URL with its new text, such as `n=50`. A *refusal* is a validation error.

use super::key::LinkKey;
use super::query::Query;
use super::repair::{drop_refused_keys, likeliest_key};
use super::typed::Link;
use crate::experiment::{DataKind, Key, PanelAxis, Refusal};

/// The result of [`amend`]: a link with those edits applied that are valid together.
pub struct Amended {
    /// The edited link.
    pub link: Link,
    /// Why the other edits were refused.
    pub refusals: Vec<Refusal>,
    /// The refused edits, which later edits may make valid.
    pub withheld: Query,
}

/// A link with all of `edits` applied, or the first validation error. Keys that an edit invalidates, such as a metric
/// that the new data lacks, are dropped without an error.
pub fn apply(link: &Link, edits: &Query) -> Result<Link, Refusal> {
    let mut query = link.query();
    let mut outdated = Vec::new();
    for (key, text) in edits.pairs() {
        if LinkKey::SWEEP.contains(key) {
            // In a URL `d:2,500` is two values. Typed by hand it could be one, and is refused.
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
            // A sweep that is merely too large is reported, for the reader to fix.
            Refusal::TooManyCells { .. } => Vec::new(),
            // One cell of a sweep breaks a rule. Only that rule's keys may be dropped, not the axes as well.
            Refusal::InCell { cause, .. } => LinkKey::blamed_for(cause),
            _ => LinkKey::blamed_for(refusal),
        };
        at_fault.into_iter().find(|&key| outdated.contains(&key) && query.has(key))
    };
    drop_refused_keys(&mut query, |query| Link::build(link.page, query), blame).outcome
}

/// Applies the valid edits and returns the rest. An invalid edit is discarded if the valid ones hide its field.
pub fn amend(link: &Link, mut edits: Query) -> Amended {
    let repair = drop_refused_keys(&mut edits, |edits| apply(link, edits), likeliest_key);
    // The repair fails only once it has dropped every edit.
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

/// The keys that an edit of `edited` can invalidate, and which are then dropped without an error.
fn dependent_keys(link: &Link, edited: LinkKey) -> Vec<LinkKey> {
    match edited {
        LinkKey::Parameter(Key::Data) => vec![LinkKey::X, LinkKey::Y, LinkKey::Panels, LinkKey::Metric],
        // There is one frequency for each feature, and a metric such as `output_3` names a feature.
        LinkKey::Parameter(Key::Frequencies) => vec![LinkKey::Metric],
        LinkKey::Parameter(Key::Methods) if link.values().has_effect(Key::Cut) => vec![LinkKey::Diff],
        // Without Cutout, `cut` has no field and may be as large as `patches`. Adding Cutout then resets it.
        LinkKey::Parameter(Key::Methods) => vec![LinkKey::Diff, Key::Cut.into()],
        LinkKey::X | LinkKey::Y => vec![LinkKey::Panels],
        _ => Vec::new(),
    }
}

/// Drops the settings that do not carry over between the synthetic network and the convolutional one.
fn forget_network(query: &mut Query) {
    for &key in Key::ALL.iter().filter(|&&key| key != Key::Seed) {
        query.remove(key.into());
    }
    for &key in LinkKey::SWEEP.iter().chain(&[LinkKey::Diff, LinkKey::Sliders, LinkKey::At]) {
        query.remove(key);
    }
}
