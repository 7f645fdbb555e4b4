//! A link with what was typed into its fields.

use super::keys;
use super::whole::{Changes, Link, Refused};
use crate::experiment::{Key, Panels, Refusal};
use crate::text::normalised;

impl Link {
    /// This link with keys set to texts as typed. Hidden settings and choices of what to show give way to a change
    /// that outdates them.
    pub fn with(&self, changes: &[(&'static str, String)]) -> Result<Self, Refusal> {
        let (mut query, mut dependents) = (self.query(), Vec::<&str>::new());
        for (key, text) in changes {
            if *key == "data" && (normalised(text) == "photos") != self.values().has_photos() {
                Key::ALL.iter().filter(|&&key| key != Key::Seed).for_each(|key| query.remove(key.id()));
                keys::SWEEP.into_iter().chain(["diff", "sliders", "at"]).for_each(|key| query.remove(key));
            }
            query.set(key, text.clone());
            dependents.extend(match *key {
                "data" => &["x", "y", "panels", "metric"][..],
                "frequencies" => &["metric"],
                "methods" if !self.values().has_effect(Key::Cut) => &["diff", "cut"],
                "methods" => &["diff"],
                "x" | "y" => Panels::check_typed(key, text, self.values()).map(|()| &["panels"])?,
                "panels" => Panels::check_typed(key, text, self.values()).map(|()| &[])?,
                _ => &[],
            });
        }
        dependents.retain(|dependent| changes.iter().all(|(key, _)| key != dependent));
        loop {
            let built = self.rebuilt(&query);
            // A sweep that only breaks a limit is the user's to mend.
            let faulty = match &built {
                Ok(_) | Err(Refusal::TooManyCells { .. }) => Vec::new(),
                Err(Refusal::InCell { cause, .. }) => cause.keys(),
                Err(refusal) => refusal.keys(),
            };
            match faulty.iter().find(|key| dependents.contains(key) && query.has(key)) {
                Some(outdated) => query.remove(outdated),
                None => return built,
            }
        }
    }

    /// This link with as many of the changes as keep the rules together. A fault in a field that is then hidden is dropped.
    pub fn amended(&self, mut changes: Changes) -> Result<Self, Box<Refused>> {
        let mut faults = Vec::new();
        let repaired = loop {
            match self.with(&changes) {
                Ok(link) => break link,
                Err(refusal) => {
                    let blamed =
                        refusal.keys().into_iter().find_map(|key| changes.iter().position(|(own, _)| *own == key));
                    let Some(index) = blamed.or(changes.len().checked_sub(1)) else { break self.clone() };
                    faults.push((refusal, changes.remove(index)));
                }
            }
        };
        faults.retain(|(_, (key, _))| repaired.has_field(key) || !self.has_field(key));
        let (refusals, withheld): (Vec<_>, _) = faults.into_iter().unzip();
        if refusals.is_empty() { Ok(repaired) } else { Err(Box::new(Refused { refusals, withheld, repaired })) }
    }

    /// Whether a key can be typed into the controls.
    pub fn has_field(&self, key: &str) -> bool {
        let is_adjustable = Key::ALL.iter().any(|&known| known.id() == key && self.plan.is_adjustable(known));
        is_adjustable || self.plan.sweep().is_some() && keys::SWEEP.contains(&key)
    }
}
