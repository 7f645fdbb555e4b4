//! Which preset (a named experiment, such as a paper's figure) supplies the values that a link (the page's URL) omits.

use super::key::LinkKey;
use super::page::Page;
use super::query::Query;
use crate::content::{DataModelContent, PRESETS, Preset};
use crate::experiment::{DataKind, Key, Refusal, Values, one_of};

/// The preset that a link names, and the one that it gets.
#[derive(Clone, Debug, PartialEq)]
pub struct PresetChoice {
    /// The preset that the link's `preset` key names.
    pub named: Option<&'static Preset>,
    /// The preset that supplies the values that the link omits.
    pub used: &'static Preset,
}

impl PresetChoice {
    /// Uses the named preset or the page's default, unless the query's `data` needs another network than the preset's.
    ///
    /// The synthetic network's settings make no sense on photos, nor the reverse. So `preset=chen-2&data=photos` uses
    /// the default preset for photos.
    pub(super) fn of(page: Page, query: &Query) -> Result<Self, Refusal> {
        let find = |text: &str| one_of("preset", PRESETS, |preset| preset.id, text);
        let named = query.get(LinkKey::Preset, find)?;
        let wanted = named.map_or_else(|| find(page.default_preset()), Ok)?;
        let data = query.get(Key::Data.into(), |text| Values::defaults()?.parse(Key::Data, text))?;
        let used = match data.and_then(|data| DataKind::named(&data.to_string())) {
            Some(data) if !data.has_same_network(wanted.data) => find(DataModelContent::of(data).default_preset)?,
            _ => wanted,
        };
        Ok(Self { named, used })
    }
}
