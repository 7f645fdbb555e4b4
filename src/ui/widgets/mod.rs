//! Components that pages are made of. Each takes only what it shows.

mod axes;
mod chart;
mod claims;
mod context;
mod control;
mod figure;
mod inputs;
mod lazy;
mod parts;
mod range;
mod timeline;

pub use axes::AxesControls;
pub use context::{Act, Surroundings, asks, follows, use_act};
pub use control::Control;
pub use figure::figure;
pub use inputs::{Field, checkbox, named_menu};
pub use parts::{button, icon, icon_button, icons, jump};
pub use timeline::Timeline;
