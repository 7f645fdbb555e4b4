//! Components that pages are made of. Each takes only what it shows.

mod axes;
mod chart;
mod claims;
mod context;
mod control;
mod figure;
mod inputs;
mod lazy;
mod panels;
mod parts;
mod range;
mod siblings;
mod timeline;
mod tooltip;

pub use axes::AxesControls;
pub use context::{Act, Surroundings, asks, follows, use_act};
pub use control::Control;
pub use figure::figure;
pub use inputs::{Choice, Field, named_menu, slider_checkboxes};
pub use parts::{button, icon, icon_button, icons, jump};
pub use timeline::Timeline;
