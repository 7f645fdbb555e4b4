//! How a link differs from its preset, which decides what the page may still say of it.

use super::whole::Link;
use crate::experiment::theory::{Finding, NewFailures};
use crate::experiment::{Group, Key};
use crate::text::listed;

/// More changes than this are counted, not listed.
const MOST_LISTED: usize = 3;

impl Link {
    /// Whether a parameter differs from the preset.
    pub fn is_changed(&self, key: Key) -> bool {
        self.values().get(key) != self.inherited().get(key)
    }

    /// The changed parameters that have an effect, the seed aside.
    fn changed_keys(&self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(|&key| key != Key::Seed && self.plan.is_adjustable(key) && self.is_changed(key))
    }

    fn has_new_axes(&self) -> bool {
        self.plan.sweep().is_some_and(|sweep| Some(sweep) != self.inherited.sweep.in_view(self.plan.view()).as_ref())
    }

    /// Whether anything that is trained differs from the preset, the seed aside.
    pub fn has_changes(&self) -> bool {
        self.has_new_axes() || self.changed_keys().next().is_some()
    }

    /// Whether this is still the preset's experiment, if perhaps sampled differently.
    pub fn is_as_preset(&self) -> bool {
        self.is_as_preset_but_for(Key::Seed)
    }

    /// The same, whatever one parameter is.
    pub fn is_as_preset_but_for(&self, free: Key) -> bool {
        !self.has_new_axes() && self.changed_keys().all(|key| key == free || key.param().group == Group::Sampling)
    }

    /// Whether a sweep shows another metric than the preset's.
    pub fn has_new_colour(&self) -> bool {
        self.plan.sweep().is_some() && self.viewing.metric != self.inherited.viewing.metric
    }

    /// A sentence that names the changes.
    pub fn changes_in_words(&self) -> String {
        let name = |key: Key| format!("the {}", key.name_in_sentence());
        let others = [(self.has_new_axes(), "the axes"), (self.has_new_colour(), "the metric")];
        let mut changes = Vec::from_iter(self.changed_keys().map(name));
        changes.extend(others.into_iter().filter(|(is_new, _)| *is_new).map(|(_, name)| name.into()));
        if changes.len() > MOST_LISTED {
            let rest = changes.split_off(MOST_LISTED - 1);
            changes.push(format!("{} more settings", rest.len()));
        }
        format!("You have changed {}.", listed(changes, "and"))
    }

    /// A claim's assumptions that fail here and not at the preset, or here by more.
    pub fn failures_since_preset(&self, finding: &Finding) -> NewFailures {
        if self.is_changed(Key::Data) {
            return NewFailures::default();
        }
        // The preset's own axes are no change, whereas an axis of the reader's is.
        let mut before = self.inherited().clone();
        let preset_axes = self.inherited.sweep.in_view(self.plan.view()).map(|sweep| sweep.keys()).unwrap_or_default();
        for (key, value) in self.plan.sweep().into_iter().flat_map(|sweep| sweep.values(finding.cell)) {
            if preset_axes.contains(&key) {
                before.set(key, value);
            }
        }
        finding.failures_since(&before)
    }
}
