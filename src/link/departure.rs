//! How a link (the page's settings) differs from its *preset*, the named experiment that it starts from. This decides
//! whether the preset's prose still applies.

use super::typed::Link;
use crate::experiment::theory::{Finding, NewFailures};
use crate::experiment::{Key, ParamGroup};
use crate::text::{abridged, listed};

/// More changes than this are counted, not listed.
const MAX_LISTED: usize = 3;

/// The reader's changes to a preset or a tour step. A new seed does not count, since the experiment is the same.
pub struct Departure {
    /// The changed parameters, except those that no method reads or that a sweep overrides.
    parameters: Vec<Key>,
    has_new_axes: bool,
    /// Whether lines or heatmaps show another metric.
    pub has_new_metric: bool,
}

impl Departure {
    /// Compares a link with the settings that it inherits.
    pub fn of(link: &Link) -> Self {
        let is_changed = |&key: &Key| link.values().get(key) != link.inherited().get(key);
        let effective = Key::ALL.iter().copied().filter(|&key| key != Key::Seed && link.plan.is_adjustable(key));
        let sweep = link.plan.sweep();
        Self {
            parameters: effective.filter(is_changed).collect(),
            has_new_axes: sweep != link.inherited.sweep.in_view(link.plan.view()).as_ref(),
            has_new_metric: sweep.is_some() && link.viewing.metric != link.inherited.viewing.metric,
        }
    }

    /// Whether the changes affect what is trained.
    pub fn changes_training(&self) -> bool {
        self.has_new_axes || !self.parameters.is_empty()
    }

    /// Whether this is still the preset's experiment, if perhaps with another number of runs or test points.
    pub fn is_as_preset(&self) -> bool {
        // The seed never counts as changed, so this frees nothing more.
        self.is_as_preset_but_for(Key::Seed)
    }

    /// Like [`Self::is_as_preset`], but also allows any value of the parameter `free`.
    pub fn is_as_preset_but_for(&self, free: Key) -> bool {
        !self.has_new_axes
            && self.parameters.iter().all(|&key| key == free || key.param().group == ParamGroup::Sampling)
    }

    /// A sentence that names the changes.
    pub fn in_words(&self) -> String {
        let mut changes: Vec<String> =
            self.parameters.iter().map(|key| format!("the {}", key.name_in_sentence())).collect();
        if self.has_new_axes {
            changes.push("the axes".into());
        }
        if self.has_new_metric {
            changes.push("the metric".into());
        }
        format!("You have changed {}.", listed(abridged(changes, MAX_LISTED, "settings"), "and"))
    }
}

/// The assumptions of a theorem that fail in a link's run, but hold at its preset or fail there by a smaller margin.
///
/// `finding` is one of the theorem's claims, tested on the run. A preset on other data gives nothing to compare with.
pub fn failures_since_preset(link: &Link, finding: &Finding) -> NewFailures {
    if link.values().data != link.inherited().data {
        return NewFailures::default();
    }
    // Sweeping the preset's own axes does not count as a change, whereas sweeping one that the reader chose does.
    let mut before = link.inherited().clone();
    let preset_axes = link.inherited.sweep.in_view(link.plan.view()).map(|sweep| sweep.keys()).unwrap_or_default();
    for (key, value) in link.plan.sweep().into_iter().flat_map(|sweep| sweep.values(finding.cell)) {
        if preset_axes.contains(&key) {
            before.set(key, value);
        }
    }
    finding.failures_since(&before)
}
