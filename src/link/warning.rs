//! Warnings about parts of a URL that were ignored or truncated. The link still opens, and the page shows a notice.
//!
//! A *key* is a name in the URL's query, and a *preset* is the named experiment that the URL starts from.

use std::fmt;

use super::key::LinkKey;
use super::query::UnknownKey;
use crate::content::Preset;
use crate::experiment::{DataKind, Key, label};
use crate::text::{abridged, listed};

/// More unknown keys than this are counted, not listed.
const MAX_NAMED_KEYS: usize = 7;

/// One kind of thing that was ignored. It displays as a sentence or two.
#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    /// The preset does not suit the data that the link chose.
    PresetSetAside {
        /// What the link asked for.
        named: &'static Preset,
        /// The data's default preset, which was used instead.
        used: &'static Preset,
    },
    /// Unrecognised keys.
    UnknownKeys(Vec<UnknownKey>),
    /// Parameters that the link's data does not have, such as `mu` on photos.
    UnusedKeys {
        /// The parameters.
        keys: Vec<Key>,
        /// The link's data.
        data: DataKind,
    },
    /// Keys before the `#`, ignored because the fragment names its own preset.
    MisplacedKeys(Vec<LinkKey>),
    /// The link of a talk (a slide deck) was truncated.
    TalkCut {
        /// How many slides are left.
        whole: usize,
        /// How many slides were lost.
        missing: usize,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PresetSetAside { named, used } => write!(
                f,
                "Ignored the preset “{}”, which is for another network than this data's. The settings start from “{}”.",
                named.id, used.id
            ),
            Self::UnknownKeys(keys) => {
                let noun = if keys.len() > 1 { "keys" } else { "key" };
                let names = abridged(keys.iter().map(with_suggestion), MAX_NAMED_KEYS, "");
                write!(f, "Ignored the unknown {noun} {}.", listed(names, "and"))
            }
            Self::UnusedKeys { keys, data } => {
                let names = listed(keys.iter().map(|key| label(key.id())), "and");
                let verb = if keys.len() > 1 { "have" } else { "has" };
                write!(f, "{names} {verb} no effect on {data} data.")
            }
            Self::TalkCut { whole, missing } => {
                let count = whole + missing;
                let loss = match missing {
                    0 => "no slide is missing".into(),
                    1 => format!("slide {count} of {count} is missing"),
                    _ => format!("slides {} to {count} of {count} are missing", whole + 1),
                };
                write!(f, "This talk's link was cut short: {loss}. Its author can save the whole talk as a file.")
            }
            Self::MisplacedKeys(keys) => {
                let names = listed(keys.iter().map(|key| key.id()), "and");
                write!(f, "Ignored {names} before the link's #, since a whole link follows it.")
            }
        }
    }
}

fn with_suggestion(key: &UnknownKey) -> String {
    match key.nearest {
        Some(nearest) => format!("“{}” (did you mean {nearest}?)", key.text),
        None => format!("“{}”", key.text),
    }
}
