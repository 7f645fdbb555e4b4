//! The state, driven as the browser would drive it.

mod history;
mod page;
mod talks;
mod tour;
mod training;
