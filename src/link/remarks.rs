//! What a link's text gave to no effect, in words.

use super::preset_choice::PresetChoice;
use super::query::UnknownKey;
use super::whole::Link;
use crate::experiment::label;
use crate::text::listed;

const MOST_NAMED_KEYS: usize = 6;

impl Link {
    /// A sentence for each kind of key that was ignored.
    pub fn ignored(&self) -> Vec<String> {
        let presets = self.set_aside.iter().map(preset_set_aside);
        let keys = [unknown_keys(&self.unknown), unused_keys(self), misplaced_keys(self)];
        presets.chain(keys).flatten().collect()
    }
}

fn preset_set_aside(choice: &PresetChoice) -> Option<String> {
    Some(format!(
        "Ignored the preset “{}”, which is for another network than this data's. The settings start from “{}”.",
        choice.named?.id, choice.used.id
    ))
}

fn unknown_keys(keys: &[UnknownKey]) -> Option<String> {
    let name = |key: &UnknownKey| {
        format!("“{}”{}", key.text, key.nearest.map(|near| format!(" (did you mean {near}?)")).unwrap_or_default())
    };
    let more = (keys.len() > MOST_NAMED_KEYS).then(|| format!("{} more", keys.len() - MOST_NAMED_KEYS));
    let names = listed(keys.iter().take(MOST_NAMED_KEYS).map(name).chain(more), "and");
    (!keys.is_empty()).then(|| format!("Ignored the unknown key{} {names}.", if keys.len() > 1 { "s" } else { "" }))
}

fn unused_keys(link: &Link) -> Option<String> {
    let (names, data) = (listed(link.unused.iter().map(|key| label(key.id())), "and"), link.values().data);
    let verb = if link.unused.len() > 1 { "have" } else { "has" };
    (!link.unused.is_empty()).then(|| format!("{names} {verb} no effect on {data} data."))
}

fn misplaced_keys(link: &Link) -> Option<String> {
    let names = listed(&link.misplaced, "and");
    (!names.is_empty()).then(|| format!("Ignored {names} before the link's #, since a whole link follows it."))
}
