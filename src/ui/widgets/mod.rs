//! The reusable Yew components that pages are made of. Each takes as props only what it shows.

mod axes;
mod chart;
mod claims;
mod context;
mod control;
mod dropdown;
mod field;
mod figure;
mod inputs;
mod panels;
mod parts;
mod range;
mod siblings;
mod timeline;
mod tooltip;

pub use axes::AxesControls;
pub use context::{Dispatch, Surroundings, dispatcher, link_dispatcher, use_dispatch, use_surroundings};
pub use control::Control;
pub use dropdown::{DropdownItem, dropdown};
pub use field::Field;
pub use figure::figure;
pub use inputs::{Choice, named_menu, slider_checkboxes};
pub use parts::{button, icon, icon_button, icons, jump, selectable};
pub use timeline::Timeline;
