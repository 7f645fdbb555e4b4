//! Links: the shareable URLs that hold the page's whole state. `docs/links.md` gives their format.
//!
//! - A [`Link`] is one typed, valid configuration: what to train, and how to show it.
//! - A [`Talk`] is a slide deck of links, and a [`Location`] is a link with the talk that it is a slide of, if any.
//! - [`parse`] reads a pasted URL, and returns the location with any [`Warning`]s and *refusals* (validation errors).
//! - [`editing`] applies the reader's input to a link, and [`navigation`] derives other links from one.
//!
//! ```
//! use featurelab::link;
//!
//! let parsed = link::parse("#/curves?preset=oh-yun-1&n=50&sigma_d=loud&colour=red");
//! assert_eq!(parsed.location.to_string(), "#/curves?preset=oh-yun-1&n=50");
//! assert!(parsed.refusals[0].to_string().starts_with("Dominant noise (sigma_d) must be a number"));
//! assert_eq!(parsed.warnings[0].to_string(), "Ignored the unknown key “colour”.");
//! ```

mod configuration;
mod departure;
pub mod editing;
mod key;
mod location;
pub mod navigation;
mod page;
mod parser;
mod pasted;
mod places;
mod preset_choice;
mod query;
mod repair;
mod talk;
mod turning;
mod typed;
mod viewing;
mod warning;

pub use departure::{Departure, failures_since_preset};
pub use key::LinkKey;
pub use location::Location;
pub use page::Page;
pub use parser::{Parsed, parse, parse_slide};
pub use places::Places;
pub use query::{Query, UnknownKey};
pub use talk::Talk;
pub use turning::{Deck, Position};
pub use typed::Link;
pub use viewing::{Mode, Pin, ThemeChoice, Viewing};
pub use warning::Warning;
